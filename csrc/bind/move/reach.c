#include "bind/move/reach.h"

#include "bind/grid/cell.h"
#include "bind/map/map.h"
#include "bind/map/region.h"
#include "bind/move/cell_set.h"
#include "bind/move/path.h"
#include "bind/move/query.h"
#include "bind/parts.h"
#include "core/result/reach_ties.h"

/* For one turn with no facing, where a cell has one cost. */
static wf_reach *push_by_cells(lua_State *L, wfl_query *query, wfl_move move, wf_cost per_turn) {
    wf_dijkstra *dijkstra = NULL;
    wfl_query_check(query,
                    wf_dijkstra_reach(query->core, move.from, move.budget, per_turn, &dijkstra));
    wfl_query_check(query, wf_around_mark_no_stop(&query->core->around, &query->core->words));
    wf_reach plan = wf_reach_plan(dijkstra);
    wfl_query_check(query, wf_reach_plan_ties(dijkstra, move.ties, &plan));
    wf_reach *reach = wfl_new_cell_set(L, &wfl_reach_type, &plan.set, query->mover_at);
    wf_reach_fill(reach, &plan, dijkstra);
    wf_reach_fill_ties(reach, dijkstra);
    wf_dijkstra_end(dijkstra);
    return reach;
}

/* For several turns or facings, where a cell has a cost for each. */
static wf_reach *push_by_states(lua_State *L, wfl_query *query, wfl_move move, wf_cost per_turn) {
    wf_states *states = NULL;
    wf_index from = wf_node_of(&query->mover->core, move.from, move.facing);
    wfl_query_check(query, wf_dijkstra_states(query->core, from, move.budget, per_turn,
                                              1 + move.later_turns, &states));
    wfl_query_check(query, wf_around_mark_no_stop(&query->core->around, &query->core->words));
    wf_reach plan = wf_reach_plan_states(states);
    wf_reach *reach = wfl_new_cell_set(L, &wfl_reach_type, &plan.set, query->mover_at);
    wf_reach_fill_states(reach, &plan, states);
    wf_states_end(states);
    return reach;
}

const wf_reach *wfl_push_reach(lua_State *L, wfl_mover *mover, int mover_at, wfl_move move,
                               int options) {
    static const char *const keys[] = {WFL_AROUND_KEYS, "per_turn", "ties",
                                       "facing",        "turns",    NULL};
    wfl_query query;
    wfl_query_open(L, &query, mover, mover_at, options, keys);
    wf_cost per_turn = wfl_read_budget(L, options, "per_turn", move.budget);
    wfl_query_ready(&query);
    wf_reach *reach = NULL;
    if (move.from != WF_NOWHERE) {
        reach = move.later_turns > 0 || mover->core.facing_bits > 0
                    ? push_by_states(L, &query, move, per_turn)
                    : push_by_cells(L, &query, move, per_turn);
    }
    wfl_query_close(&query);
    return reach;
}

static int mover_reach(lua_State *L) {
    wfl_mover *mover = wfl_self(L, &wfl_mover_type);
    wfl_move move = {.from = wfl_check_index(L, 2, "from", &mover->core.map->frame)};
    move.budget = wfl_check_budget(L, 3, "budget");
    lua_settop(L, 4);
    move.ties = wfl_read_ties(L, 4, &mover->core.rules);
    move.facing = wfl_read_first_facing(L, 4, "facing", &mover->core);
    move.later_turns = wfl_read_turns(L, 4, 1) - 1;
    return wfl_push_reach(L, mover, 1, move, 4) ? 1 : wfl_return_reason(L, "off map");
}

/* What a method asks about: the cell at 2 and, if the reach has facings, the facing at 3. */
typedef struct target {
    const wf_reach *reach;
    int facing;
    wf_reach_end end;
} target;

static int check_facing(lua_State *L, const wf_reach *reach) {
    return reach->facing_bits > 0
               ? wfl_check_facing(L, 3, "facing", reach->set.frame.grid, reach->facing_count)
               : -1;
}

