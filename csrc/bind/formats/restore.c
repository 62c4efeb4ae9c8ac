/* wf.map(dump) */
#include "bind/formats/dump.h"
#include "bind/formats/plain.h"
#include "bind/formats/scratch.h"
#include "bind/frame.h"
#include "bind/geometry/layout.h"
#include "bind/map.h"
#include "bind/rows.h"
#include "bind/state.h"
#include "bind/store.h"
#include "core/formats/dump_rows.h"

/* Pushes the list `rows` of the table at `at`, which must be as long as the map is high. */
static int push_rows(lua_State *L, int at, const char *place, const wf_frame *frame) {
    lua_getfield(L, at, "rows");
    size_t count = wfl_check_list(L, -1, place);
    if (count != (size_t)frame->height) {
        wfl_fail(L, "%s: %.0f rows, but the height is %d", place, (double)count, frame->height);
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
        wfl_fail(L, "%s[%d]: %s, near character %.0f", place, y + 1, row->problem,
                 (double)WF_MIN(row->at + 1, row->text.length));
    }
    wfl_must(L, status);
    lua_pop(L, 1);
}

/* With a symbol and its terrain on top of the stack; pops the terrain. */
static void add_symbol(lua_State *L, wf_map *map, wf_lookup *lookup) {
    wf_text symbol = wfl_check_text(L, -2, "legend");
    if (!lookup->codes && symbol.length >= 1 && symbol.length <= WF_MAX_SYMBOL_SIZE) {
        wfl_must(L, wf_lookup_start(map->allocator, lookup, symbol.length));
    }
    bool fits = lookup->codes && symbol.length == lookup->symbol_size;
    uint32_t *code = fits ? wf_symbol_slot(lookup, symbol.bytes) : NULL;
    if (!code) {
        wfl_fail(L, "legend: expected keys of one length, 1 to %d ASCII characters and no digits",
                 WF_MAX_SYMBOL_SIZE);
    }
    wfl_words place = wfl_format("legend[%s]", wfl_quote(symbol).text);
    wfl_from_plain(L, place.text);
    *code = wfl_define_terrain(L, -1, place.text, map) + 1U;
    wfl_charge(L, 1);
    lua_pop(L, 1);
}

static void restore_terrain(lua_State *L, int dump, int rows, wf_map *map) {
    wfl_scratch *scratch = wfl_new_scratch(L);
    lua_getfield(L, dump, "legend");
    wfl_check_table(L, -1, "legend");
    for (lua_pushnil(L); lua_next(L, -2);) {
        add_symbol(L, map, &scratch->lookup);
    }
    if (!scratch->lookup.codes) {
        wfl_fail(L, "legend: it is empty");
    }
    for (int32_t y = 0; y < map->frame.height; y++) {
        wf_cursor row = push_row(L, rows, "rows", y);
        finish_row(L, wf_read_terrain_row(map, &scratch->lookup, y, &row), &row, "rows", y);
    }
    wfl_clear_scratch(scratch);
    lua_pop(L, 2);
}

/* Reads and pops the { name, rows } on top of the stack. `seen` holds the names so far. */
static void restore_overlay(lua_State *L, wf_map *map, const wf_overlay_codec *codec, int seen,
                            const char *place) {
    int overlay = lua_gettop(L);
    wfl_check_keys(L, overlay, place, true, (const char *const[]){"name", "rows", NULL});
    wfl_words name_place = wfl_format("%s.name", place);
    lua_getfield(L, overlay, "name");
    wfl_from_plain(L, name_place.text);
    wf_text name = wfl_check_text(L, -1, name_place.text);
    lua_pushvalue(L, -1);
    lua_rawget(L, seen);
    if (lua_toboolean(L, -1)) {
        wfl_fail(L, "%s: %s comes twice", name_place.text, wfl_quote(name).text);
    }
    lua_pushvalue(L, overlay + 1);
    lua_pushboolean(L, true);
    lua_rawset(L, seen);

    wfl_words rows_place = wfl_format("%s.rows", place);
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
    static const char *const keys[] = {"layout", "objects", "properties"};
    wfl_push_store(L, -1);
    for (size_t i = 0; i < WF_COUNT(keys); i++) {
        if (wfl_field(L, dump, keys[i])) {
            wfl_from_plain(L, keys[i]);
            wfl_check_table(L, -1, keys[i]);
            if (i == 0) {
                wfl_coerce_layout(L, keys[i], frame);
            }
            lua_setfield(L, -2, keys[i]);
        }
    }
    lua_pop(L, 1);
}

void wfl_restore_map(lua_State *L, int at) {
    static const char *const keys[] = {
        "format", "grid", "offset", "origin", "width", "height",  "wrap",       "layout",
        "legend", "rows", "layers", "edges",  "links", "objects", "properties", NULL};
    int dump = lua_absindex(L, at);
    luaL_checkstack(L, 2 * LUA_MINSTACK, "dump");
    wfl_check_format(L, dump, "map", WFL_MAP_FORMAT);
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
