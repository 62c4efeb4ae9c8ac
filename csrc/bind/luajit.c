/* The C half of wayfare/luajit.lua: reads that LuaJIT calls through its FFI, which it can compile.
 *
 * Each takes the addresses of userdata whose types the caller has checked, and a cell's grid. None
 * sees a lua_State, so none can allocate or raise. For whatever would, it gives DECLINED, and the
 * caller makes the ordinary call. */
#include "bind/grid/cell.h"
#include "bind/layout/layout.h"
#include "bind/map/layer.h"
#include "bind/map/map.h"
#include "bind/map/region.h"
#include "bind/move/danger.h"
#include "bind/move/field.h"
#include "bind/move/live_field.h"
#include "bind/move/reach.h"
#include "bind/parts.h"
#include "core/live/live_field.h"

#define DECLINED ((double)NAN)
#define NIL (-HUGE_VAL)

enum {
    DEFAULT_METRIC = -1
};

/* Only as an argument of the FFI does a userdata show its word of zeros. */
static void *contents(void *userdata) {
    return (wfl_null_word *)userdata + 1;
}

static wf_cell cell_of(void *userdata) {
    return *(const wf_cell *)contents(userdata);
}

/* NULL if the Map has been finalized, or is of another grid. */
static wf_map *map_on(void *userdata, int grid) {
    wf_map *map = ((wfl_map *)contents(userdata))->map;
    return map && (int)map->frame.grid == grid ? map : NULL;
}

/* x, y or -x - y. */
static double component(void *cell, int axis) {
    wf_cell at = cell_of(cell);
    return axis == 0 ? at.x : axis == 1 ? at.y : -at.x - at.y;
}

static double length(wf_grid grid, int metric, wf_cell vector) {
    wf_metric chosen = metric == DEFAULT_METRIC ? wf_default_metric(grid) : (wf_metric)metric;
    bool allowed = chosen == WF_EUCLIDEAN || (chosen == WF_STEPS) == (grid == WF_HEX);
    return allowed ? wf_length(grid, chosen, vector) : DECLINED;
}

static double cell_distance(void *a, void *b, int grid, int metric) {
    return length((wf_grid)grid, metric, wf_cell_sub(cell_of(b), cell_of(a)));
}

static double map_distance(void *self, void *a, void *b, int grid, int metric) {
    const wf_map *map = map_on(self, grid);
    return map ? length(map->frame.grid, metric,
                        wf_frame_delta(&map->frame, cell_of(a), cell_of(b)))
               : DECLINED;
}

/* A number that never stands for another name on this map: the terrain's, and in the bits above
 * those the count of renames. */
static double terrain_number(const wf_map *map, wf_index index) {
    return (double)(int64_t)(map->renames << 16 | map->terrain[index]);
}

static double terrain(void *self, void *cell, int grid) {
    const wf_map *map = map_on(self, grid);
    if (!map) {
        return DECLINED;
    }
    wf_index index = wf_cell_index(&map->frame, cell_of(cell));
    return index == WF_NOWHERE ? NIL : terrain_number(map, index);
}

static double layer_value(void *self, void *owner, void *cell, int grid) {
    wf_map *map = map_on(owner, grid);
    if (!map) {
        return DECLINED;
    }
    wf_index index = wf_cell_index(&map->frame, cell_of(cell));
    const double *values = wf_layer_values(wfl_layer_in(contents(self), map));
    return index == WF_NOWHERE ? NIL : values ? values[index] + 0.0 : 0;
}

static double region_has(void *self, void *cell, int grid) {
    const wf_region *region = contents(self);
    if ((int)region->frame.grid != grid) {
        return DECLINED;
    }
    return wf_region_has(region, wf_cell_index(&region->frame, cell_of(cell))) ? 0 : NIL;
}

/* The position of a member. */
static double set_has(void *self, void *cell, int grid) {
    const wf_cell_set *set = contents(self);
    if ((int)set->frame.grid != grid) {
        return DECLINED;
    }
    uint32_t position = wf_cell_set_find(set, wf_cell_index(&set->frame, cell_of(cell)));
    return position == WF_NOWHERE ? NIL : position;
}

/* What wfl_push_cost pushes. */
static double points(wf_cost cost) {
    if (cost > -(INT64_C(1) << 53) && cost < INT64_C(1) << 53) {
        return wf_cost_points(cost);
    }
    return DECLINED;
}

static double reach_cost(void *self, void *cell, int grid) {
    double position = set_has(self, cell, grid);
    return position >= 0 ? points(wf_reach_cost(contents(self), (uint32_t)position)) : position;
}

static double field_cost(void *self, void *cell, int grid) {
    double position = set_has(self, cell, grid);
    return position >= 0 ? points(wf_field_cost(contents(self), (uint32_t)position)) : position;
}

