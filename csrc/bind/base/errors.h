/* Raising errors. Each reads "place: cause", where the place is an argument's name or a key's path,
 * such as `budget` or `steps[2].cost`. */
#ifndef WF_BIND_BASE_ERRORS_H
#define WF_BIND_BASE_ERRORS_H

#include "bind/base/state.h"

/* Raises an error at the caller's line. The format is printf's. */
WFL_PRINTF(2, 3) _Noreturn void wfl_fail(lua_State *L, const char *format, ...);

/* Raises `place: cause`, and keeps the parts for the linter. Readers of rules must use these. */
_Noreturn void wfl_raise(lua_State *L, const wfl_argument_error *error);
WFL_PRINTF(3, 4)
_Noreturn void wfl_fail_at(lua_State *L, const char *place, const char *format, ...);

/* Raises `place: expected WHAT, got VALUE`. */
_Noreturn void wfl_expected(lua_State *L, int at, const char *place, const char *what);

/* Raises unless the status is WF_OK. Callers word the failures that users can cause. */
void wfl_must(lua_State *L, wf_status status);

/* Raises "not enough memory" for NULL, and else returns the block. */
void *wfl_must_allocate(lua_State *L, void *block);

#endif
