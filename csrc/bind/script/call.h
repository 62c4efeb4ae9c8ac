/* Calls from one side of a sandbox to a function of the other. */
#ifndef WF_BIND_SCRIPT_CALL_H
#define WF_BIND_SCRIPT_CALL_H

#include "bind/compat.h"

/* A callable: a closure over this side's ledger and the number of the other side's function.
 *
 * A call from the game has a fresh budget, unless a script is waiting for the game: then it draws
 * on that script's, or a script could renew its budget by having itself called. */
int wfl_call_across(lua_State *L);

/* Fills the slots that calls use in a new ledger. */
void wfl_open_calls(lua_State *L);

#endif
