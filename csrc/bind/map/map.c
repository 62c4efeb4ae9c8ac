#include "bind/map/map.h"

#include <string.h>

#include "bind/grid/cell.h"
#include "bind/layout/layout.h"
#include "bind/parts.h"
#include "core/grid/line.h"
#include "core/map/copy.h"

const char *const wfl_stored_fields[] = {"layout", "objects", "properties", NULL};

static wfl_map *push_handle(lua_State *L) {
    wfl_map *handle = wfl_new(L, &wfl_map_type, sizeof *handle);
    wfl_make_owner(L);
    return handle;
}

wf_map *wfl_new_map(lua_State *L, const wf_frame *frame) {
    wfl_map *handle = push_handle(L);
    handle->map = wfl_must_allocate(L, wf_map_new(wfl_allocator(L), frame));
    wfl_charge(L, wf_frame_size(frame));
    return handle->map;
}

void wfl_push_map_copy(lua_State *L, const wf_map *map) {
    wfl_map *handle = push_handle(L);
    handle->map = wfl_must_allocate(L, wf_map_copy(wfl_allocator(L), map));
}

void wfl_push_map_handle(lua_State *L, wf_map *map, bool lent) {
    wfl_map *handle = push_handle(L);
    *handle = (wfl_map){.map = wf_map_retain(map), .lent = lent};
}

wf_map *wfl_check_map(lua_State *L, int at, const char *place) {
    return ((wfl_map *)wfl_check(L, at, place, &wfl_map_type))->map;
}

wf_map *wfl_self_map(lua_State *L) {
    return ((wfl_map *)wfl_self(L, &wfl_map_type))->map;
}

static const wfl_map *handle_of(lua_State *L, int object) {
    wfl_push_owner(L, object);
    const wfl_map *handle = wfl_check(L, -1, "map", &wfl_map_type);
    lua_pop(L, 1);
    return handle;
}

wf_map *wfl_map_of(lua_State *L, int object) {
    return handle_of(L, object)->map;
}

void wfl_check_same_map(lua_State *L, int object, const char *place, const wf_map *map) {
    if (wfl_map_of(L, object) != map) {
        wfl_fail_at(L, place, "this %s belongs to another map", wfl_type_of(L, object)->name);
    }
}

wf_map *wfl_map_to_edit(lua_State *L, int object) {
    const wfl_map *handle = handle_of(L, object);
    if (handle->lent && !wfl_state_of(L)->may_edit(L, handle->map)) {
        wfl_fail(L, "map: the game's map is read-only in a rule script, except during a call that "
                    "was given wf.writable(map)");
    }
    if (handle->steps_running > 0) {
        wfl_fail(L, "step: the map was edited in the middle of a query, where it is read-only");
    }
    return handle->map;
}

wf_status wfl_check_growth(lua_State *L, const wf_map *map, wf_status status) {
    if (status == WF_NO_MEMORY && map->undo.passed_limit) {
        wfl_fail(L, "map: not enough memory for scripts' edits (the limit is %zu bytes a map)",
                 map->undo.limit);
    }
    return status;
}

void wfl_must_write(lua_State *L, const wf_map *map, const char *what, wf_status status) {
    if (status == WF_TOO_LARGE) {
        wfl_fail(L, "name: too many names of %s (the limit is %d)", what, WF_MAX_OVERLAYS);
    }
    wfl_must(L, wfl_check_growth(L, map, status));
    wfl_charge(L, 1);
}

void wfl_push_terrain(lua_State *L, const wf_map *map, wf_terrain terrain) {
    if (terrain == WF_HOLE) {
        lua_pushboolean(L, false);
    } else {
        wfl_push_text(L, wf_names_text(&map->terrain_names, terrain));
    }
}

void wfl_refuse_value(lua_State *L, int at, const char *reader, const char *writer) {
    if (!lua_isnoneornil(L, at)) {
        wfl_fail(L, "%s: this only reads, and takes no %s (did you mean %s?)", reader,
                 wfl_describe(L, at).text, writer);
    }
}

void wfl_must_add_terrain(lua_State *L, const char *place, wf_status status) {
    if (status == WF_TOO_LARGE) {
        wfl_fail(L, "%s: too many terrains (the limit is %d)", place, WF_MAX_TERRAINS);
    }
    wfl_must(L, status);
}

bool wfl_check_terrain(lua_State *L, int at, const char *place) {
    if (lua_type(L, at) != LUA_TSTRING && !wfl_is_false(L, at)) {
        wfl_expected(L, at, place, "a terrain's name, or false for a hole");
    }
    return lua_toboolean(L, at);
}

