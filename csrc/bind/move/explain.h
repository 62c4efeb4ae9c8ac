/* Puts a judged step into the words of the rules. */
#ifndef WF_BIND_MOVE_EXPLAIN_H
#define WF_BIND_MOVE_EXPLAIN_H

#include "bind/base.h"
#include "core/graph/judge.h"

/* Sets `cost`, `priced_by`, `forbidden_by`, `ended_by` and `text` in the table on top of the
 * stack. */
void wfl_explain_step(lua_State *L, const wf_mover *mover, const wf_step *step);

#endif
