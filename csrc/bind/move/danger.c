#include "bind/move/danger.h"

#include "bind/map/region.h"
#include "bind/move/cell_set.h"
#include "bind/parts.h"
#include "core/result/danger.h"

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
        lua_rawgeti(L, regions, n);
        bool hits = wf_region_has(wfl_contents(L, -1), index);
        lua_pop(L, 1);
        if (hits) {
            lua_pushinteger(L, n);
            lua_rawseti(L, -2, ++found);
        }
    }
    return 1;
}

static int danger_region(lua_State *L) {
    const wf_danger *danger = wfl_self(L, &wfl_danger_type);
    int32_t least = lua_isnoneornil(L, 2) ? 1 : wfl_check_integer(L, 2, "least", 1, INT32_MAX);
    wfl_lease *lease = wfl_begin_lease(L, 1);
    wfl_must(L, wf_danger_runs(lease->workspace.allocator, danger, (uint32_t)least, &lease->runs));
    lease->workspace.work += danger->set.count;
    return wfl_return_runs(L, &danger->set.frame, lease);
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

static wfl_string describe(const void *self) {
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
    wfl_define_cell_set(L, &wfl_danger_type);
    wfl_add_iterator(L, &wfl_danger_type, "each", danger_next);
}
