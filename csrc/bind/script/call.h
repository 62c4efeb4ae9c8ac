/* Calls from one side of a sandbox to a function of the other. */
#ifndef WF_BIND_SCRIPT_CALL_H
#define WF_BIND_SCRIPT_CALL_H

#include "bind/script/sandbox.h"

typedef struct wfl_callable {
    wfl_sandbox *sandbox;
    wfl_side caller;
    int64_t number; /* of the other side's function */
} wfl_callable;

/* Pushes a function that calls across. It needs the handle table.
 *
 * A call from the game has a fresh budget, unless a script is waiting for the game: then it draws
 * on that script's, or a script could renew its budget by having itself called. The
 * callbacks of a query share one too: see wfl_shared_budget. */
void wfl_push_callable(lua_State *L, wfl_callable callable);

/* What the function at `at` calls, or NULL if it is not one of those. */
const wfl_callable *wfl_to_callable(lua_State *L, int at);

/* Fills the slots that calls use in a new handle table. */
void wfl_open_calls(lua_State *L);

#endif
