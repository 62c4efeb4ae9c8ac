/* Puts a judged step into the words of the rules. */
#ifndef WF_BIND_MOVE_EXPLAIN_H
#define WF_BIND_MOVE_EXPLAIN_H

#include "bind/compat.h"
#include "core/graph/judge.h"

/* A step, with what is needed of the map to explain it after any edit. */
typedef struct wfl_finding {
    wf_step step;
    uint32_t kind; /* of the terrain that set its price */
} wfl_finding;

wfl_finding wfl_note_step(const wf_mover *mover, const wf_step *step);

/* Sets `cost`, `priced_by`, `forbidden_by`, `ended_by` and `text` in the table on top of the
 * stack. */
void wfl_explain_step(lua_State *L, const wf_mover *mover, const wfl_finding *finding);

#endif
