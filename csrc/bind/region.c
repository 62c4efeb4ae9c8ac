#include "bind/region.h"

#include "bind/cell.h"
#include "bind/cells.h"
#include "bind/map.h"
#include "bind/module.h"
#include "bind/state.h"
#include "bind/store.h"

const wf_region *wfl_push_region(lua_State *L, int source, const wf_frame *frame,
                                 const wf_runs *runs) {
    source = lua_absindex(L, source);
    wf_region *region = wfl_new(L, &wfl_region_type, wf_region_bytes(runs->count));
    wf_region_init(region, frame, runs);
    wfl_tie(L, source);
    return region;
}

typedef struct collector {
    wfl_visitor visitor;
    const wf_map *map;
    wfl_lease *lease;
} collector;

static void collect_index(lua_State *L, collector *self, wf_index index) {
    if (wf_map_has(self->map, index)) {
        wf_run run = {index, index + 1};
        wfl_must(L, wf_runs_add(self->lease->workspace.allocator, &self->lease->runs, run));
    }
}

static void collect(lua_State *L, wfl_visitor *visitor, wf_cell cell) {
    collector *self = (collector *)visitor;
    collect_index(L, self, wf_cell_index(&self->map->frame, cell));
}

void wfl_read_runs(lua_State *L, int at, const char *place, const wf_map *map, wfl_lease *lease) {
    collector self = {{collect}, map, lease};
    lease->runs.count = 0;
    wfl_each_cell(L, at, place, map->frame.grid, &self.visitor);
    wf_runs_tidy(&lease->runs);
}

/* Returns the lease's runs from a method of the object at 1. */
static int return_runs(lua_State *L, const wf_frame *frame, wfl_lease *lease) {
    wfl_push_region(L, 1, frame, &lease->runs);
    wfl_give_back(L, lease);
    return 1;
}

static int map_region(lua_State *L) {
    const wf_map *map = wfl_self_map(L);
    lua_settop(L, 2);
    wfl_lease *lease = wfl_borrow(L, 1);
    wfl_read_runs(L, 2, "cells", map, lease);
    return return_runs(L, &map->frame, lease);
}

/* map:find(terrain): the cells with that terrain, or all that are no holes. */
static int map_find(lua_State *L) {
    const wf_map *map = wfl_self_map(L);
    bool any = lua_isnoneornil(L, 2);
    uint32_t terrain =
        any ? 0 : wf_names_find(&map->terrain_names, wfl_check_text(L, 2, "terrain"));
    collector self = {{NULL}, map, wfl_borrow(L, 1)};
    for (wf_index index = 0; index < wf_frame_size(&map->frame); index++) {
        if (any || map->terrain[index] == terrain) {
            collect_index(L, &self, index);
        }
    }
    self.lease->workspace.work += wf_frame_size(&map->frame);
    return return_runs(L, &map->frame, self.lease);
}

static int region_has(lua_State *L) {
    const wf_region *region = wfl_self(L, &wfl_region_type);
    lua_pushboolean(L, wf_region_has(region, wfl_check_index(L, 2, "cell", &region->frame)));
    return 1;
}

static int region_len(lua_State *L) {
    wfl_push_integer(L, ((const wf_region *)wfl_self(L, &wfl_region_type))->count);
    return 1;
}

static int region_cells(lua_State *L) {
    const wf_region *region = wfl_self(L, &wfl_region_type);
    wfl_new_list(L, region->count, "region");
    int count = 0;
    for (const wf_run *run = region->runs; run < region->runs + region->run_count; run++) {
        for (wf_index index = run->first; index < run->end; index++) {
            wfl_push_kept_cell(L, 1, region->frame.grid, wf_index_cell(&region->frame, index));
            lua_rawseti(L, -2, ++count);
        }
    }
    return 1;
}

