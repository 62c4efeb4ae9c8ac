/* region:spread and region:outline. */
#include "bind/cell.h"
#include "bind/geometry/open.h"
#include "bind/indexing.h"
#include "bind/map.h"
#include "bind/region.h"
#include "bind/state.h"
#include "core/base/bits.h"
#include "core/map/outline.h"
#include "core/map/spread.h"

static int region_spread(lua_State *L) {
    const wf_region *region = wfl_self(L, &wfl_region_type);
    wf_grid grid = region->frame.grid;
    wf_spread spread = {.map = wfl_map_of(L, 1)};
    spread.least = wfl_check_extent(L, 2, "min");
    if (lua_isnoneornil(L, 3)) {
        wfl_fail(L, "max: spread needs both min and max: spread(1, n) is up to n away, and "
                    "spread(n, n) exactly n");
    }
    spread.most = wfl_check_extent(L, 3, "max");
    spread.metric = wfl_check_metric(L, 4, "metric", grid, wf_default_metric(grid));
    if (spread.most < spread.least) {
        wfl_expected(L, 3, "max", wfl_format("at least min (%.14g)", spread.least).text);
    }
    wfl_lease *lease = wfl_borrow(L, 1);
    wfl_must(L, wf_spread_start(&spread, &lease->workspace, region));
    while (!wf_spread_done(&spread)) {
        wfl_charge_so_far(L, &lease->workspace);
        wfl_must(L, wf_spread_step(&spread, &lease->runs));
    }
    wfl_push_region(L, 1, &region->frame, &lease->runs);
    wfl_give_back(L, lease);
    return 1;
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
    wf_cell outside = wf_cell_add(inside, wf_direction_vector(frame->grid, direction));
    wf_index beyond = wf_cell_index(frame, outside);
    lua_createtable(L, 2, 0);
    wfl_push_cell(L, frame->grid, inside);
    lua_rawseti(L, -2, 1);
    wfl_push_cell(L, frame->grid, beyond == WF_NOWHERE ? outside : wf_index_cell(frame, beyond));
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

void wfl_open_regions(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"spread", region_spread}, {"outline", region_outline}, {NULL, NULL}};
    wfl_add_methods(L, &wfl_region_type, methods);
    wfl_forbid_indexing(L, &wfl_region_type);
}
