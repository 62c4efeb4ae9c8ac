/* Of all best routes to an end, the one with the fewest changes of direction: dynamic programming
 * over the steps by which they arrive. Links count as one more direction. */
#ifndef WF_SEARCH_BENDS_H
#define WF_SEARCH_BENDS_H

#include "core/graph/mover.h"
#include "core/map/pages.h"

/* A step of a best route, by the cell and the time at which it starts. Without turns a time is a
 * cost. The route starts at time 0. */
typedef struct wf_arrival {
    wf_index cell;
    int rank; /* of the way back */
    wf_cost time, cost;
} wf_arrival;

typedef WF_VECTOR(wf_arrival) wf_arrivals;

typedef struct wf_arrival_source {
    const wf_frame *frame;
    /* Appends the steps by which best routes come to a cell at a time, in the order of ties. */
    wf_status (*list)(void *context, wf_index cell, wf_cost time, wf_arrivals *out);
    void *context;
} wf_arrival_source;

/* Fills empty arrivals with the steps of the route, from the last to the first. Of routes that
 * arrive together, the cheaper counts first. WF_NO_ANSWER if none leads back to time 0. */
wf_status wf_fewest_bends(wf_allocator *allocator, const wf_arrival_source *source, wf_index end,
                          wf_cost time, wf_arrivals *out);

#endif
