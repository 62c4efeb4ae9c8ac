/* Lends functions to the other side of a sandbox, by number. All of these need the handle table. */
#ifndef WF_BIND_SCRIPT_FUNCTIONS_H
#define WF_BIND_SCRIPT_FUNCTIONS_H

#include "bind/script/sandbox.h"

/* A *callable* is a C closure that stands for a function of the other side. */
typedef struct wfl_callable {
    wfl_sandbox *sandbox;
    wfl_side caller;
    int64_t number; /* of the other side's function */
} wfl_callable;

/* The upvalues of a callable. */
enum {
    WFL_HANDLES_UPVALUE = 1,
    WFL_CALLABLE_UPVALUE,
    WFL_LIVING_UPVALUE
};

/* The number of the function at the absolute position `at`, which is kept until a sweep. */
int64_t wfl_lend_function(lua_State *L, wfl_sandbox *sandbox, int at);

/* Pushes one of this side's functions, or nil if it has been swept. Allocates nothing. */
void wfl_push_lent_function(lua_State *L, int64_t number);

/* Pushes the callable for one of the other side's functions: the same one while it is in use. */
void wfl_push_borrowed_function(lua_State *L, wfl_callable callable);

/* What the function at `at` calls, or NULL if it is no callable of any sandbox. */
const wfl_callable *wfl_to_callable(lua_State *L, const wfl_sandbox *sandbox, int at);

/* Pushes a weak table of sandboxes by address. One that is missing is about to be finalized, even
 * if another finalizer has brought it back. */
void wfl_push_living_sandboxes(lua_State *L);

/* Releases the functions whose callables have been collected, or were never made. It sweeps only
 * now and then, and after a call that has `failed` for lack of memory. Call it when no message is
 * pending. It allocates nothing. */
void wfl_release_functions(wfl_sandbox *sandbox, bool failed);

/* Gives the script side's tables of functions the size that they need now. Lua shrinks a table only
 * when it is full, so one call with very many functions would take that memory for good. It leaves
 * the meter unlimited if it raises. */
void wfl_compact_functions(lua_State *L, wfl_sandbox *sandbox);

#endif
