/* Lends a map's workspace to one query at a time.
 *
 * Any Lua call can raise, or run a callback or finalizer that starts another query. So a lease is
 * a userdata on the borrower's stack: a query that finds the workspace lent out gets a new one,
 * and after an error the collector frees it. */
#ifndef WF_BIND_WORKSPACE_H
#define WF_BIND_WORKSPACE_H

#include "bind/compat.h"
#include "core/base/workspace.h"
#include "core/map/region.h"

typedef struct wfl_lease {
    wf_workspace workspace;
    wf_indices cells; /* empty at first, for arguments */
    wf_runs runs;     /* empty at first, for results */
    WF_VECTOR(double) numbers;
    bool lent;
} wfl_lease;

/* Pushes a lease on the workspace of the Map at `object`, or of the Map that it is tied to. */
wfl_lease *wfl_borrow(lua_State *L, int object);

/* Room for `count` numbers, until the lease ends. */
double *wfl_lease_numbers(lua_State *L, wfl_lease *lease, size_t count);

/* Charges for the work so far once it is much, so that a script's limits can stop a long loop. */
void wfl_charge_so_far(lua_State *L, wf_workspace *workspace);

/* Ends the lease and charges for its work. Call it once the result is pushed. */
void wfl_give_back(lua_State *L, wfl_lease *lease);

#endif
