#include "bind/move/step_function.h"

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
    call->cost = wf_step_cost_from(wfl_to_number(L, -1));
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
    wfl_step_caller *caller = context;
    lua_State *L = caller->L;
    const wf_map *map = caller->mover->core.map;
    uint64_t edits = map->edits;
    step call = {&map->frame, from, to, *cost};
    lua_pushvalue(L, caller->caller_at);
    lua_pushvalue(L, caller->caller_at + FUNCTION_AT);
    lua_pushvalue(L, caller->caller_at + MAP_AT);
    lua_pushlightuserdata(L, &call);
    caller->mover->depth++;
    caller->map->steps_running++;
    bool failed = wfl_call_on_budget(L, &caller->budget, STEP_AT, 0) != 0;
    caller->map->steps_running--;
    caller->mover->depth--;
    /* `steps_running` guards only this handle, and a script may edit the map through another. */
    caller->edited = !failed && map->edits != edits;
    *cost = call.cost;
    return failed || caller->edited ? WF_ABORTED : WF_OK;
}

wf_step_function wfl_ready_step_function(lua_State *L, int mover_at, wfl_mover *mover,
                                         wfl_step_caller *caller) {
    caller->L = L;
    caller->mover = mover;
    if (mover->depth >= MOST_DEPTH) {
        wfl_fail(L, "step: queries are nested too deeply (the limit is %d)", MOST_DEPTH);
    }
    luaL_checkstack(L, LUA_MINSTACK, "step");
    lua_pushcfunction(L, call_step_function);
    caller->caller_at = lua_gettop(L);
    wfl_push_store(L, mover_at);
    lua_getfield(L, -1, "step");
    lua_remove(L, -2);
    wfl_push_owner(L, mover_at);
    caller->map = wfl_check(L, -1, "map", &wfl_map_type);
    if (!caller->budget.state) {
        caller->budget = wfl_new_shared_budget(L);
    }
    wfl_update_mover(L, mover_at, mover);
    return (wf_step_function){price_step, caller};
}
