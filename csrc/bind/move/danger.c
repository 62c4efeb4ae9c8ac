#include "bind/move/danger.h"

#include "bind/cell.h"
#include "bind/map.h"
#include "bind/move/attack.h"
#include "bind/move/cell_set.h"
#include "bind/move/facing.h"
#include "bind/move/open.h"
#include "bind/move/query.h"
#include "bind/move/reach.h"
#include "bind/region.h"
#include "bind/state.h"
#include "bind/store.h"
#include "core/result/danger.h"

/* The positions of the arguments of map:danger, and of the list of each unit's Region. */
enum {
    UNITS = 2,
    OPTIONS,
    REGIONS
};

/* Reads the value on top of the stack: n, or { min, max }. */
static wf_range read_range(lua_State *L, const char *place) {
    if (lua_isnil(L, -1)) {
        return (wf_range){.least = 1, .most = 1};
    }
    if (lua_type(L, -1) == LUA_TNUMBER && lua_tonumber(L, -1) >= 1) {
        return (wf_range){.least = 1, .most = lua_tonumber(L, -1)};
    }
    if (!lua_istable(L, -1) || wfl_check_list(L, -1, place) != 2) {
        wfl_expected(L, -1, place, "a number that is 1 or more, or { min, max }");
    }
    lua_rawgeti(L, -1, 1);
    lua_rawgeti(L, -2, 2);
    wf_range range = {.least = wfl_check_extent(L, -2, wfl_format("%s[1]", place).text)};
    range.most = wfl_check_extent(L, -1, wfl_format("%s[2]", place).text);
    if (range.most < range.least) {
        wfl_fail(L, "%s: max is less than min", place);
    }
    lua_pop(L, 2);
    return range;
}

/* Pushes the unit's field, and gives its place. */
static wfl_words push_field(lua_State *L, int unit, int n, const char *key) {
    lua_getfield(L, unit, key);
    return wfl_format("units[%d].%s", n, key);
}

/* Stores the Region that unit `n` can hit in the list. */
static const wf_region *add_unit(lua_State *L, const wf_map *map, int n) {
    static const char *const keys[] = {"mover",  "from",   "budget", "range",
                                       "metric", "vision", "facing", NULL};
    luaL_checkstack(L, LUA_MINSTACK, "units");
    lua_rawgeti(L, UNITS, n);
    int unit = lua_gettop(L);
    wfl_check_keys(L, unit, wfl_format("units[%d]", n).text, true, keys);
    wfl_words place = push_field(L, unit, n, "mover");
    wfl_mover *mover = wfl_check(L, -1, place.text, &wfl_mover_type);
    if (mover->core.map != map) {
        wfl_fail(L, "%s: this Mover belongs to another map", place.text);
    }
    place = push_field(L, unit, n, "from");
    wf_index from = wfl_check_inside(L, -1, place.text, &map->frame);
    place = push_field(L, unit, n, "budget");
    wf_cost budget = wfl_check_budget(L, -1, place.text);
    place = push_field(L, unit, n, "range");
    wf_range range = read_range(L, place.text);
    place = push_field(L, unit, n, "metric");
    range.metric =
        wfl_check_metric(L, -1, place.text, map->frame.grid, wf_mover_metric(&mover->core));
    lua_settop(L, unit + 1);
    if (wfl_field(L, unit, "vision")) {
        range.vision = wfl_check_range_vision(L, -1, wfl_format("units[%d].vision", n).text, map);
    }
    int facing =
        wfl_read_first_facing(L, unit, wfl_format("units[%d].facing", n).text, &mover->core);
    wfl_push_reach(L, mover, unit + 1, (wfl_move){from, budget, .facing = facing}, OPTIONS);
    luaL_checkstack(L, LUA_MINSTACK, "units");
    const wf_region *region = wfl_push_attack(L, lua_gettop(L), range);
    lua_rawseti(L, REGIONS, n);
    lua_settop(L, REGIONS);
    return region;
}

static const wf_region *region_at(lua_State *L, int list, int n) {
    lua_rawgeti(L, list, n);
    const wf_region *region = lua_touserdata(L, -1);
    lua_pop(L, 1);
    return region;
}

