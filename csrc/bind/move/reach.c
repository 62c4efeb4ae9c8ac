#include "bind/move/reach.h"

#include "bind/cell.h"
#include "bind/map.h"
#include "bind/move/attack.h"
#include "bind/move/cell_set.h"
#include "bind/move/open.h"
#include "bind/move/query.h"
#include "bind/region.h"
#include "bind/state.h"
#include "bind/store.h"
#include "core/result/reach_ties.h"

const char *const wfl_move_keys[] = {WFL_AROUND_KEYS, "per_turn", "ties", NULL};

wf_turn wfl_read_turn(lua_State *L, int options, const wfl_mover *mover, wf_cost budget) {
    return wf_turn_of(&mover->core.rules, budget, wfl_read_budget(L, options, "per_turn", budget));
}

const wf_reach *wfl_push_reach(lua_State *L, wfl_mover *mover, int mover_at, wf_index from,
                               wf_cost budget, int options, wf_tie_rule ties) {
    wfl_query query;
    wfl_query_open(L, &query, mover, mover_at, options, wfl_move_keys);
    wf_turn turn = wfl_read_turn(L, options, mover, budget);
    wfl_query_ready(&query);
    wf_reach *reach = NULL;
    if (from != WF_NOWHERE) {
        wf_flood *flood = NULL;
        wfl_query_check(&query, wf_flood_reach(query.core, from, &turn, &flood));
        wfl_query_check(&query, wf_around_mark_no_stop(&query.core->around, &query.core->words));
        wf_reach plan = wf_reach_plan(flood, &turn);
        wfl_query_check(&query, wf_reach_plan_ties(flood, ties, &plan));
        reach = wfl_new_cell_set(L, &wfl_reach_type, &plan.set, mover_at);
        wf_reach_fill(reach, &plan, flood);
        wf_reach_fill_ties(reach, flood);
        wf_flood_end(flood);
    }
    wfl_query_close(&query);
    return reach;
}

static int mover_reach(lua_State *L) {
    wfl_mover *mover = wfl_self(L, &wfl_mover_type);
    wf_index from = wfl_check_index(L, 2, "from", &mover->core.map->frame);
    wf_cost budget = wfl_check_budget(L, 3, "budget");
    lua_settop(L, 4);
    wf_tie_rule ties = wfl_read_ties(L, 4, &mover->core.rules);
    return wfl_push_reach(L, mover, 1, from, budget, 4, ties) ? 1 : wfl_no(L, "off map");
}

static int return_points(lua_State *L, wf_cost (*points)(const wf_reach *, uint32_t)) {
    const wf_reach *reach = wfl_self(L, &wfl_reach_type);
    uint32_t position = wfl_cell_set_position(L, &reach->set);
    if (position != WF_NOWHERE) {
        wfl_push_cost(L, points(reach, position));
    } else {
        lua_pushnil(L);
    }
    return 1;
}

static int reach_cost(lua_State *L) {
    return return_points(L, wf_reach_cost);
}

static int reach_left(lua_State *L) {
    return return_points(L, wf_reach_left);
}

static int reach_can_stop(lua_State *L) {
    const wf_reach *reach = wfl_self(L, &wfl_reach_type);
    uint32_t position = wfl_cell_set_position(L, &reach->set);
    lua_pushboolean(L, position != WF_NOWHERE && wf_reach_can_stop(reach, position));
    return 1;
}

static wf_status write_route(wf_allocator *allocator, const void *reach, wf_index to,
                             wf_route *out) {
    return wf_reach_tied_route(allocator, reach, to, out);
}

static int reach_path(lua_State *L) {
    const wf_reach *reach = wfl_self(L, &wfl_reach_type);
    if (reach->ties == WF_TIES_BENDS) {
        wfl_charge(L, reach->set.count / 4);
    }
    return wfl_return_member_path(L, &reach->set, write_route);
}

const wf_region *wfl_push_stops(lua_State *L, int at, bool covered) {
    const wf_reach *reach = lua_touserdata(L, at);
    wfl_charge(L, reach->set.count * (covered ? reach->footprint_count : 1));
    wfl_lease *lease = wfl_borrow(L, at);
    wfl_must(L, wf_reach_stops(lease->workspace.allocator, reach, covered, &lease->runs));
    const wf_region *stops = wfl_push_region(L, at, &reach->set.frame, &lease->runs);
    wfl_give_back(L, lease);
    lua_remove(L, -2);
    return stops;
}

static int reach_stops(lua_State *L) {
    wfl_self(L, &wfl_reach_type);
    lua_settop(L, 1);
    wfl_push_store(L, 1);
    if (!wfl_field(L, 2, "stops")) {
        wfl_push_stops(L, 1, false);
        lua_pushvalue(L, -1);
        lua_setfield(L, 2, "stops");
    }
    return 1;
}

static int reach_next(lua_State *L) {
    const wf_reach *reach = wfl_self(L, &wfl_reach_type);
    uint32_t position = wfl_cell_set_push_next(L, &reach->set);
    if (position == WF_NOWHERE) {
        return 0;
    }
    wfl_push_cost(L, wf_reach_cost(reach, position));
    return 2;
}

static wfl_words describe(const void *self) {
    return wfl_format("Reach(%u cells)", ((const wf_cell_set *)self)->count);
}

static const luaL_Reg methods[] = {
    {"cost", reach_cost},
    {"left", reach_left},
    {"can_stop", reach_can_stop},
    {"path", reach_path},
    {"stops", reach_stops},
    {"attack", wfl_reach_attack},
    {"attack_from", wfl_reach_attack_from},
    {NULL, NULL},
};

const wfl_type wfl_reach_type = {
    .name = "Reach",
    .methods = methods,
    .describe = describe,
    .grid = wfl_cell_set_grid,
    .each_cell = wfl_cell_set_each_cell,
};

void wfl_open_reach(lua_State *L) {
    static const luaL_Reg mover_methods[] = {{"reach", mover_reach}, {NULL, NULL}};
    wfl_define_cell_set(L, &wfl_reach_type);
    wfl_add_iterator(L, &wfl_reach_type, "each", reach_next);
    wfl_add_methods(L, &wfl_mover_type, mover_methods);
}
