/* wf.map: builds a map from rows of text or of values, from a size, from a shape or from a dump. */
#include "bind/formats/map_dump.h"
#include "bind/map/map.h"
#include "bind/map/rows.h"
#include "bind/map/tiles.h"
#include "bind/parts.h"
#include "core/map/shape.h"

typedef enum shape_kind {
    RECTANGLE,
    HEXAGON,
    TRIANGLE,
    PARALLELOGRAM
} shape_kind;

static void check_side(lua_State *L, const char *key, int32_t found) {
    if (wfl_field(L, 1, key)) {
        if (wfl_read_side(L, 1, key) != found) {
            wfl_expected(L, -1, key, wfl_format("%d, as in the rows", found).text);
        }
        lua_pop(L, 1);
    }
}

static wf_map *from_rows(lua_State *L, wf_frame frame, bool of_text) {
    wfl_refuse_key(L, 1, "fill",
                   of_text ? "a map made from rows takes none"
                           : "a map made from tiles takes none");
    wf_map *map = (of_text ? wfl_map_from_rows : wfl_map_from_tiles)(L, 1, frame);
    check_side(L, "width", map->frame.width);
    check_side(L, "height", map->frame.height);
    return map;
}

static wf_terrain read_fill(lua_State *L, wf_map *map) {
    lua_getfield(L, 1, "fill");
    wf_terrain terrain = wfl_define_terrain(L, -1, "fill", map);
    lua_pop(L, 1);
    return terrain;
}

static wf_map *from_size(lua_State *L, wf_frame frame) {
    int32_t width = wfl_read_side(L, 1, "width");
    wfl_size_frame(L, &frame, width, wfl_read_side(L, 1, "height"));
    wf_map *map = wfl_new_map(L, &frame);
    wf_map_put(map, 0, wf_frame_size(&frame), read_fill(L, map));
    return map;
}

static int32_t read_length(lua_State *L, const char *key, int32_t least) {
    lua_getfield(L, 1, key);
    int32_t length = wfl_check_integer(L, -1, key, least, WF_MAX_COMPONENT);
    lua_pop(L, 1);
    return length;
}

static wf_shape read_shape(lua_State *L, shape_kind kind, wf_grid grid) {
    if (kind == PARALLELOGRAM) {
        int32_t width = read_length(L, "width", 1);
        return wf_parallelogram(width, read_length(L, "height", 1));
    }
    const char *reason = kind == HEXAGON ? "a hexagon takes a radius" : "a triangle takes a size";
    wfl_refuse_key(L, 1, "width", reason);
    wfl_refuse_key(L, 1, "height", reason);
    if (kind == TRIANGLE) {
        return wf_triangle(read_length(L, "size", 1));
    }
    if (grid != WF_HEX) {
        wfl_fail(L, "shape: a hexagon needs the hex grid");
    }
    return wf_hexagon(read_length(L, "radius", 0));
}

static wf_map *from_shape(lua_State *L, wf_frame frame, shape_kind kind) {
    wfl_refuse_key(L, 1, "origin", "only a rectangle takes one");
    if (wf_frame_has_seam(&frame)) {
        wfl_fail(L, "wrap: only a rectangle can wrap");
    }
    wf_shape shape = read_shape(L, kind, frame.grid);
    wf_tile last;
    wf_shape_tiles(&shape, &frame, &frame.origin, &last);
    wfl_size_frame(L, &frame, last.col - frame.origin.col + 1, last.row - frame.origin.row + 1);
    wf_map *map = wfl_new_map(L, &frame);
    wf_map_put_shape(map, &shape, read_fill(L, map));
    return map;
}

/* Pushes the map, with its terrain. */
static const wf_map *build(lua_State *L) {
    static const char *const shapes[] = {"rectangle", "hexagon", "triangle", "parallelogram", NULL};
    wf_frame frame = wfl_read_frame(L, 1);
    shape_kind kind = RECTANGLE;
    if (wfl_field(L, 1, "shape")) {
        kind = (shape_kind)wfl_check_choice(L, -1, "shape", shapes);
    }
    if (kind != HEXAGON) {
        wfl_refuse_key(L, 1, "radius", "only shape = \"hexagon\" takes one");
    }
    if (kind != TRIANGLE) {
        wfl_refuse_key(L, 1, "size", "only shape = \"triangle\" takes one");
    }
    if (kind != RECTANGLE) {
        wfl_refuse_key(L, 1, "rows", "only a rectangle is made from rows");
        wfl_refuse_key(L, 1, "tiles", "only a rectangle is made from tiles");
    } else if (wfl_field(L, 1, "rows")) {
        wfl_refuse_key(L, 1, "tiles", "a map made from rows takes none");
        return from_rows(L, frame, true);
    } else if (wfl_field(L, 1, "tiles")) {
        return from_rows(L, frame, false);
    }
    wfl_refuse_key(L, 1, "legend", "only a map made from rows or tiles takes one");
    return kind == RECTANGLE ? from_size(L, frame) : from_shape(L, frame, kind);
}

static int map_new(lua_State *L) {
    static const char *const keys[] = {
        "grid",   "rows",    "legend",     "width", "height", "fill", "offset", "origin", "wrap",
        "layout", "objects", "properties", "shape", "radius", "size", "tiles",  NULL};
    wfl_check_table(L, 1, "description");
    if (wfl_field(L, 1, "format")) {
        wfl_restore_map(L, 1);
        return 1;
    }
    wfl_check_keys(L, 1, "description", false, keys);
    const wf_map *map = build(L);
    for (const char *const *key = wfl_stored_fields; *key; key++) {
        if (wfl_field(L, 1, *key)) {
            wfl_set_stored_field(L, *key, &map->frame);
        }
    }
    return 1;
}

void wfl_open_map_create(lua_State *L) {
    static const luaL_Reg functions[] = {{"map", map_new}, {NULL, NULL}};
    static const luaL_Reg methods[] = {{"tiles", wfl_map_tiles}, {NULL, NULL}};
    wfl_set_functions(L, functions);
    wfl_add_methods(L, &wfl_map_type, methods);
}
