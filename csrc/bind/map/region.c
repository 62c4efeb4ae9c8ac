#include "bind/map/region.h"

#include <string.h>

#include "bind/grid/cell.h"
#include "bind/grid/cells.h"
#include "bind/map/map.h"
#include "bind/parts.h"
#include "core/base/bits.h"
#include "core/map/components.h"
#include "core/map/find.h"
#include "core/map/outline.h"
#include "core/map/spread.h"

const wf_region *wfl_push_region(lua_State *L, int source, const wf_frame *frame,
                                 const wf_runs *runs) {
    source = lua_absindex(L, source);
    wf_region *region = wfl_new(L, &wfl_region_type, wf_region_bytes(runs->count));
    wf_region_init(region, frame, runs);
    wfl_copy_owner(L, source);
    return region;
}

const wf_region *wfl_to_region_of(lua_State *L, int at, const wf_frame *frame) {
    const wf_region *region = wfl_to_object(L, at, &wfl_region_type);
    return region && wf_frame_equal(&region->frame, frame) ? region : NULL;
}

typedef struct collector {
    wfl_visitor visitor;
    const wf_frame *frame;
    const wf_map *map; /* NULL to keep holes */
    wfl_lease *lease;
} collector;

static void collect(lua_State *L, wfl_visitor *visitor, wf_cell cell) {
    const collector *self = (const collector *)visitor;
    wf_index index = wf_cell_index(self->frame, cell);
    if (self->map ? wf_map_has(self->map, index) : index != WF_NOWHERE) {
        wf_run run = {index, index + 1};
        wfl_must(L, wf_runs_add(self->lease->workspace.allocator, &self->lease->runs, run));
    }
}

/* A Region of the same frame is read a run at a time. */
static void read_cells(lua_State *L, int at, const char *place, collector self) {
    const wf_region *region = wfl_to_region_of(L, at, self.frame);
    self.lease->runs.count = 0;
    if (!region) {
        wfl_each_cell(L, at, place, self.frame->grid, &self.visitor);
        wf_runs_tidy(&self.lease->runs);
        return;
    }
    bool has_holes = self.map && self.map->terrain_counts.items[WF_HOLE] > 0;
    wfl_charge(L, has_holes ? region->count : region->run_count);
    wf_allocator *allocator = self.lease->workspace.allocator;
    wf_runs *runs = &self.lease->runs;
    if (has_holes) {
        for (uint32_t n = 0; n < region->run_count; n++) {
            wfl_must(L, wf_find_in_run(allocator, self.map, region->runs[n], runs));
        }
    } else if (region->run_count > 0) {
        wfl_must(L, WF_RESERVE(allocator, runs, region->run_count));
        runs->count = region->run_count;
        memcpy(runs->items, region->runs, runs->count * sizeof *runs->items);
    }
}

void wfl_read_tile_runs(lua_State *L, int at, const char *place, const wf_frame *frame,
                        wfl_lease *lease) {
    read_cells(L, at, place, (collector){{collect}, frame, NULL, lease});
}

void wfl_read_runs(lua_State *L, int at, const char *place, const wf_map *map, wfl_lease *lease) {
    read_cells(L, at, place, (collector){{collect}, &map->frame, map, lease});
}

int wfl_return_runs(lua_State *L, const wf_frame *frame, wfl_lease *lease) {
    wfl_push_region(L, 1, frame, &lease->runs);
    wfl_end_lease(L, lease);
    return 1;
}

static int map_fill(lua_State *L) {
    const wf_frame *frame = &wfl_self_map(L)->frame;
    if (lua_type(L, 2) == LUA_TSTRING) {
        wfl_expected(L, 2, "cells", "the cells first, as in map:fill(cells, terrain)");
    }
    lua_settop(L, 3);
    wfl_lease *lease = wfl_begin_lease(L, 1);
    wfl_read_tile_runs(L, 2, "cells", frame, lease);
    bool named = wfl_check_terrain(L, 3, "terrain");
    wf_text name = named ? wfl_check_text(L, 3, "terrain") : (wf_text){0};
    wfl_charge(L, wf_runs_size(&lease->runs));
    wf_map *map = wfl_map_to_edit(L, 1);
    wf_status status = wf_map_fill(map, &lease->runs, named ? &name : NULL);
    wfl_must_add_terrain(L, "terrain", wfl_check_growth(L, map, status));
    wfl_end_lease(L, lease);
    return 0;
}

