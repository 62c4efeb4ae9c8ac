/* A query that an object keeps between calls, on a workspace of its own. */
#ifndef WF_BIND_MOVE_KEPT_QUERY_H
#define WF_BIND_MOVE_KEPT_QUERY_H

#include "bind/move/query.h"

/* Starts the query of the tied object at `object`, whose store then holds the Mover at 1. The
 * workspace is all zeros. */
wf_query *wfl_query_keep(lua_State *L, int object, wf_workspace *workspace);

/* Readies it for the core, as wfl_query_ready does. It pushes values, which must stay. */
void wfl_query_resume(lua_State *L, wfl_query *query, int object, wf_query *core);

/* Settles at once in a rule script, which could catch an error and repeat the work unpaid. A script
 * has no finalizers, so nothing changes meanwhile. */
void wfl_query_settle_in_script(lua_State *L, wf_workspace *workspace);

#endif
