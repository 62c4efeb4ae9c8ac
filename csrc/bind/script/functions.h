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

/* Lets go of the functions whose callables have been collected, or were never made: now and then,
 * and after a call that has `failed` for lack of memory. No message may be on its way. Allocates
 * nothing. */
void wfl_release_functions(wfl_sandbox *sandbox, bool failed);

/* Gives the script side's tables of functions the size that they need now. Lua shrinks a table only
 * when it is full, so one call with very many functions would take that memory for good. It leaves
 * the meter lenient if it raises. */
void wfl_compact_functions(lua_State *L, wfl_sandbox *sandbox);

#endif
