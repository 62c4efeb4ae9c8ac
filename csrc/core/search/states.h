/* The search for a reach in which a cell can have several best routes: one for each facing of a
 * unit that pivots, and where it may not stop, one for each turn. Each is kept as a *state*.
 *
 * It is Dijkstra's algorithm once for each turn, from the nodes that the turn before came to first.
 */
#ifndef WF_SEARCH_STATES_H
#define WF_SEARCH_STATES_H

#include "core/search/turns.h"

/* States are numbered from 1. */
typedef struct wf_state {
    wf_cost earlier; /* the total of the turns before, each rounded as it is reported */
    wf_cost spent;   /* in this turn */
    wf_cost left;
    wf_index node;
    uint32_t before; /* the state that leads here, or 0 */
    uint32_t next;   /* of the same node, or 0 */
    int32_t turn;
    uint8_t order; /* of the arc that leads here, among ties */
    bool ended;
} wf_state;

/* A search that waits to be copied into its result. Its cells are the query's `words`. */
typedef struct wf_states {
    wf_query *query;
    WF_VECTOR(wf_state) all;
    wf_indices starts; /* the states from which the next turn sets out */
    wf_turn turn;      /* the one in hand */
    int32_t number;    /* likewise */
} wf_states;

/* Searches `count` turns: one of `budget` points, and then of `per_turn`. WF_TOO_LARGE past
 * WF_MAX_SPENT. */
wf_status wf_dijkstra_states(wf_query *query, wf_index from, wf_cost budget, wf_cost per_turn,
                             int32_t count, wf_states **out);

/* Gives back what a large search took. */
void wf_states_end(wf_states *states);

/* Whether a state has the earlier turn, or else more points left, or else the lower cost. */
bool wf_state_is_better(const wf_state *a, const wf_state *b);

/* The number of a node's best state, or 0. */
uint32_t wf_best_state(const wf_states *states, wf_index node);

static inline wf_cost wf_state_cost(const wf_state *state, wf_rounding rounding) {
    return wf_reported(state->earlier, rounding) + wf_reported(state->spent, rounding);
}

/* Writes the nodes that lead to a state into an empty route. */
wf_status wf_state_route(wf_allocator *allocator, const wf_state *all, uint32_t number,
                         wf_rounding rounding, wf_route *out);

#endif
