#include "bind/move/kept_query.h"

#include "bind/store.h"

wf_query *wfl_query_keep(lua_State *L, int object, wf_workspace *workspace) {
    wfl_mover *mover = wfl_self(L, &wfl_mover_type);
    workspace->allocator = wfl_allocator(L);
    workspace->frugal = wfl_state_of(L)->charge != NULL;
    wf_query *query = wf_query_new(workspace, &mover->core);
    wfl_must(L, query ? WF_OK : WF_NO_MEMORY);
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

void wfl_query_settle_in_script(lua_State *L, wf_workspace *workspace) {
    if (workspace->frugal) {
        wfl_query_settle(L, workspace);
    }
}
