/* What every query of a Mover does: read the options, give the core its step function, and word
 * the failures. The order is open, read other arguments, ready, run, check, push, close. */
#ifndef WF_BIND_MOVE_QUERY_H
#define WF_BIND_MOVE_QUERY_H

#include "bind/map/workspace.h"
#include "bind/move/options.h"
#include "bind/move/step_function.h"

/* Lives on the C stack of a binding. */
typedef struct wfl_query {
    lua_State *L;
    wfl_mover *mover;
    int mover_at;
    wf_query *core;
    wfl_lease *lease; /* NULL if the query has a workspace of its own */
    wfl_step_caller step;
} wfl_query;

/* Starts a query of the Mover at `mover_at` on the map's workspace. Pushes two values, which must
 * stay on the stack. */
void wfl_query_open(lua_State *L, wfl_query *query, wfl_mover *mover, int mover_at, int options,
                    const char *const keys[]);

/* Starts a query that the object at `object` keeps between calls, on a workspace of its own, which
 * is all zeros. The object's store then holds the Mover at 1. */
wf_query *wfl_query_keep(lua_State *L, int object, wf_workspace *workspace);

/* Opens and readies a kept query for one more run. It pushes values, which must stay. */
void wfl_query_resume(lua_State *L, wfl_query *query, int object, wf_query *core);

/* The last call of Lua before the core runs. It may push values, which must stay. */
void wfl_query_ready(wfl_query *query);

/* Raises unless the status is WF_OK. */
void wfl_query_check(wfl_query *query, wf_status status);

void wfl_query_close(wfl_query *query);

#endif
