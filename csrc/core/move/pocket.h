/* Finds out whether the goals lie in a pocket that nothing leads into, such as a walled yard or the
 * top of a cliff, by a small flood against the steps. That spares a search the whole map. */
#ifndef WF_MOVE_POCKET_H
#define WF_MOVE_POCKET_H

#include "core/move/goals.h"
#include "core/move/query.h"

/* It runs in the middle of a search, on whose sheet a cell's `way` is 0 until it is reached. */
typedef struct wf_pocket {
    wf_query *query;
    const wf_goals *goals;
    wf_cost dearest;  /* no turn can pay for a dearer step */
    int64_t budget;   /* in cells; it is used up */
    wf_indices cells; /* those marked WF_SEALED */
} wf_pocket;

/* Raises `near` for as long as no cell so near to a goal can be reached, but only to `most` + 1. */
wf_status wf_pocket_widen(wf_pocket *pocket, int64_t most, int64_t *near);

#endif
