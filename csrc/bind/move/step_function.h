/* Calls a mover's `step` function for the core. */
#ifndef WF_BIND_MOVE_STEP_FUNCTION_H
#define WF_BIND_MOVE_STEP_FUNCTION_H

#include "bind/map/map.h"
#include "bind/move/mover.h"
#include "core/graph/around.h"

/* Lives on the C stack of a query, and is all zeros at first. */
typedef struct wfl_step_caller {
    lua_State *L;
    wfl_mover *mover;
    wfl_map *map;
    int caller_at; /* the stack position of the C function that makes the call */
    wfl_shared_budget budget;
    bool edited; /* the map, by the function; any other abort leaves its error on the stack */
} wfl_step_caller;

/* Makes the Mover at `mover_at` current, and returns the step function for the core. It pushes
 * values, which must stay until the query has run. Give the result to the core only now: until this
 * returns, Lua may run the same kept query with another caller. */
wf_step_function wfl_ready_step_function(lua_State *L, int mover_at, wfl_mover *mover,
                                         wfl_step_caller *caller);

#endif
