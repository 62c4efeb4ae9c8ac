#include <string.h>

#include "bind/grid/cell.h"
#include "bind/layout/layout.h"
#include "bind/map/layer.h"
#include "bind/map/map.h"
#include "bind/map/region.h"
#include "bind/march/march.h"
#include "bind/move/field.h"
#include "bind/move/path.h"
#include "bind/move/reach.h"
#include "bind/script/functions.h"
#include "bind/script/marshal.h"
#include "bind/script/transaction.h"

enum {
    KEYS_SHOWN = 6,
    SLOTS_PER_TABLE = 12,
    /* What a table, and each key or value in it, is taken to need on the other side beyond its
     * bytes in the message. */
    TABLE_BYTES = 48,
    SLOT_BYTES = 8
};

typedef struct packer {
    lua_State *L;
    wfl_side side;
    wfl_message *message;
    size_t room; /* bytes that the limit still allows */
    const char *noun;
    int position; /* of the outermost value, from 1 */
    int depth;
    struct {
        int table, key; /* stack positions */
    } levels[WFL_MAX_NESTING];
} packer;

/* The types whose userdata is one flat block, which means the same in any state. */
static const wfl_type *const flat_types[] = {&wfl_region_type,
                                             &wfl_path_type,
                                             &wfl_reach_type,
                                             &wfl_field_type,
                                             &wfl_layer_type,
                                             &wfl_layout_type,
                                             NULL};

static void pack_value(packer *self, int at);

/* Raises, naming the value that lies `depth` tables deep on the way to the present one. */
_Noreturn static void refuse(const packer *self, int depth, const char *cause) {
    lua_State *L = self->L;
    wfl_string keys = {""};
    for (int i = 0; i < WF_MIN(depth, KEYS_SHOWN); i++) {
        keys = wfl_describe_key(L, keys.text, self->levels[i].key);
    }
    wfl_fail(L, "%s %d%s%s%s: %s", self->noun, self->position, depth ? ", at " : "", keys.text,
             depth > KEYS_SHOWN ? "..." : "", cause);
}

static void take_room(packer *self, size_t size) {
    if (size > self->room) {
        size_t limit = self->message->sandbox->meter.limits.memory;
        refuse(self, 0, wfl_format("too large to copy (the limit is %zu bytes)", limit).text);
    }
    self->room -= size;
}

static inline char *extend(packer *self, size_t size) {
    wf_bytes *bytes = &self->message->payload.bytes;
    take_room(self, size);
    if (WF_RESERVE(&self->message->sandbox->game->allocator, bytes, bytes->count + size) != WF_OK) {
        wfl_must(self->L, WF_NO_MEMORY);
    }
    bytes->count += size;
    return bytes->items + bytes->count - size;
}

static void put_tag(packer *self, wfl_tag tag) {
    *extend(self, 1) = (char)tag;
}

static inline void put(packer *self, wfl_tag tag, const void *data, size_t size) {
    char *out = extend(self, 1 + size);
    *out = (char)tag;
    memcpy(out + 1, data, size);
}

static inline void pack_number(packer *self, int at) {
#if LUA_VERSION_NUM >= 503
    bool is_integer = lua_isinteger(self->L, at);
    int64_t whole = is_integer ? lua_tointeger(self->L, at) : 0;
    double number = is_integer ? 0 : lua_tonumber(self->L, at);
#else
    double number = lua_tonumber(self->L, at);
    int64_t whole = number >= 0 && number <= UINT16_MAX ? (int64_t)number : 0;
    bool is_integer = (double)whole == number && !signbit(number);
#endif
    uint16_t low = (uint16_t)whole;
    if (!is_integer) {
        put(self, WFL_TAG_FLOAT, &number, sizeof number);
    } else if (low == whole) {
        put(self, WFL_TAG_SMALL, &low, sizeof low);
    } else {
        put(self, WFL_TAG_INTEGER, &whole, sizeof whole);
    }
}

static void pack_string(packer *self, int at) {
    size_t length = 0;
    const char *text = lua_tolstring(self->L, at, &length);
    put(self, WFL_TAG_STRING, &length, sizeof length);
    memcpy(extend(self, length), text, length);
}

_Noreturn static void refuse_nesting(const packer *self) {
    for (int inner = 1; inner < self->depth; inner++) {
        for (int outer = 0; outer < inner; outer++) {
            if (lua_rawequal(self->L, self->levels[inner].table, self->levels[outer].table)) {
                refuse(self, inner, "a table contains itself");
            }
        }
    }
    refuse(self, self->depth,
           wfl_format("tables are nested too deeply (the limit is %d)", WFL_MAX_NESTING).text);
}

