/* Straightens a best route by string pulling. A stretch becomes a line by taking the same steps in
 * another order, if that costs the same and leaves the same turn and points at its end. */
#ifndef WF_SEARCH_STRAIGHTEN_H
#define WF_SEARCH_STRAIGHTEN_H

#include "core/search/turns.h"

/* The steps that a unit may take: those of a query in hand, or those that a reach has kept. */
typedef struct wf_step_source {
    const wf_frame *frame;
    int degree;
    const uint8_t *directions; /* by rank */
    wf_turn turns[2];          /* the current one, and the later ones; for a route with moments */
    /* Sets `there`, `ends`, and `cost`, which is 0 if the step is forbidden. */
    wf_status (*step)(void *context, wf_index from, int rank, wf_arc *out);
    bool (*may_wait)(void *context, wf_index cell); /* NULL if there is only one turn */
    void *context;
} wf_step_source;

/* Takes time in proportion to the route's length. A failure leaves the route as it was. */
wf_status wf_straighten(wf_allocator *allocator, const wf_step_source *source, wf_route *route);

#endif
