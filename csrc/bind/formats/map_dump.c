#include "bind/formats/map_dump.h"

#include "bind/formats/buffer.h"
#include "bind/formats/json_safe.h"
#include "bind/layout/layout.h"
#include "bind/map/map.h"
#include "bind/parts.h"
#include "core/formats/dump_rows.h"

/* The newest. Format 2 adds the layout's `rotate`. */
enum {
    FORMAT = 2
};

typedef struct dumper {
    const wf_map *map;
    uint64_t edits; /* the map's, when the dump began */
    wfl_buffer *buffer;
} dumper;

/* A finalizer can run in any Lua call, and could leave the legend out of date. */
static void check_unchanged(lua_State *L, const dumper *self) {
    if (self->map->edits != self->edits) {
        wfl_fail(L, "map: a finalizer edited the map while it was being dumped");
    }
}

static void dump_frame(lua_State *L) {
    static const char *const keys[] = {"grid", "offset", "origin", "width", "height"};
    for (size_t i = 0; i < WF_COUNT(keys); i++) {
        lua_getfield(L, 1, keys[i]);
        lua_setfield(L, -2, keys[i]);
    }
    lua_getfield(L, 1, "wraps");
    lua_setfield(L, -2, "wrap");
}

/* Also sets the format: the oldest that can hold the map, so that older versions can read it. */
static void dump_layout(lua_State *L) {
    lua_getfield(L, 1, "layout");
    const wf_layout *layout = wfl_check(L, -1, "layout", &wfl_layout_type);
    lua_pushinteger(L, layout->turns ? 2 : 1);
    lua_setfield(L, -3, "format");
    lua_getfield(L, -1, "dump");
    lua_insert(L, -2);
    lua_call(L, 1, 1);
    wfl_to_json_safe(L, "layout");
    lua_setfield(L, -2, "layout");
}

/* Pushes a name in JSON-safe form. It is copied first, since a finalizer could free it. */
static void push_name(lua_State *L, const dumper *self, const wf_names *names, uint32_t id) {
    wf_text name = wf_names_text(names, id);
    wfl_must(L, wf_append(self->map->allocator, &self->buffer->bytes, name.bytes, name.length));
    wfl_push_bytes(L, self->buffer);
    wfl_to_json_safe(L, "name");
}

static void dump_legend(lua_State *L, const dumper *self) {
    const wf_legend *legend = &self->buffer->legend;
    lua_newtable(L);
    for (uint32_t terrain = 0; terrain < self->map->terrain_counts.count; terrain++) {
        check_unchanged(L, self);
        if (self->map->terrain_counts.items[terrain] > 0) {
            lua_pushlstring(L, legend->symbols[terrain].bytes, legend->symbol_size);
            if (terrain == WF_HOLE) {
                lua_pushboolean(L, false);
            } else {
                push_name(L, self, &self->map->terrain_names, terrain);
            }
            lua_rawset(L, -3);
        }
    }
    lua_setfield(L, -2, "legend");
}

/* Sets `rows` of the table on top of the stack: an overlay's, or without a codec the terrain's. */
static void dump_rows(lua_State *L, const dumper *self, const wf_overlay_codec *codec,
                      const void *block) {
    const wf_map *map = self->map;
    wfl_buffer *buffer = self->buffer;
    lua_createtable(L, map->frame.height, 0);
    for (int32_t y = 0; y < map->frame.height; y++) {
        check_unchanged(L, self);
        wfl_must(L, codec ? codec->write_row(map, block, y, &buffer->bytes)
                          : wf_write_terrain_row(map, &buffer->legend, y, &buffer->bytes));
        wfl_charge(L, buffer->bytes.count);
        wfl_push_bytes(L, buffer);
        lua_rawseti(L, -2, y + 1);
    }
    lua_setfield(L, -2, "rows");
}

/* An overlay that was written and then cleared leaves no trace. */
static void dump_overlays(lua_State *L, const dumper *self, const wf_overlay_codec *codec) {
    const wf_overlays *overlays = codec->overlays(self->map);
    wfl_charge(L, overlays->blocks.count * (uint64_t)wf_frame_size(&self->map->frame));
    wf_named entries[WF_MAX_OVERLAYS];
    size_t count = 0;
    for (uint32_t id = 1; id <= overlays->blocks.count; id++) {
        if (!codec->is_blank(self->map, overlays->blocks.items[id - 1])) {
            entries[count++] = (wf_named){wf_names_text(&overlays->names, id), id};
        }
    }
    if (count == 0) {
        return;
    }
    wf_sort_by_name(entries, count);
    lua_createtable(L, (int)count, 0);
    for (size_t i = 0; i < count; i++) {
        lua_createtable(L, 0, 2);
        push_name(L, self, &overlays->names, entries[i].id);
        lua_setfield(L, -2, "name");
        dump_rows(L, self, codec, overlays->blocks.items[entries[i].id - 1]);
        lua_rawseti(L, -2, (int)i + 1);
    }
    lua_setfield(L, -2, codec->name);
}