/* A field that is out of date needs repair, and one that has been finalized has no query. */
static double live_cost(void *self, void *cell, int grid) {
    const wf_live_field *field = contents(self);
    if (!field->query || !wf_distances_are_current(&field->distances, field->query->mover)) {
        return DECLINED;
    }
    const wf_frame *frame = &field->query->mover->map->frame;
    if ((int)frame->grid != grid) {
        return DECLINED;
    }
    wf_cost cost = 0;
    bool found = wf_live_field_cost(field, wf_cell_index(frame, cell_of(cell)), &cost);
    return found ? points(cost) : NIL;
}

/* One number a call, since the compiler takes no struct, and a finalizer could overwrite a shared
 * buffer. `part` counts x and y of the center, and then x, y, width and height of the box. */
static double pixel(void *self, void *cell, int grid, double level, int part) {
    const wf_layout *layout = contents(self);
    if ((int)layout->grid != grid || !isfinite(level)) {
        return DECLINED;
    }
    if (part >= 4) {
        return part == 4 ? layout->box.x : layout->box.y;
    }
    wf_cell at = cell_of(cell);
    wf_point point = part < 2 ? wf_layout_center(layout, at) : wf_layout_box(layout, at);
    return (part % 2 == 0 ? point.x : point.y - level * layout->rise) + 0.0; /* -0 becomes 0 */
}

/* Declares the struct both to C and to the FFI, so that the two cannot differ. The functions go by
 * address, as a module that is linked into its host exports no symbols. */
#define DECLARE_CALLS(...)                                                                         \
    struct calls {                                                                                 \
        __VA_ARGS__                                                                                \
    };                                                                                             \
    static const char declaration[] = "const struct {" #__VA_ARGS__ "} *"

/* clang-format off */
DECLARE_CALLS(
    double (*component)(void *cell, int axis);
    double (*cell_distance)(void *a, void *b, int grid, int metric);
    double (*map_distance)(void *self, void *a, void *b, int grid, int metric);
    double (*terrain)(void *self, void *cell, int grid);
    double (*layer_value)(void *self, void *owner, void *cell, int grid);
    double (*region_has)(void *self, void *cell, int grid);
    double (*set_has)(void *self, void *cell, int grid);
    double (*reach_cost)(void *self, void *cell, int grid);
    double (*field_cost)(void *self, void *cell, int grid);
    double (*live_cost)(void *self, void *cell, int grid);
    double (*pixel)(void *self, void *cell, int grid, double level, int part);
);
/* clang-format on */

static const struct calls calls = {
    .component = component,
    .cell_distance = cell_distance,
    .map_distance = map_distance,
    .terrain = terrain,
    .layer_value = layer_value,
    .region_has = region_has,
    .set_has = set_has,
    .reach_cost = reach_cost,
    .field_cost = field_cost,
    .live_cost = live_cost,
    .pixel = pixel,
};

/* Pushes { metatable, methods } by the name of each type. */
static void push_types(lua_State *L) {
    static const wfl_type *const types[] = {&wfl_cell_types[WF_SQUARE],
                                            &wfl_cell_types[WF_HEX],
                                            &wfl_map_type,
                                            &wfl_layer_type,
                                            &wfl_layout_type,
                                            &wfl_region_type,
                                            &wfl_reach_type,
                                            &wfl_field_type,
                                            &wfl_live_field_type,
                                            &wfl_danger_type,
                                            NULL};
    lua_newtable(L);
    for (size_t i = 0; types[i]; i++) {
        lua_newtable(L);
        lua_rawgetp(L, LUA_REGISTRYINDEX, types[i]);
        lua_setfield(L, -2, "metatable");
        wfl_push_methods(L, types[i]);
        lua_setfield(L, -2, "methods");
        lua_setfield(L, -2, types[i] == &wfl_live_field_type ? "LiveField" : types[i]->name);
    }
}

/* internal.ffi_parts(): the calls' declaration and address, the types, and metrics by name. */
static int ffi_parts(lua_State *L) {
    lua_pushstring(L, declaration);
    lua_pushlightuserdata(L, (void *)&calls);
    push_types(L);
    lua_newtable(L);
    for (int metric = 0; metric <= WF_STEPS; metric++) {
        wfl_set_integer(L, wfl_metric_names[metric], metric);
    }
    return 4;
}

/* internal.map_of(layer) */
static int map_of(lua_State *L) {
    wfl_check(L, 1, "layer", &wfl_layer_type);
    wfl_push_owner(L, 1);
    return 1;
}

/* internal.numbered_terrain(map, cell): its number and name, with no finalizer between the two. */
static int numbered_terrain(lua_State *L) {
    const wf_map *map = wfl_self_map(L);
    wf_index index = wfl_check_inside(L, 2, "cell", &map->frame);
    lua_pushnumber(L, terrain_number(map, index));
    wfl_push_terrain(L, map, map->terrain[index]);
    return 2;
}

void wfl_open_luajit(lua_State *L) {
    static const luaL_Reg internals[] = {{"ffi_parts", ffi_parts},
                                         {"map_of", map_of},
                                         {"numbered_terrain", numbered_terrain},
                                         {NULL, NULL}};
    wfl_set_internals(L, internals);
}