static int map_danger(lua_State *L) {
    const wf_map *map = wfl_self_map(L);
    lua_settop(L, OPTIONS);
    int count = (int)wfl_check_list(L, UNITS, "units");
    if (!lua_isnil(L, OPTIONS)) {
        wfl_check_keys(L, OPTIONS, "options", false, wfl_around_keys);
    }
    lua_createtable(L, count, 0);
    for (int n = 1; n <= count; n++) {
        wfl_charge(L, add_unit(L, map, n)->count);
    }
    wfl_lease *lease = wfl_borrow(L, 1);
    wf_query *scratch = wf_query_new(&lease->workspace, NULL);
    wfl_must(L, scratch ? wf_query_start_numbers(scratch, &map->frame) : WF_NO_MEMORY);
    for (int n = 1; n <= count; n++) {
        wfl_must(L, wf_danger_add(scratch, region_at(L, REGIONS, n)));
    }
    wf_danger plan;
    wfl_must(L, wf_danger_plan(scratch, &map->frame, &plan));
    wf_danger_fill(wfl_new_cell_set(L, &wfl_danger_type, &plan.set, 1), &plan, scratch);
    wf_query_end(scratch);
    wfl_give_back(L, lease);
    wfl_push_store(L, -1);
    lua_pushvalue(L, REGIONS);
    lua_setfield(L, -2, "regions");
    lua_pop(L, 1);
    return 1;
}

static int danger_count(lua_State *L) {
    const wf_danger *danger = wfl_self(L, &wfl_danger_type);
    wfl_push_integer(L, wf_danger_count(danger, wfl_check_index(L, 2, "cell", &danger->set.frame)));
    return 1;
}

static int danger_attackers(lua_State *L) {
    const wf_danger *danger = wfl_self(L, &wfl_danger_type);
    wf_index index = wfl_check_index(L, 2, "cell", &danger->set.frame);
    wfl_push_store(L, 1);
    lua_getfield(L, -1, "regions");
    int regions = lua_gettop(L);
    int count = (int)lua_rawlen(L, regions);
    int found = 0;
    wfl_charge(L, (uint64_t)count);
    lua_newtable(L);
    for (int n = 1; n <= count; n++) {
        if (wf_region_has(region_at(L, regions, n), index)) {
            lua_pushinteger(L, n);
            lua_rawseti(L, -2, ++found);
        }
    }
    return 1;
}

static int danger_region(lua_State *L) {
    const wf_danger *danger = wfl_self(L, &wfl_danger_type);
    int32_t least = lua_isnoneornil(L, 2) ? 1 : wfl_check_integer(L, 2, "least", 1, INT32_MAX);
    wfl_lease *lease = wfl_borrow(L, 1);
    wfl_must(L, wf_danger_runs(lease->workspace.allocator, danger, (uint32_t)least, &lease->runs));
    lease->workspace.work += danger->set.count;
    wfl_push_region(L, 1, &danger->set.frame, &lease->runs);
    wfl_give_back(L, lease);
    return 1;
}

static int danger_next(lua_State *L) {
    const wf_danger *danger = wfl_self(L, &wfl_danger_type);
    uint32_t position = wfl_cell_set_push_next(L, &danger->set);
    if (position == WF_NOWHERE) {
        return 0;
    }
    wfl_push_integer(L, wf_danger_counts(danger)[position]);
    return 2;
}

static wfl_words describe(const void *self) {
    return wfl_format("Danger(%u cells)", ((const wf_cell_set *)self)->count);
}

static const luaL_Reg methods[] = {{"count", danger_count},
                                   {"attackers", danger_attackers},
                                   {"region", danger_region},
                                   {NULL, NULL}};

const wfl_type wfl_danger_type = {
    .name = "Danger",
    .methods = methods,
    .describe = describe,
    .grid = wfl_cell_set_grid,
    .each_cell = wfl_cell_set_each_cell,
};

void wfl_open_danger(lua_State *L) {
    static const luaL_Reg map_methods[] = {{"danger", map_danger}, {NULL, NULL}};
    wfl_define_cell_set(L, &wfl_danger_type);
    wfl_add_iterator(L, &wfl_danger_type, "each", danger_next);
    wfl_add_methods(L, &wfl_map_type, map_methods);
}