static int map_region(lua_State *L) {
    const wf_map *map = wfl_self_map(L);
    lua_settop(L, 2);
    wfl_lease *lease = wfl_begin_lease(L, 1);
    wfl_read_runs(L, 2, "cells", map, lease);
    return wfl_return_runs(L, &map->frame, lease);
}

/* Lists in the lease's `cells` the number of each terrain that the value at 2 names. */
static void read_terrains(lua_State *L, const wf_map *map, wfl_lease *lease) {
    bool is_list = lua_istable(L, 2);
    if (!is_list && lua_type(L, 2) != LUA_TSTRING) {
        wfl_expected(L, 2, "terrain", "a string or a list of them");
    }
    size_t count = is_list ? wfl_check_list(L, 2, "terrain") : 1;
    for (int n = 1; n <= (int)count; n++) {
        is_list ? (void)lua_rawgeti(L, 2, n) : lua_pushvalue(L, 2);
        if (lua_type(L, -1) != LUA_TSTRING) {
            wfl_expected(L, -1, wfl_format("terrain[%d]", n).text, "a string");
        }
        uint32_t id = wf_names_find(&map->terrain_names, wfl_check_text(L, -1, "terrain"));
        wfl_must(L, WF_PUSH(lease->workspace.allocator, &lease->cells, id));
        lua_pop(L, 1);
    }
}

static int map_find(lua_State *L) {
    const wf_map *map = wfl_self_map(L);
    wf_run all = {0, wf_frame_size(&map->frame)};
    lua_settop(L, 2);
    wfl_lease *lease = wfl_begin_lease(L, 1);
    wf_allocator *allocator = lease->workspace.allocator;
    if (lua_isnil(L, 2)) {
        wfl_must(L, wf_find_in_run(allocator, map, all, &lease->runs));
    } else {
        read_terrains(L, map, lease);
        wfl_must(L, wf_find_terrains(allocator, map, &lease->cells, &lease->runs));
    }
    lease->workspace.work += all.end;
    return wfl_return_runs(L, &map->frame, lease);
}

static int map_rectangle(lua_State *L) {
    const wf_map *map = wfl_self_map(L);
    const wf_frame *frame = &map->frame;
    wf_tile first = {0};
    first.col = wfl_check_tile_number(L, 2, "col");
    first.row = wfl_check_tile_number(L, 3, "row");
    int32_t width = wfl_check_integer(L, 4, "width", 0, WF_MAX_CELLS);
    int32_t height = wfl_check_integer(L, 5, "height", 0, WF_MAX_CELLS);
    wfl_charge(L, (uint64_t)WF_MIN(width, frame->width) * (uint64_t)WF_MIN(height, frame->height));
    wfl_lease *lease = wfl_begin_lease(L, 1);
    wfl_must(
        L, wf_find_rectangle(lease->workspace.allocator, map, first, width, height, &lease->runs));
    return wfl_return_runs(L, frame, lease);
}

static int region_at(lua_State *L) {
    const wf_region *region = wfl_self(L, &wfl_region_type);
    int64_t number = wfl_check_whole(L, 2, "i");
    if (number < 1 || number > region->count) {
        lua_pushnil(L);
    } else {
        wfl_push_index(L, &region->frame, wf_region_at(region, (uint32_t)number - 1));
    }
    return 1;
}

static int region_components(lua_State *L) {
    const wf_region *region = wfl_self(L, &wfl_region_type);
    int stride = wfl_check_direction_stride(L, 2, region->frame.grid);
    wfl_charge(L, region->count);
    wfl_lease *lease = wfl_begin_lease(L, 1);
    const wf_indices *ends = &lease->cells;
    wfl_must(L, wf_region_components(lease->workspace.allocator, region, stride, &lease->runs,
                                     &lease->cells));
    if (ends->count > WFL_MAX_LIST) {
        wfl_fail(L, "region: too many components for one list (the limit is %d)", WFL_MAX_LIST);
    }
    wfl_new_list(L, ends->count, "region");
    for (uint32_t n = 0, first = 0; n < ends->count; first = ends->items[n++]) {
        wf_runs part = {.items = lease->runs.items + first, .count = ends->items[n] - first};
        wfl_push_region(L, 1, &region->frame, &part);
        lua_rawseti(L, -2, (int)n + 1);
    }
    wfl_end_lease(L, lease);
    return 1;
}