wf_terrain wfl_define_terrain(lua_State *L, int at, const char *place, wf_map *map) {
    wf_terrain terrain = WF_HOLE;
    if (wfl_check_terrain(L, at, place)) {
        wf_text name = wfl_check_text(L, at, place);
        wfl_charge(L, name.length);
        wfl_must_add_terrain(L, place, wf_map_define_terrain(map, name, &terrain));
    }
    return terrain;
}

static int map_cell(lua_State *L) {
    const wf_frame *frame = &wfl_self_map(L)->frame;
    int32_t col = wfl_check_tile_number(L, 2, "col");
    int32_t row = wfl_check_tile_number(L, 3, "row");
    wfl_push_index(L, frame, wf_tile_index(frame, (wf_tile){col, row}));
    return 1;
}

static int map_tile(lua_State *L) {
    const wf_frame *frame = &wfl_self_map(L)->frame;
    wf_index index = wfl_check_index(L, 2, "cell", frame);
    if (index == WF_NOWHERE) {
        lua_pushnil(L);
        return 1;
    }
    wf_tile tile = wf_spot_tile(frame, wf_index_spot(frame, index));
    lua_pushinteger(L, tile.col);
    lua_pushinteger(L, tile.row);
    return 2;
}

static int map_wrap(lua_State *L) {
    const wf_frame *frame = &wfl_self_map(L)->frame;
    wfl_push_index(L, frame, wfl_check_index(L, 2, "cell", frame));
    return 1;
}

static int map_terrain(lua_State *L) {
    const wf_map *map = wfl_self_map(L);
    wf_index index = wfl_check_index(L, 2, "cell", &map->frame);
    wfl_refuse_value(L, 3, "terrain", "set_terrain");
    if (index == WF_NOWHERE) {
        lua_pushnil(L);
    } else {
        wfl_push_terrain(L, map, map->terrain[index]);
    }
    return 1;
}

static int map_set_terrain(lua_State *L) {
    wf_index index = wfl_check_inside(L, 2, "cell", &wfl_self_map(L)->frame);
    wf_map *map = wfl_map_to_edit(L, 1);
    if (lua_type(L, 3) == LUA_TSTRING) {
        wf_text name = wfl_check_text(L, 3, "terrain");
        wfl_must_add_terrain(L, "terrain",
                             wfl_check_growth(L, map, wf_map_set_terrain(map, index, name)));
    } else if (wfl_is_false(L, 3)) {
        wfl_must(L, wfl_check_growth(L, map, wf_map_put(map, index, 1, WF_HOLE)));
    } else {
        wfl_expected(L, 3, "terrain", "a name, or false for a hole");
    }
    return 0;
}

static int map_terrains(lua_State *L) {
    const wf_map *map = wfl_self_map(L);
    wfl_charge(L, map->terrain_counts.count);
    lua_newtable(L);
    for (uint32_t terrain = 1; terrain < map->terrain_counts.count; terrain++) {
        if (map->terrain_counts.items[terrain] > 0) {
            wfl_push_text(L, wf_names_text(&map->terrain_names, terrain));
            wfl_push_integer(L, map->terrain_counts.items[terrain]);
            lua_rawset(L, -3);
        }
    }
    return 1;
}

static int map_distance(lua_State *L) {
    const wf_frame *frame = &wfl_self_map(L)->frame;
    wf_grid grid = frame->grid;
    wf_cell a = wfl_check_cell(L, 2, "a", grid);
    wf_cell b = wfl_check_cell(L, 3, "b", grid);
    wf_metric metric = wfl_check_metric(L, 4, "metric", grid, wf_default_metric(grid));
    wfl_push_number(L, wf_length(grid, metric, wf_frame_delta(frame, a, b)));
    return 1;
}

static int map_vector(lua_State *L) {
    const wf_frame *frame = &wfl_self_map(L)->frame;
    wf_cell a = wfl_check_cell(L, 2, "a", frame->grid);
    wf_cell b = wfl_check_cell(L, 3, "b", frame->grid);
    wfl_push_cell(L, frame->grid, wf_frame_delta(frame, a, b));
    return 1;
}

static int map_line(lua_State *L) {
    const wf_frame *frame = &wfl_self_map(L)->frame;
    wf_cell a = wfl_check_cell(L, 2, "a", frame->grid);
    wf_cell delta = wf_frame_delta(frame, a, wfl_check_cell(L, 3, "b", frame->grid));
    wfl_check_no_more(L, 3, "map:line(a, b)");
    int32_t steps = wf_line_steps(frame->grid, delta);
    wfl_new_list(L, (uint64_t)steps + 1, "b");
    for (int32_t step = 0; step <= steps; step++) {
        wfl_push_cell(L, frame->grid, wf_frame_line_cell(frame, a, delta, step));
        lua_rawseti(L, -2, step + 1);
    }
    return 1;
}

