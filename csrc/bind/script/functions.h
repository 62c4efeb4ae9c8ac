/* Lends functions to the other side of a sandbox, by number. All of these need the handle table. */
#ifndef WF_BIND_SCRIPT_FUNCTIONS_H
#define WF_BIND_SCRIPT_FUNCTIONS_H

#include "bind/script/call.h"

/* The number of the function at the absolute position `at`, which is kept until a sweep. */
int64_t wfl_lend_function(lua_State *L, wfl_sandbox *sandbox, int at);

/* Pushes one of this side's functions, or nil if it has been swept. Allocates nothing. */
void wfl_push_lent_function(lua_State *L, int64_t number);

/* Pushes the callable for one of the other side's functions: the same one while it is in use. */
void wfl_push_borrowed_function(lua_State *L, wfl_callable callable);

/* Now and then, lets go of the functions whose callables have been collected. No message may be on
 * its way. Allocates nothing. */
void wfl_release_functions(wfl_sandbox *sandbox);

#endif