static int region_spread(lua_State *L) {
    const wf_region *region = wfl_self(L, &wfl_region_type);
    wf_grid grid = region->frame.grid;
    wf_spread spread = {.map = wfl_map_of(L, 1)};
    spread.least = wfl_check_nonnegative(L, 2, "min");
    if (lua_isnoneornil(L, 3)) {
        wfl_fail(L, "max: spread needs both min and max: spread(1, n) is up to n away, and "
                    "spread(n, n) exactly n");
    }
    spread.most = wfl_check_nonnegative(L, 3, "max");
    spread.metric = wfl_check_metric(L, 4, "metric", grid, wf_default_metric(grid));
    wfl_check_max(L, 3, spread.least);
    wfl_lease *lease = wfl_begin_lease(L, 1);
    wfl_must(L, wf_spread_start(&spread, &lease->workspace, region));
    while (!wf_spread_done(&spread)) {
        wfl_charge_so_far(L, &lease->workspace);
        wfl_must(L, wf_spread_step(&spread, &lease->runs));
    }
    return wfl_return_runs(L, &region->frame, lease);
}

/* Stops counting past the limit on lists. */
static uint64_t count_sides(lua_State *L, const wf_region *region) {
    uint64_t count = 0;
    for (wf_border_cell cell = wf_outline_next(region, 0);
         cell.index != WF_NOWHERE && count <= WFL_MAX_LIST;
         cell = wf_outline_next(region, cell.index + 1)) {
        for (; cell.sides != 0; cell.sides &= cell.sides - 1) {
            count++;
        }
        wfl_charge(L, 1);
    }
    return count;
}

static void push_side(lua_State *L, const wf_frame *frame, wf_index index, int direction) {
    wf_cell inside = wf_index_cell(frame, index);
    lua_createtable(L, 2, 0);
    wfl_push_cell(L, frame->grid, inside);
    lua_rawseti(L, -2, 1);
    wfl_push_wrapped_cell(L, frame,
                          wf_cell_add(inside, wf_direction_vector(frame->grid, direction)));
    lua_rawseti(L, -2, 2);
}

static int region_outline(lua_State *L) {
    const wf_region *region = wfl_self(L, &wfl_region_type);
    wfl_charge(L, region->run_count + region->count / (uint32_t)region->frame.width);
    uint64_t sides = count_sides(L, region);
    if (sides > WFL_MAX_LIST) {
        wfl_fail(L, "region: its outline is too long for one list (the limit is %d)", WFL_MAX_LIST);
    }
    wfl_new_list(L, sides, "region");
    int count = 0;
    for (wf_border_cell cell = wf_outline_next(region, 0); cell.index != WF_NOWHERE;
         cell = wf_outline_next(region, cell.index + 1)) {
        for (; cell.sides != 0; cell.sides &= cell.sides - 1) {
            push_side(L, &region->frame, cell.index, wf_lowest_bit(cell.sides));
            lua_rawseti(L, -2, ++count);
        }
    }
    return 1;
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
    wfl_lease *lease = wfl_begin_lease(L, at);
    const wf_region *a = check_operand(L, 1, at, lease);
    const wf_region *b = check_operand(L, 2, at, lease);
    if (!wf_frame_equal(&a->frame, &b->frame)) {
        wfl_fail(L, "region: the two regions belong to maps of different shapes");
    }
    wfl_must(L, wf_region_combine(lease->workspace.allocator, a, operation, b, &lease->runs));
    lease->workspace.work += a->run_count + b->run_count;
    wfl_push_region(L, at, &a->frame, &lease->runs);
    wfl_end_lease(L, lease);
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
    const wf_region *a = wfl_to_object(L, 1, &wfl_region_type);
    const wf_region *b = wfl_to_object(L, 2, &wfl_region_type);
    wfl_charge(L, a && b ? a->run_count : 0);
    lua_pushboolean(L, a && b && wf_region_equal(a, b));
    return 1;
}

static wfl_string describe(const void *self) {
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

static const luaL_Reg methods[] = {{"has", region_has},
                                   {"cells", region_cells},
                                   {"at", region_at},
                                   {"components", region_components},
                                   {"spread", region_spread},
                                   {"outline", region_outline},
                                   {NULL, NULL}};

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
    static const luaL_Reg map_methods[] = {{"region", map_region},
                                           {"find", map_find},
                                           {"rectangle", map_rectangle},
                                           {"fill", map_fill},
                                           {NULL, NULL}};
    wfl_define(L, &wfl_region_type);
    wfl_forbid_indexing(L, &wfl_region_type);
    wfl_add_iterator(L, &wfl_region_type, "each", region_next);
    wfl_add_methods(L, &wfl_map_type, map_methods);
}
