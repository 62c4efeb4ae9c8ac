/* wf.map: builds a map from rows, from a size or from a dump. */
#include "bind/formats/dump.h"
#include "bind/frame.h"
#include "bind/geometry/layout.h"
#include "bind/map.h"
#include "bind/module.h"
#include "bind/rows.h"
#include "bind/store.h"

static void refuse_key(lua_State *L, const char *key, const char *reason) {
    if (wfl_field(L, 1, key)) {
        wfl_fail(L, "%s: %s", key, reason);
    }
}

static void check_side(lua_State *L, const char *key, int32_t found) {
    if (wfl_field(L, 1, key)) {
        if (wfl_read_side(L, 1, key) != found) {
            wfl_expected(L, -1, key, wfl_format("%d, as in the rows", found).text);
        }
        lua_pop(L, 1);
    }
}

static wf_map *from_rows(lua_State *L, wf_frame frame) {
    refuse_key(L, "fill", "a map made from rows takes none");
    wf_map *map = wfl_map_from_rows(L, 1, frame);
    check_side(L, "width", map->frame.width);
    check_side(L, "height", map->frame.height);
    return map;
}

static wf_map *from_size(lua_State *L, wf_frame frame) {
    refuse_key(L, "legend", "only a map made from rows takes one");
    int32_t width = wfl_read_side(L, 1, "width");
    wfl_size_frame(L, &frame, width, wfl_read_side(L, 1, "height"));
    wf_map *map = wfl_new_map(L, &frame);
    lua_getfield(L, 1, "fill");
    wf_map_put(map, 0, wf_frame_size(&frame), wfl_define_terrain(L, -1, "fill", map));
    lua_pop(L, 1);
    return map;
}

/* Moves the value on top of the stack into the store of the map below it. */
static void store_field(lua_State *L, const char *key) {
    wfl_push_store(L, -2);
    lua_insert(L, -2);
    lua_setfield(L, -2, key);
    lua_pop(L, 1);
}

static int map_new(lua_State *L) {
    static const char *const keys[] = {"grid",    "rows",       "legend", "width", "height",
                                       "fill",    "offset",     "origin", "wrap",  "layout",
                                       "objects", "properties", NULL};
    wfl_check_table(L, 1, "description");
    if (wfl_field(L, 1, "format")) {
        wfl_restore_map(L, 1);
        return 1;
    }
    wfl_check_keys(L, 1, "description", false, keys);
    wf_frame frame = wfl_read_frame(L, 1);
    const wf_map *map = wfl_field(L, 1, "rows") ? from_rows(L, frame) : from_size(L, frame);
    if (wfl_field(L, 1, "layout")) {
        wfl_coerce_layout(L, "layout", &map->frame);
        store_field(L, "layout");
    }
    static const char *const tables[] = {"objects", "properties"};
    for (size_t i = 0; i < WF_COUNT(tables); i++) {
        if (wfl_field(L, 1, tables[i])) {
            wfl_check_table(L, -1, tables[i]);
            store_field(L, tables[i]);
        }
    }
    return 1;
}

void wfl_open_map_new(lua_State *L) {
    static const luaL_Reg functions[] = {{"map", map_new}, {NULL, NULL}};
    wfl_set_functions(L, functions);
}