static int map_neighbors(lua_State *L) {
    const wf_map *map = wfl_self_map(L);
    const wf_frame *frame = &map->frame;
    wf_cell cell = wfl_check_cell(L, 2, "cell", frame->grid);
    int stride = wfl_check_direction_stride(L, 3, frame->grid);
    wf_tile tile = wf_cell_to_tile(frame->grid, frame->offset, cell);
    wf_spot spot = {tile.col - frame->origin.col, tile.row - frame->origin.row};
    wf_index neighbors[WF_MAX_DIRECTIONS];
    int count = wf_frame_neighbors(frame, spot, stride, neighbors);
    lua_createtable(L, count, 0);
    for (int i = 0, listed = 0; i < count; i++) {
        if (wf_map_has(map, neighbors[i])) {
            wfl_push_index(L, frame, neighbors[i]);
            lua_rawseti(L, -2, ++listed);
        }
    }
    return 1;
}

void wfl_set_stored_field(lua_State *L, const char *key, const wf_frame *frame) {
    if (strcmp(key, "layout") == 0) {
        wfl_coerce_layout(L, key, frame);
    } else {
        wfl_check_table(L, -1, key);
    }
    wfl_push_store(L, -2);
    lua_insert(L, -2);
    lua_setfield(L, -2, key);
    lua_pop(L, 1);
}

/* Pushes the store's value for the key at 2, which is made when first asked for. */
static int push_stored_field(lua_State *L, const wf_frame *frame) {
    wfl_push_store(L, 1);
    lua_pushvalue(L, 2);
    lua_rawget(L, -2);
    if (lua_isnil(L, -1)) {
        if (wfl_is_key(L, 2, "layout")) {
            wfl_push_default_layout(L, frame);
        } else {
            lua_newtable(L);
        }
        lua_pushvalue(L, 2);
        lua_pushvalue(L, -2);
        lua_rawset(L, -5);
    }
    return 1;
}

static int map_field(lua_State *L, void *self) {
    static const char *const wraps[2][2] = {{NULL, "y"}, {"x", "xy"}};
    const wf_frame *frame = &((wfl_map *)self)->map->frame;
    if (wfl_is_key(L, 2, "width")) {
        lua_pushinteger(L, frame->width);
    } else if (wfl_is_key(L, 2, "height")) {
        lua_pushinteger(L, frame->height);
    } else if (wfl_is_key(L, 2, "grid")) {
        lua_pushstring(L, wfl_grid_names[frame->grid]);
    } else if (wfl_is_key(L, 2, "offset")) {
        lua_pushstring(L, wfl_offset_names[frame->offset]);
    } else if (wfl_is_key(L, 2, "wraps")) {
        lua_pushstring(L, wraps[frame->wrap_x][frame->wrap_y]);
    } else if (wfl_is_key(L, 2, "origin")) {
        wfl_push_pair(L, frame->origin.col, frame->origin.row);
    } else if (wfl_find_choice(L, 2, wfl_stored_fields) >= 0) {
        return push_stored_field(L, frame);
    } else {
        return 0;
    }
    return 1;
}

static wfl_string describe(const void *self) {
    const wf_map *map = ((const wfl_map *)self)->map;
    if (!map) {
        return wfl_format("a collected Map");
    }
    const wf_frame *frame = &map->frame;
    return wfl_format("Map(%s, %d x %d)", wfl_grid_names[frame->grid], frame->width, frame->height);
}

static void finalize(void *self) {
    wf_map_release(((wfl_map *)self)->map);
}

static const luaL_Reg methods[] = {
    {"cell", map_cell},
    {"tile", map_tile},
    {"wrap", map_wrap},
    {"terrain", map_terrain},
    {"terrains", map_terrains},
    {"set_terrain", map_set_terrain},
    {"distance", map_distance},
    {"neighbors", map_neighbors},
    {"vector", map_vector},
    {"line", map_line},
    {NULL, NULL},
};

const wfl_type wfl_map_type = {
    .name = "Map",
    .methods = methods,
    .field = map_field,
    .describe = describe,
    .finalize = finalize,
};

void wfl_open_map(lua_State *L) {
    wfl_define(L, &wfl_map_type);
    lua_getfield(L, -1, "internal");
    wfl_push_methods(L, &wfl_map_type);
    lua_setfield(L, -2, "map_methods");
    lua_pop(L, 1);
}