/* NOLINTBEGIN(misc-no-recursion): WFL_MAX_NESTING bounds it. */
static void pack_table(packer *self, int at) {
    lua_State *L = self->L;
    if (self->depth == WFL_MAX_NESTING) {
        refuse_nesting(self);
    }
    wfl_must(L, lua_checkstack(L, SLOTS_PER_TABLE) ? WF_OK : WF_NO_MEMORY);
    take_room(self, TABLE_BYTES);
    wfl_table_size size = {0, 0};
    put(self, WFL_TAG_TABLE, &size, sizeof size);
    size_t size_at = self->message->payload.bytes.count - sizeof size;
    int key = lua_gettop(L) + 1;
    self->levels[self->depth].table = at;
    self->levels[self->depth++].key = key;
    for (lua_pushnil(L); lua_next(L, at); lua_settop(L, key)) {
        if (lua_type(L, key) == LUA_TNUMBER && lua_tonumber(L, key) == size.items + 1) {
            size.items++;
        } else {
            size.pairs++;
            put_tag(self, WFL_TAG_PAIR);
            pack_value(self, key);
        }
        if (lua_type(L, key + 1) == LUA_TNUMBER) { /* the common case, without a call */
            pack_number(self, key + 1);
        } else {
            pack_value(self, key + 1);
        }
    }
    self->depth--;
    take_room(self, ((size_t)size.items + 2 * (size_t)size.pairs) * SLOT_BYTES);
    memcpy(self->message->payload.bytes.items + size_at, &size, sizeof size);
}

static void pack_function(packer *self, int at) {
    wfl_sandbox *sandbox = self->message->sandbox;
    const wfl_callable *callable = wfl_to_callable(self->L, sandbox, at);
    bool returned = callable && callable->sandbox == sandbox;
    int64_t number = returned ? callable->number : wfl_lend_function(self->L, sandbox, at);
    put(self, returned ? WFL_TAG_RETURNED : WFL_TAG_LENT, &number, sizeof number);
}

/* For an object that takes work to pack, which no limit would bound while state is saved. */
static void refuse_to_save(packer *self, int at) {
    if (self->message->sandbox->meter.unlimited) {
        refuse(self, self->depth,
               wfl_format("%s cannot be saved", wfl_describe(self->L, at).text).text);
    }
}

static void pack_dump(packer *self, int at, wfl_maker maker) {
    lua_State *L = self->L;
    char byte = (char)maker;
    refuse_to_save(self, at);
    put(self, WFL_TAG_DUMP, &byte, sizeof byte);
    lua_getfield(L, at, "dump");
    lua_pushvalue(L, at);
    lua_call(L, 1, 1);
    pack_value(self, lua_gettop(L));
    lua_pop(L, 1);
}

/* About what a copy takes, which can be far more than its dump. */
static size_t map_bytes(const wf_map *map) {
    size_t cell =
        sizeof(wf_terrain) + map->layers.blocks.count * sizeof(double) + map->edges.blocks.count;
    return sizeof *map + wf_frame_size(&map->frame) * cell;
}

/* Whether the map has crossed before by this very handle, which is then known to be alive. */
static bool is_listed(lua_State *L, int at, const wf_map *map) {
    lua_rawgeti(L, WFL_HANDLES, WFL_MAPS_SLOT);
    lua_rawgetp(L, -1, map);
    bool listed = lua_rawequal(L, -1, at);
    lua_pop(L, 2);
    return listed;
}

static void pack_map(packer *self, int at) {
    lua_State *L = self->L;
    wfl_payload *payload = &self->message->payload;
    const wfl_map *handle = wfl_contents(L, at);
    if (!is_listed(L, at, handle->map)) {
        wfl_check(L, at, "map", &wfl_map_type);
        if (self->side == WFL_SCRIPT && !handle->lent) {
            /* It lives in the script's memory, so the game gets a copy. */
            take_room(self, map_bytes(handle->map));
            pack_dump(self, at, WFL_MAP_MAKER);
            return;
        }
        lua_rawgeti(L, WFL_HANDLES, WFL_MAPS_SLOT);
        lua_pushvalue(L, at);
        lua_rawsetp(L, -2, handle->map);
        lua_pop(L, 1);
    }
    put(self, WFL_TAG_MAP, &payload->maps.count, sizeof payload->maps.count);
    wfl_must(L, WF_PUSH(&self->message->sandbox->game->allocator, &payload->maps, handle->map));
    wf_map_retain(handle->map);
}

static bool pack_flat_object(packer *self, int at, const wfl_type *type) {
    lua_State *L = self->L;
    size_t kind = 0;
    while (flat_types[kind] && flat_types[kind] != type) {
        kind++;
    }
    if (!flat_types[kind]) {
        return false;
    }
    wfl_object_head head = {type, (size_t)lua_rawlen(L, at), type != &wfl_layout_type};
    put(self, WFL_TAG_OBJECT, &head, sizeof head);
    memcpy(extend(self, head.size), lua_touserdata(L, at), head.size);
    if (head.has_map) {
        wfl_push_owner(L, at);
        pack_map(self, lua_gettop(L));
        lua_pop(L, 1);
    }
    return true;
}

