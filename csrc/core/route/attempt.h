/* What the router's two searches, A* and jump points, have in common. */
#ifndef WF_ROUTE_ATTEMPT_H
#define WF_ROUTE_ATTEMPT_H

#include "core/base/queue.h"
#include "core/route/landmarks.h"
#include "core/route/tally.h"

/* One attempt at a trip whose ends differ, and whose goal is passable and not blocked. */
typedef struct wf_attempt {
    const wf_ground *ground;
    const wf_landmarks *landmarks; /* or NULL */
    const wf_trip *trip;
    wf_workspace *workspace;
    wf_tally *tally;
    wf_queue *queue;
    size_t *grown; /* the router's count of the scratch's growth */
    wf_route *out;
    int shift;      /* for the queue */
    int64_t limit;  /* past this effort the search gives up with WF_TOO_LARGE */
    int64_t effort; /* so far, in about the time that A* takes for one cell */
} wf_attempt;

/* A wide bucket can hand out a cell before its cost is final, and then again. That is rare with
 * ordinary costs, but near-equal ones could make it endless: such a search gives up with
 * WF_ABORTED, to be run again in exact order. */
static inline bool wf_attempt_is_thrashing(const wf_attempt *search, int64_t expanded,
                                           int64_t met) {
    return search->shift > 0 && expanded > 2 * met + 64;
}

/* Works on any ground. */
wf_status wf_attempt_astar(wf_attempt *search);

#endif
