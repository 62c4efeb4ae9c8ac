#include <string.h>

#include "bind/grid/cell.h"
#include "bind/map/map.h"
#include "bind/script/functions.h"
#include "bind/script/marshal.h"

enum {
    SLOTS_PER_TABLE = 12,
    CACHE_ROW = 11, /* so that the cells of any 11 x 11 patch have places of their own */
    SPARE_BYTES = 4096
};

/* Registry keys. */
static const char remove_key = 0;
static const char *const makers[] = {[WFL_MAP_MAKER] = "map", [WFL_MARCH_MAKER] = "march"};

typedef struct unpacker {
    lua_State *L;
    wfl_side side;
    const wfl_message *message;
    const char *next;
} unpacker;

static void unpack_value(unpacker *self);

static inline void take(unpacker *self, void *out, size_t size) {
    memcpy(out, self->next, size);
    self->next += size;
}

static int64_t take_integer(unpacker *self) {
    int64_t whole = 0;
    take(self, &whole, sizeof whole);
    return whole;
}

static size_t take_size(unpacker *self) {
    size_t size = 0;
    take(self, &size, sizeof size);
    return size;
}

static inline void unpack_small(unpacker *self) {
    uint16_t whole = 0;
    take(self, &whole, sizeof whole);
    lua_pushinteger(self->L, whole);
}

static void unpack_float(unpacker *self) {
    double number = 0;
    take(self, &number, sizeof number);
    lua_pushnumber(self->L, number);
}

static void unpack_string(unpacker *self) {
    size_t length = take_size(self);
    lua_pushlstring(self->L, self->next, length);
    self->next += length;
}

static void unpack_cell(unpacker *self, wf_grid grid) {
    wf_cell cell;
    take(self, &cell, sizeof cell);
    uint64_t key = (uint64_t)(cell.x + WF_MAX_COMPONENT) << 32 |
                   (uint64_t)(cell.y + WF_MAX_COMPONENT) << 2 | (grid + 1);
    uint32_t place = ((uint32_t)cell.x + (uint32_t)cell.y * CACHE_ROW) % WFL_CACHED_CELLS;
    uint64_t *cached = &self->message->sandbox->caches[self->side].keys[place];
    if (*cached == key) {
        lua_rawgeti(self->L, WFL_HANDLES, WFL_CELL_CACHE_SLOT + (int)place);
        return;
    }
    wfl_push_cell(self->L, grid, cell);
    lua_pushvalue(self->L, -1);
    lua_rawseti(self->L, WFL_HANDLES, WFL_CELL_CACHE_SLOT + (int)place);
    *cached = key;
}

/* NOLINTBEGIN(misc-no-recursion): it is as deep as the packing was. */
static void unpack_table(unpacker *self) {
    lua_State *L = self->L;
    wfl_table_size size;
    take(self, &size, sizeof size);
    wfl_must(L, lua_checkstack(L, SLOTS_PER_TABLE) ? WF_OK : WF_NO_MEMORY);
    lua_createtable(L, size.items, size.pairs);
    for (int items = 0, pairs = 0; items < size.items || pairs < size.pairs;) {
        if (*self->next == WFL_TAG_SMALL) { /* the common case, without a call */
            self->next++;
            unpack_small(self);
            lua_rawseti(L, -2, ++items);
        } else if (*self->next == WFL_TAG_PAIR) {
            self->next++;
            unpack_value(self);
            unpack_value(self);
            lua_rawset(L, -3);
            pairs++;
        } else {
            unpack_value(self);
            lua_rawseti(L, -2, ++items);
        }
    }
}

static void push_new_handle(const unpacker *self, wf_map *map) {
    lua_State *L = self->L;
    wfl_push_map_handle(L, map, self->side == WFL_SCRIPT);
    if (self->side == WFL_SCRIPT) {
        /* The small handle keeps the whole map alive, so it must be collected in good time. */
        wfl_step_collector(L, (int)(wf_frame_size(&map->frame) * sizeof(wf_terrain) / 1024));
    }
}

static void unpack_map(unpacker *self) {
    lua_State *L = self->L;
    wf_map *map = self->message->payload.maps.items[take_size(self)];
    lua_rawgeti(L, WFL_HANDLES, WFL_MAPS_SLOT);
    lua_rawgetp(L, -1, map);
    if (lua_isnil(L, -1)) {
        lua_pop(L, 1);
        push_new_handle(self, map);
        lua_pushvalue(L, -1);
        lua_rawsetp(L, -3, map);
    }
    lua_replace(L, -2);
}

