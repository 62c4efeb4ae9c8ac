/* The ways from one cell to the next. */
#ifndef WF_MOVE_WAYS_H
#define WF_MOVE_WAYS_H

#include "core/move/step.h"

/* Goes through the steps that leave a cell or arrive at it, links included. */
typedef struct wf_ways {
    const wf_mover *mover;
    wf_index here;
    wf_link_end end;
    wf_index neighbors[WF_MAX_DIRECTIONS];
    unsigned directions;
    uint32_t names_begun;
    const wf_link *links;
    size_t link_count;
} wf_ways;

/* Also counts the work of judging them. */
void wf_ways_start(wf_ways *ways, const wf_query *query, wf_index here, wf_link_end end);

/* Sets where the next step leads, but does not judge it. False after the last. */
bool wf_ways_next(wf_ways *ways, wf_step *step);

/* The best of the steps between two cells for a unit that can pay `allowance`: one that can be
 * taken and paid, then one that does not end the move, then the cheapest. With none it is
 * forbidden WF_BY_GAP. */
wf_status wf_step_between(wf_query *query, wf_index from, wf_index to, wf_cost allowance,
                          wf_step *best);

/* Whether one way wins a tie against another, each given by its rank and where it leads. */
static inline bool wf_outranks(uint8_t rank, wf_index index, uint8_t other_rank, wf_index other) {
    return rank != other_rank ? rank < other_rank : index < other;
}

#endif
