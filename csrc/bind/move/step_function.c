#include "bind/move/step_function.h"

#include "bind/cell.h"
#include "bind/store.h"

/* The most queries of one mover inside its own step function. Not every Lua guards the C stack. */
enum {
    MOST_DEPTH = 32
};

/* The arguments of call_step_function. All but the last stay on the query's stack. */
enum {
    FUNCTION_AT = 1,
    MAP_AT,
    STEP_AT
};

typedef struct step {
    const wf_frame *frame;
    wf_index from, to;
    wf_cost cost;
} step;

/* Runs protected. */
static int call_step_function(lua_State *L) {
    step *call = wfl_address(L, STEP_AT);
    wf_grid grid = call->frame->grid;
    wf_cell from = wf_index_cell(call->frame, call->from);
    wf_cell to = wf_index_cell(call->frame, call->to);
    lua_pushvalue(L, FUNCTION_AT);
    wfl_push_cell(L, grid, from);
    wfl_push_cell(L, grid, to);
    wfl_push_cost(L, wf_paid(call->cost));
    lua_pushvalue(L, MAP_AT);
    lua_call(L, 4, 1);
    double points = lua_type(L, -1) == LUA_TNUMBER ? lua_tonumber(L, -1) : -1;
    call->cost = wf_step_cost_from(points);
    if (call->cost == 0 && !wfl_is_false(L, -1)) {
        wfl_fail_at(L, "step",
                    "expected a cost from 0.001 to 10000, 0, or false, from %s to %s, got %s",
                    wfl_describe_cell(grid, from).text, wfl_describe_cell(grid, to).text,
                    wfl_describe(L, -1).text);
    }
    return 0;
}

/* No error unwinds the core: it is told to stop, and the error is raised again afterwards. */
static wf_status price_step(void *context, wf_index from, wf_index to, wf_cost *cost) {
    wfl_query *query = context;
    lua_State *L = query->L;
    const wf_map *map = query->mover->core.map;
    uint64_t edits = map->edits;
    step call = {&map->frame, from, to, *cost};
    lua_pushvalue(L, query->caller_at);
    lua_pushvalue(L, query->caller_at + FUNCTION_AT);
    lua_pushvalue(L, query->caller_at + MAP_AT);
    lua_pushlightuserdata(L, &call);
    query->mover->depth++;
    query->map->steps_running++;
    bool failed = wfl_call_on_budget(L, &query->budget, STEP_AT, 0) != 0;
    query->map->steps_running--;
    query->mover->depth--;
    /* The count guards this handle only, and a script's state has handles of its own. */
    query->edited = !failed && map->edits != edits;
    *cost = call.cost;
    return failed || query->edited ? WF_ABORTED : WF_OK;
}

void wfl_ready_step_function(wfl_query *query) {
    lua_State *L = query->L;
    if (query->mover->depth >= MOST_DEPTH) {
        wfl_fail(L, "step: queries are nested too deeply (the limit is %d)", MOST_DEPTH);
    }
    luaL_checkstack(L, LUA_MINSTACK, "step");
    lua_pushcfunction(L, call_step_function);
    query->caller_at = lua_gettop(L);
    wfl_push_store(L, query->mover_at);
    lua_getfield(L, -1, "step");
    lua_remove(L, -2);
    wfl_push_owner(L, query->mover_at);
    query->map = wfl_check(L, -1, "map", &wfl_map_type);
    if (!query->budget.state) {
        query->budget = wfl_new_shared_budget(L);
    }
    /* Until this is done, Lua may run a kept query again and leave it a context that has ended. */
    wfl_update_mover(L, query->mover_at, query->mover);
    query->core->around.function = (wf_step_function){price_step, query};
}
