#include "bind/move/query.h"

void wfl_query_open(lua_State *L, wfl_query *query, wfl_mover *mover, int mover_at, int options,
                    const char *const keys[]) {
    *query = (wfl_query){.L = L, .mover = mover, .mover_at = mover_at};
    query->lease = wfl_begin_living_lease(L, mover_at);
    query->core = wfl_must_allocate(L, wf_query_new(&query->lease->workspace, &mover->core));
    wfl_read_around(L, options, keys, query->core);
}

wf_query *wfl_query_keep(lua_State *L, int object, wf_workspace *workspace) {
    wfl_mover *mover = wfl_self(L, &wfl_mover_type);
    wfl_init_workspace(L, workspace);
    wf_query *query = wfl_must_allocate(L, wf_query_new(workspace, &mover->core));
    wfl_push_store(L, object);
    lua_pushvalue(L, 1);
    lua_setfield(L, -2, "mover");
    lua_pop(L, 1);
    return query;
}

void wfl_query_resume(lua_State *L, wfl_query *query, int object, wf_query *core) {
    luaL_checkstack(L, LUA_MINSTACK, "query");
    wfl_push_store(L, object);
    lua_getfield(L, -1, "mover");
    *query = (wfl_query){.L = L, .mover_at = lua_gettop(L), .core = core};
    query->mover = wfl_check(L, -1, "self", &wfl_mover_type);
    wfl_query_ready(query);
}

void wfl_query_ready(wfl_query *query) {
    if (query->mover->core.rules.has_step_function) {
        query->core->around.function =
            wfl_ready_step_function(query->L, query->mover_at, query->mover, &query->step);
    } else {
        wfl_update_mover(query->L, query->mover_at, query->mover);
    }
    wf_workspace *workspace = query->core->workspace;
    workspace->work_limit = workspace->memory_capped ? wfl_state_of(query->L)->credit(query->L) : 0;
}

_Noreturn static void fail_refused(lua_State *L, const wf_frame *frame, wf_refusal refusal) {
    wfl_string from = wfl_describe_cell(frame->grid, wf_index_cell(frame, refusal.from));
    wfl_string to = wfl_describe_cell(frame->grid, wf_index_cell(frame, refusal.to));
    wfl_string points = wfl_format_number(refusal.points);
    if (refusal.by == WF_EXTRA_COST && refusal.points < 0) {
        wfl_fail(L, "extra_cost: expected 0 or more on %s, got %s", to.text, points.text);
    }
    static const char *const keys[] = {"climb.cost", "extra_cost", "zoc_cost", "pivot"};
    wfl_string place = refusal.rule ? wfl_format("steps[%u].add", refusal.rule)
                                    : wfl_format("%s", keys[refusal.by]);
    wfl_fail(L, "%s: the step from %s to %s would cost %s, which is not from 0.001 to 10000",
             place.text, from.text, to.text, points.text);
}

void wfl_query_check(wfl_query *query, wf_status status) {
    lua_State *L = query->L;
    if (status == WF_OK) {
        return;
    }
    wf_refusal refusal = query->core->around.refusal;
    if (query->lease) {
        wfl_query_close(query);
    } else {
        wfl_charge_work_in_script(L, query->core->workspace);
    }
    if (status == WF_INVALID) {
        fail_refused(L, &query->mover->core.map->frame, refusal);
    }
    if (status == WF_TOO_LARGE) {
        wfl_fail(L, "a route is too dear to count in moves (the limit is about 2e10 points, or "
                    "300000 and 65534 free steps)");
    }
    if (status == WF_ABORTED && query->step.edited) {
        wfl_fail(L, "step: the map was edited in the middle of a query");
    }
    if (status == WF_ABORTED) {
        lua_error(L);
    }
    wfl_must(L, status);
}

void wfl_query_close(wfl_query *query) {
    wf_query_end(query->core);
    wfl_end_lease(query->L, query->lease);
}
