/* Advice for the errors of scripts that reach for what plain Lua has and a sandbox has not. */
#ifndef WF_BIND_SCRIPT_HINTS_H
#define WF_BIND_SCRIPT_HINTS_H

/* What to write after this cause of an error. Mostly "". */
const char *wfl_script_hint(const char *cause);

#endif