static void pack_snapshot(packer *self, int at, const wfl_type *type) {
    lua_State *L = self->L;
    refuse_to_save(self, at);
    type->push_snapshot(L, at);
    pack_value(self, lua_gettop(L));
    lua_pop(L, 1);
}

static void pack_writable(packer *self, int at) {
    lua_State *L = self->L;
    if (!self->message->may_grant) {
        refuse(self, self->depth,
               "wf.writable(map) can only be an argument of a script's function");
    }
    wfl_push_owner(L, at);
    pack_map(self, lua_gettop(L));
    wfl_must(L, wfl_allow_edits(self->message->sandbox, wfl_check_map(L, -1, "map")));
    lua_pop(L, 1);
}

static void pack_object(packer *self, int at, const wfl_type *type) {
    if (type == &wfl_march_type) {
        pack_dump(self, at, WFL_MARCH_MAKER);
    } else if (type && type->push_snapshot) {
        pack_snapshot(self, at, type);
    } else if (type == &wfl_writable_type) {
        pack_writable(self, at);
    } else if (type == &wfl_remove_type) {
        put_tag(self, WFL_TAG_REMOVE);
    } else if (!type || !pack_flat_object(self, at, type)) {
        const char *name = type ? type->name : luaL_typename(self->L, at);
        const char *direction = self->side == WFL_GAME ? "into" : "out of";
        refuse(self, self->depth,
               wfl_format("a %s cannot be passed %s a script", name, direction).text);
    }
}

/* Like wfl_type_of, but quicker for the types that most calls carry, once it has seen their
 * metatables, which the registry keeps. */
static const wfl_type *type_of_userdata(const packer *self, int at) {
    static const wfl_type *const common[WFL_COMMON_TYPES] = {
        &wfl_cell_types[WF_SQUARE], &wfl_cell_types[WF_HEX], &wfl_map_type};
    lua_State *L = self->L;
    const void **known = self->message->sandbox->caches[self->side].metatables;
    if (!lua_getmetatable(L, at)) {
        return NULL;
    }
    const void *metatable = lua_topointer(L, -1);
    lua_pop(L, 1);
    for (int i = 0; i < WFL_COMMON_TYPES; i++) {
        if (metatable == known[i]) {
            return common[i];
        }
    }
    const wfl_type *type = wfl_type_of(L, at);
    for (int i = 0; i < WFL_COMMON_TYPES; i++) {
        known[i] = type == common[i] ? metatable : known[i];
    }
    return type;
}

static void pack_userdata(packer *self, int at) {
    const wfl_type *type = type_of_userdata(self, at);
    if (type == &wfl_cell_types[WF_SQUARE] || type == &wfl_cell_types[WF_HEX]) {
        put(self, type == &wfl_cell_types[WF_HEX] ? WFL_TAG_HEX : WFL_TAG_SQUARE,
            wfl_contents(self->L, at), sizeof(wf_cell));
    } else if (type == &wfl_map_type) {
        pack_map(self, at);
    } else {
        pack_object(self, at, type);
    }
}

static void pack_value(packer *self, int at) {
    switch (lua_type(self->L, at)) {
    case LUA_TUSERDATA:
        pack_userdata(self, at);
        break;
    case LUA_TNIL:
        put_tag(self, WFL_TAG_NIL);
        break;
    case LUA_TBOOLEAN:
        put_tag(self, lua_toboolean(self->L, at) ? WFL_TAG_TRUE : WFL_TAG_FALSE);
        break;
    case LUA_TNUMBER:
        pack_number(self, at);
        break;
    case LUA_TSTRING:
        pack_string(self, at);
        break;
    case LUA_TTABLE:
        pack_table(self, at);
        break;
    case LUA_TFUNCTION:
        pack_function(self, at);
        break;
    default:
        pack_object(self, at, NULL);
    }
}

/* NOLINTEND(misc-no-recursion) */

void wfl_pack(lua_State *L, wfl_side side, wfl_message *message, int first, const char *noun) {
    size_t limit = message->sandbox->meter.limits.memory;
    packer self; /* `levels` is left unset, since most calls never use it */
    self.L = L;
    self.side = side;
    self.message = message;
    self.room = limit;
    self.noun = noun;
    self.depth = 0;
    message->count = lua_gettop(L) - first + 1;
    wfl_need_slots(L, first + message->count, SLOTS_PER_TABLE);
    for (self.position = 1; self.position <= message->count; self.position++) {
        pack_value(&self, first + self.position - 1);
    }
    if (side == WFL_SCRIPT) {
        wfl_spend(L, (limit - self.room) / sizeof(double));
    }
}