static target check_target(lua_State *L) {
    const wf_reach *reach = wfl_self(L, &wfl_reach_type);
    uint32_t position = wfl_cell_set_position(L, &reach->set);
    int facing = check_facing(L, reach);
    return (target){reach, facing,
                    position == WF_NOWHERE ? (wf_reach_end){0}
                                           : wf_reach_end_at(reach, position, facing)};
}

static int return_points(lua_State *L, bool is_in_reach, wf_cost points) {
    if (is_in_reach) {
        wfl_push_cost(L, points);
    } else {
        lua_pushnil(L);
    }
    return 1;
}

static int reach_cost(lua_State *L) {
    wf_reach_end end = check_target(L).end;
    return return_points(L, end.turn > 0, end.cost);
}

static int reach_left(lua_State *L) {
    wf_reach_end end = check_target(L).end;
    return return_points(L, end.turn > 0, end.left);
}

static int reach_turn(lua_State *L) {
    wf_reach_end end = check_target(L).end;
    if (end.turn > 0) {
        wfl_push_integer(L, end.turn);
    } else {
        lua_pushnil(L);
    }
    return 1;
}

/* The target's position, or WF_NOWHERE if it is out of reach. Without a facing it reads no cost. */
static uint32_t find_target(lua_State *L, const wf_reach *reach) {
    uint32_t position = wfl_cell_set_position(L, &reach->set);
    int facing = check_facing(L, reach);
    bool needs_facing = position != WF_NOWHERE && facing >= 0;
    return needs_facing && wf_reach_end_at(reach, position, facing).turn == 0 ? WF_NOWHERE
                                                                              : position;
}

static int reach_has(lua_State *L) {
    lua_pushboolean(L, find_target(L, wfl_self(L, &wfl_reach_type)) != WF_NOWHERE);
    return 1;
}

static int reach_can_stop(lua_State *L) {
    const wf_reach *reach = wfl_self(L, &wfl_reach_type);
    uint32_t position = find_target(L, reach);
    lua_pushboolean(L, position != WF_NOWHERE && wf_reach_can_stop(reach, position));
    return 1;
}

static int reach_path(lua_State *L) {
    target self = check_target(L);
    if (self.end.turn == 0) {
        lua_pushnil(L);
        return 1;
    }
    if (self.reach->ties == WF_TIES_BENDS) {
        wfl_charge(L, self.reach->set.count / 4);
    }
    const wf_frame *frame = &self.reach->set.frame;
    wf_index to = wfl_check_index(L, 2, "cell", frame);
    wfl_lease *lease = wfl_begin_lease(L, 1);
    wf_query *scratch = wfl_must_allocate(L, wf_query_new(&lease->workspace, NULL));
    wfl_must(L, wf_reach_tied_route(lease->workspace.allocator, self.reach, to, self.facing,
                                    &scratch->route));
    wfl_push_path(L, 1, frame, &scratch->route);
    lease->workspace.work += scratch->route.cells.count;
    wfl_end_lease(L, lease);
    return 1;
}

const wf_region *wfl_push_stops(lua_State *L, int at, bool covered) {
    const wf_reach *reach = lua_touserdata(L, at);
    wfl_charge(L, reach->set.count * (covered ? reach->footprint_count : 1));
    wfl_lease *lease = wfl_begin_lease(L, at);
    wfl_must(L, wf_reach_stops(lease->workspace.allocator, reach, covered, &lease->runs));
    const wf_region *stops = wfl_push_region(L, at, &reach->set.frame, &lease->runs);
    wfl_end_lease(L, lease);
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

static wfl_string describe(const void *self) {
    return wfl_format("Reach(%u cells)", ((const wf_cell_set *)self)->count);
}

static const luaL_Reg methods[] = {
    {"cost", reach_cost}, {"left", reach_left},
    {"turn", reach_turn}, {"can_stop", reach_can_stop},
    {"path", reach_path}, {"stops", reach_stops},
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
    static const luaL_Reg overrides[] = {{"has", reach_has}, {NULL, NULL}};
    wfl_define_cell_set(L, &wfl_reach_type);
    wfl_add_methods(L, &wfl_reach_type, overrides);
    wfl_add_iterator(L, &wfl_reach_type, "each", reach_next);
    wfl_add_methods(L, &wfl_mover_type, mover_methods);
}