static void dump_table(lua_State *L, const char *key) {
    int dump = lua_gettop(L);
    lua_getfield(L, 1, key);
    lua_pushnil(L);
    if (lua_next(L, -2)) {
        lua_pop(L, 2);
        wfl_to_json_safe(L, key);
        lua_setfield(L, dump, key);
    }
    lua_settop(L, dump);
}

static int map_dump(lua_State *L) {
    const wf_map *map = wfl_self_map(L);
    wfl_charge(L, wf_frame_size(&map->frame) + map->terrain_counts.count);
    dumper self = {.map = map, .buffer = wfl_new_buffer(L)};
    self.edits = map->edits;
    wfl_must(L, wf_choose_legend(map, &self.buffer->legend));

    lua_newtable(L);
    dump_frame(L);
    dump_layout(L);
    dump_legend(L, &self);
    dump_rows(L, &self, NULL, NULL);
    for (size_t i = 0; i < WF_COUNT(wf_overlay_codecs); i++) {
        dump_overlays(L, &self, &wf_overlay_codecs[i]);
    }
    dump_table(L, "objects");
    dump_table(L, "properties");
    check_unchanged(L, &self);
    wfl_clear_buffer(self.buffer);
    return 1;
}

/* Pushes the list `rows` of the table at `at`, which must be as long as the map is high. */
static int push_rows(lua_State *L, int at, const char *place, const wf_frame *frame) {
    lua_getfield(L, at, "rows");
    size_t count = wfl_check_list(L, -1, place);
    if (count != (size_t)frame->height) {
        wfl_fail(L, "%s: %zu rows, but the height is %d", place, count, frame->height);
    }
    return lua_gettop(L);
}

/* Pushes a row, and returns a cursor at its start. */
static wf_cursor push_row(lua_State *L, int rows, const char *place, int32_t y) {
    lua_rawgeti(L, rows, y + 1);
    if (lua_type(L, -1) != LUA_TSTRING) {
        wfl_expected(L, -1, wfl_format("%s[%d]", place, y + 1).text, "a string");
    }
    wf_text text = wfl_check_text(L, -1, place);
    wfl_charge(L, text.length);
    return (wf_cursor){.text = text};
}

/* Raises unless the row on top of the stack was read, and pops it. */
static void finish_row(lua_State *L, wf_status status, const wf_cursor *row, const char *place,
                       int32_t y) {
    if (status == WF_INVALID) {
        wfl_fail(L, "%s[%d]: %s, near character %zu", place, y + 1, row->problem,
                 WF_MIN(row->at + 1, row->text.length));
    }
    wfl_must(L, status);
    lua_pop(L, 1);
}

/* With a symbol and its terrain on top of the stack; pops the terrain. */
static void add_symbol(lua_State *L, wf_map *map, wf_symbol_lookup *lookup) {
    wf_text symbol = wfl_check_text(L, -2, "legend");
    if (!lookup->codes && symbol.length >= 1 && symbol.length <= WF_MAX_SYMBOL_SIZE) {
        wfl_must(L, wf_symbol_lookup_start(map->allocator, lookup, symbol.length));
    }
    bool fits = lookup->codes && symbol.length == lookup->symbol_size;
    uint32_t *code = fits ? wf_symbol_slot(lookup, symbol.bytes) : NULL;
    if (!code) {
        wfl_fail(L, "legend: expected keys of one length, 1 to %d ASCII characters and no digits",
                 WF_MAX_SYMBOL_SIZE);
    }
    wfl_string place = wfl_format("legend[%s]", wfl_quote(symbol).text);
    wfl_from_json_safe(L, place.text);
    *code = wfl_define_terrain(L, -1, place.text, map) + 1U;
    wfl_charge(L, 1);
    lua_pop(L, 1);
}

