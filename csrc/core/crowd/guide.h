/* What guides the units of a crowd: the steps that they can take, and each group's distances.
 *
 * Distances are exact, and are found only as far out as they are asked for, so that a short trip
 * costs little on any map. How far that is never changes an answer. */
#ifndef WF_CROWD_GUIDE_H
#define WF_CROWD_GUIDE_H

#include "core/crowd/crowd.h"

/* The most cells in the distances of all groups, beyond which the status is WF_TOO_LARGE. Without
 * it one tick could ask for any amount of memory. */
#define WF_MOST_GUIDED_CELLS (1 << 26)

typedef struct wf_guide {
    wf_crowd *crowd;
    int64_t cells; /* about how many the distances have room for */
    /* The first failure. The functions below then give answers that are wrong but harmless, so
     * their callers need to look only at the end. */
    wf_status status;
} wf_guide;

/* Readies it for the crowd's latest attempt at a tick. WF_TOO_LARGE, before any search, if the
 * distances that are yet to be made are expected to pass the limit. */
wf_status wf_guide_start(wf_guide *guide, wf_crowd *crowd);

static inline void wf_guide_note(wf_guide *guide, wf_status status) {
    guide->status = guide->status == WF_OK ? status : guide->status;
}

/* Like wf_next_arc, but it gives only arcs that can be taken, with their true costs. */
WF_INLINE bool wf_next_move(wf_guide *guide, wf_arcs *arcs, wf_arc *arc) {
    while (guide->status == WF_OK && wf_next_arc(arcs, arc)) {
        guide->status = wf_price_arc(&guide->crowd->query->around, arcs, arc);
        if (guide->status == WF_OK && arc->cost > 0) {
            return true;
        }
    }
    return false;
}

/* The slow half of wf_remaining. */
wf_cost wf_find_remaining(wf_guide *guide, const wf_unit *unit, wf_index index);

/* The cost from a cell to the nearest of a unit's goals on which no unit has arrived, or if there
 * is none, of all its goals. WF_UNREACHED if there is no way. */
WF_INLINE wf_cost wf_remaining(wf_guide *guide, const wf_unit *unit, wf_index index) {
    const wf_group *group = unit->group;
    wf_cost cost = group->checked == guide->crowd->attempts
                       ? wf_distance_at(&group->distances, index)
                       : WF_UNREACHED;
    return cost != WF_UNREACHED ? cost : wf_find_remaining(guide, unit, index);
}

#endif
