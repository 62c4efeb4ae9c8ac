/* Calls from one side of a sandbox to a function of the other. */
#ifndef WF_BIND_SCRIPT_CALL_H
#define WF_BIND_SCRIPT_CALL_H

#include "bind/script/sandbox.h"

/* The code of a callable.
 *
 * A call from the game has a fresh budget, unless a script is waiting for the game: then it draws
 * on that script's, or a script could renew its budget by having itself called. The
 * callbacks of a query share one too: see wfl_shared_budget. */
int wfl_call_across(lua_State *L);

/* Fills the slots that calls use in a new handle table. */
void wfl_add_call_stages(lua_State *L);

#endif
