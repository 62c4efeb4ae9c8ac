/* Leases a map's workspace to one query at a time.
 *
 * Any Lua call can raise, or run a callback or finalizer that starts another query. So a lease is
 * a userdata on the query's stack: a query that finds the workspace in use gets a new one,
 * and after an error the collector frees it. */
#ifndef WF_BIND_MAP_WORKSPACE_H
#define WF_BIND_MAP_WORKSPACE_H

#include "bind/base.h"
#include "core/base/workspace.h"
#include "core/map/region.h"

typedef struct wfl_lease {
    wf_workspace workspace;
    wf_indices cells; /* empty at first, for arguments */
    wf_runs runs;     /* empty at first, for results */
    WF_VECTOR(double) numbers;
    wfl_state *state; /* NULL once it is finalized */
    bool in_use;
} wfl_lease;

/* Readies a workspace that is all zeros. It is `memory_capped` in a rule script, and only there. */
void wfl_init_workspace(lua_State *L, wf_workspace *workspace);

/* Pushes a lease on the workspace of the Map at `object`, or of the Map that it belongs to. */
wfl_lease *wfl_begin_lease(lua_State *L, int object);

/* The same for a checked object that has `finalize`, and so holds the core's map itself. */
wfl_lease *wfl_begin_living_lease(lua_State *L, int object);

/* Room for `count` numbers, until the lease ends. */
double *wfl_lease_numbers(lua_State *L, wfl_lease *lease, size_t count);

/* Charges for the workspace's work so far, and clears the count. It may run finalizers. */
void wfl_charge_work(lua_State *L, wf_workspace *workspace);

/* The same, but only in a rule script, which has no finalizers. Call it before raising, or a script
 * could catch the error and repeat the work for nothing. */
void wfl_charge_work_in_script(lua_State *L, wf_workspace *workspace);

/* Like wfl_charge_work once there is much work, so that a script's limits can stop a long loop. */
void wfl_charge_so_far(lua_State *L, wf_workspace *workspace);

/* Ends the lease and charges for its work. Call it once the result is pushed. */
void wfl_end_lease(lua_State *L, wfl_lease *lease);

#endif