static int region_next(lua_State *L) {
    const wf_region *region = wfl_self(L, &wfl_region_type);
    const wf_frame *frame = &region->frame;
    wf_index from = lua_isnoneornil(L, 2) ? 0 : wfl_check_inside(L, 2, "cell", frame) + 1;
    wf_index index = wf_region_next(region, from);
    if (index == WF_NOWHERE) {
        return 0;
    }
    wfl_push_kept_cell(L, 1, frame->grid, wf_index_cell(frame, index));
    return 1;
}

/* A Region as it is, or any other *cells* as a Region of the map of the Region at `other`. */
static const wf_region *check_operand(lua_State *L, int at, int other, wfl_lease *lease) {
    if (wfl_type_of(L, at) == &wfl_region_type) {
        return lua_touserdata(L, at);
    }
    const wf_map *map = wfl_map_of(L, other);
    wfl_read_runs(L, at, "cells", map, lease);
    return wfl_push_region(L, other, &map->frame, &lease->runs);
}

static int combine(lua_State *L, wf_set_operation operation) {
    lua_settop(L, 2);
    int at = wfl_type_of(L, 1) == &wfl_region_type ? 1 : 2;
    wfl_check(L, at, "region", &wfl_region_type);
    wfl_lease *lease = wfl_borrow(L, at);
    const wf_region *a = check_operand(L, 1, at, lease);
    const wf_region *b = check_operand(L, 2, at, lease);
    if (!wf_frame_equal(&a->frame, &b->frame)) {
        wfl_fail(L, "region: the two regions belong to maps of different shapes");
    }
    wfl_must(L, wf_region_combine(lease->workspace.allocator, a, operation, b, &lease->runs));
    lease->workspace.work += a->run_count + b->run_count;
    wfl_push_region(L, at, &a->frame, &lease->runs);
    wfl_give_back(L, lease);
    return 1;
}

static int region_add(lua_State *L) {
    return combine(L, WF_UNION);
}

static int region_sub(lua_State *L) {
    return combine(L, WF_DIFFERENCE);
}

static int region_mul(lua_State *L) {
    return combine(L, WF_INTERSECTION);
}

static int region_eq(lua_State *L) {
    bool both = wfl_type_of(L, 1) == &wfl_region_type && wfl_type_of(L, 2) == &wfl_region_type;
    if (both) {
        wfl_charge(L, ((const wf_region *)lua_touserdata(L, 1))->run_count);
    }
    lua_pushboolean(L, both && wf_region_equal(lua_touserdata(L, 1), lua_touserdata(L, 2)));
    return 1;
}

static wfl_words describe(const void *self) {
    return wfl_format("Region(%u cells)", ((const wf_region *)self)->count);
}

static wf_grid grid_of(const void *self) {
    return ((const wf_region *)self)->frame.grid;
}

static void each_cell(lua_State *L, const void *self, wfl_visitor *visitor) {
    const wf_region *region = self;
    wfl_charge(L, region->count);
    for (const wf_run *run = region->runs; run < region->runs + region->run_count; run++) {
        for (wf_index index = run->first; index < run->end; index++) {
            visitor->visit(L, visitor, wf_index_cell(&region->frame, index));
        }
    }
}

static const luaL_Reg methods[] = {{"has", region_has}, {"cells", region_cells}, {NULL, NULL}};

static const luaL_Reg metamethods[] = {
    {"__len", region_len}, {"__add", region_add}, {"__sub", region_sub},
    {"__mul", region_mul}, {"__eq", region_eq},   {NULL, NULL},
};

const wfl_type wfl_region_type = {
    .name = "Region",
    .methods = methods,
    .metamethods = metamethods,
    .describe = describe,
    .grid = grid_of,
    .each_cell = each_cell,
};

void wfl_open_region(lua_State *L) {
    static const luaL_Reg map_methods[] = {
        {"region", map_region}, {"find", map_find}, {NULL, NULL}};
    wfl_define(L, &wfl_region_type);
    wfl_add_iterator(L, &wfl_region_type, "each", region_next);
    wfl_add_methods(L, &wfl_map_type, map_methods);
}
