/* Words an error for the other side of a sandbox. Nothing here allocates or raises. */
#ifndef WF_BIND_SCRIPT_FAILURE_H
#define WF_BIND_SCRIPT_FAILURE_H

#include "bind/base.h"

/* Longer messages are cut. */
typedef struct wfl_failure {
    char text[1024];
} wfl_failure;

/* Writes "script:line: cause" for the error on top of `thread`, which ended a call to the lent
 * function with this number. `L` has the script side's handle table. */
void wfl_explain_script_error(lua_State *L, lua_State *thread, int64_t number, wfl_failure *out);

/* Writes the error on top of the stack. */
void wfl_explain_game_error(lua_State *L, wfl_failure *out);

#endif