static void restore_terrain(lua_State *L, int dump, int rows, wf_map *map) {
    wfl_buffer *buffer = wfl_new_buffer(L);
    lua_getfield(L, dump, "legend");
    wfl_check_table(L, -1, "legend");
    for (lua_pushnil(L); lua_next(L, -2);) {
        add_symbol(L, map, &buffer->lookup);
    }
    if (!buffer->lookup.codes) {
        wfl_fail(L, "legend: it is empty");
    }
    for (int32_t y = 0; y < map->frame.height; y++) {
        wf_cursor row = push_row(L, rows, "rows", y);
        finish_row(L, wf_read_terrain_row(map, &buffer->lookup, y, &row), &row, "rows", y);
    }
    wfl_clear_buffer(buffer);
    lua_pop(L, 2);
}

/* Reads and pops the { name, rows } on top of the stack. `seen` holds the names so far. */
static void restore_overlay(lua_State *L, wf_map *map, const wf_overlay_codec *codec, int seen,
                            const char *place) {
    int overlay = lua_gettop(L);
    wfl_check_keys(L, overlay, place, true, (const char *const[]){"name", "rows", NULL});
    wfl_string name_place = wfl_format("%s.name", place);
    lua_getfield(L, overlay, "name");
    wfl_from_json_safe(L, name_place.text);
    wf_text name = wfl_check_text(L, -1, name_place.text);
    lua_pushvalue(L, -1);
    lua_rawget(L, seen);
    if (lua_toboolean(L, -1)) {
        wfl_fail(L, "%s: %s comes twice", name_place.text, wfl_quote(name).text);
    }
    lua_pushvalue(L, overlay + 1);
    lua_pushboolean(L, true);
    lua_rawset(L, seen);

    wfl_string rows_place = wfl_format("%s.rows", place);
    int rows = push_rows(L, overlay, rows_place.text, &map->frame);
    wfl_charge(L, wf_frame_size(&map->frame));
    for (int32_t y = 0; y < map->frame.height; y++) {
        wf_cursor row = push_row(L, rows, rows_place.text, y);
        wfl_charge(L, name.length);
        finish_row(L, codec->read_row(map, name, y, &row), &row, rows_place.text, y);
    }
    lua_settop(L, overlay - 1);
}

static void restore_overlays(lua_State *L, int dump, wf_map *map, const wf_overlay_codec *codec) {
    if (!wfl_field(L, dump, codec->name)) {
        return;
    }
    int list = lua_gettop(L);
    size_t count = wfl_check_list(L, list, codec->name);
    if (count > WF_MAX_OVERLAYS) {
        wfl_fail(L, "%s: too many names (the limit is %d)", codec->name, WF_MAX_OVERLAYS);
    }
    lua_newtable(L);
    for (int i = 1; i <= (int)count; i++) {
        lua_rawgeti(L, list, i);
        restore_overlay(L, map, codec, list + 1, wfl_format("%s[%d]", codec->name, i).text);
    }
    lua_pop(L, 2);
}

/* Gives `layout`, `objects` and `properties` to the map on top of the stack. */
static void restore_fields(lua_State *L, int dump, const wf_frame *frame) {
    for (const char *const *key = wfl_stored_fields; *key; key++) {
        if (wfl_field(L, dump, *key)) {
            wfl_from_json_safe(L, *key);
            wfl_check_table(L, -1, *key);
            wfl_set_stored_field(L, *key, frame);
        }
    }
}

void wfl_restore_map(lua_State *L, int at) {
    static const char *const keys[] = {
        "format", "grid", "offset", "origin", "width", "height",  "wrap",       "layout",
        "legend", "rows", "layers", "edges",  "links", "objects", "properties", NULL};
    int dump = lua_absindex(L, at);
    luaL_checkstack(L, 2 * LUA_MINSTACK, "dump");
    wfl_check_format(L, dump, "map", FORMAT);
    wfl_check_keys(L, dump, "dump", false, keys);
    wf_frame frame = wfl_read_frame(L, dump);
    int32_t width = wfl_read_side(L, dump, "width");
    wfl_size_frame(L, &frame, width, wfl_read_side(L, dump, "height"));
    int rows = push_rows(L, dump, "rows", &frame);
    wf_map *map = wfl_new_map(L, &frame);
    restore_terrain(L, dump, rows, map);
    for (size_t i = 0; i < WF_COUNT(wf_overlay_codecs); i++) {
        restore_overlays(L, dump, map, &wf_overlay_codecs[i]);
    }
    restore_fields(L, dump, &frame);
    lua_replace(L, rows);
}

void wfl_open_map_dump(lua_State *L) {
    static const luaL_Reg methods[] = {{"dump", map_dump}, {NULL, NULL}};
    wfl_add_methods(L, &wfl_map_type, methods);
}