static void unpack_dump(unpacker *self) {
    lua_rawgetp(self->L, LUA_REGISTRYINDEX, (const void *)&makers[(unsigned char)*self->next++]);
    unpack_value(self);
    lua_call(self->L, 1, 1);
}

static void unpack_object(unpacker *self) {
    lua_State *L = self->L;
    wfl_object_head head;
    take(self, &head, sizeof head);
    take(self, wfl_new(L, head.type, head.size), head.size);
    if (head.has_map) {
        unpack_value(self);
        lua_insert(L, -2);
        wfl_copy_owner(L, lua_gettop(L) - 1);
        lua_replace(L, -2);
    } else {
        wfl_make_owner(L);
    }
}

static void unpack_value(unpacker *self) {
    lua_State *L = self->L;
    wfl_tag tag = (wfl_tag)*self->next++;
    switch (tag) {
    case WFL_TAG_FALSE:
    case WFL_TAG_TRUE:
        lua_pushboolean(L, tag == WFL_TAG_TRUE);
        break;
    case WFL_TAG_SMALL:
        unpack_small(self);
        break;
    case WFL_TAG_INTEGER:
        wfl_push_integer(L, take_integer(self));
        break;
    case WFL_TAG_FLOAT:
        unpack_float(self);
        break;
    case WFL_TAG_STRING:
        unpack_string(self);
        break;
    case WFL_TAG_SQUARE:
    case WFL_TAG_HEX:
        unpack_cell(self, tag == WFL_TAG_HEX ? WF_HEX : WF_SQUARE);
        break;
    case WFL_TAG_TABLE:
        unpack_table(self);
        break;
    case WFL_TAG_LENT:
        wfl_push_borrowed_function(
            L, (wfl_callable){self->message->sandbox, self->side, take_integer(self)});
        break;
    case WFL_TAG_RETURNED:
        wfl_push_lent_function(L, take_integer(self));
        break;
    case WFL_TAG_MAP:
        unpack_map(self);
        break;
    case WFL_TAG_DUMP:
        unpack_dump(self);
        break;
    case WFL_TAG_OBJECT:
        unpack_object(self);
        break;
    case WFL_TAG_REMOVE:
        lua_rawgetp(L, LUA_REGISTRYINDEX, &remove_key);
        break;
    default:
        lua_pushnil(L);
    }
}

/* NOLINTEND(misc-no-recursion) */

int wfl_unpack(lua_State *L, wfl_side side, wfl_message *message) {
    unpacker self = {L, side, message, message->payload.bytes.items};
    int count = message->count;
    if (side == WFL_SCRIPT) {
        wfl_spend(L, message->payload.bytes.count / WFL_BYTES_PER_INSTRUCTION);
    }
    wfl_need_slots(L, lua_gettop(L), count + SLOTS_PER_TABLE);
    for (int i = 0; i < count; i++) {
        unpack_value(&self);
    }
    wfl_empty_message(message);
    return count;
}

void wfl_empty_message(wfl_message *message) {
    wfl_payload *payload = &message->payload;
    for (; payload->maps.count > 0; payload->maps.count--) {
        wf_map_release(payload->maps.items[payload->maps.count - 1]);
    }
    payload->bytes.count = 0;
    if (payload->bytes.capacity > SPARE_BYTES) {
        wfl_free_payload(payload);
    }
}

static wfl_string describe_remove(const void *self) {
    (void)self;
    return wfl_format("wf.remove");
}

const wfl_type wfl_remove_type = {.name = "Remove", .describe = describe_remove};

void wfl_open_marshalling(lua_State *L) {
    wfl_define(L, &wfl_remove_type);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &remove_key);
    if (lua_isnil(L, -1)) {
        lua_pop(L, 1);
        wfl_new(L, &wfl_remove_type, 1);
        lua_pushvalue(L, -1);
        lua_rawsetp(L, LUA_REGISTRYINDEX, &remove_key);
    }
    lua_setfield(L, -2, "remove");
    for (size_t i = 0; i < WF_COUNT(makers); i++) {
        lua_getfield(L, -1, makers[i]);
        lua_rawsetp(L, LUA_REGISTRYINDEX, (const void *)&makers[i]);
    }
}
