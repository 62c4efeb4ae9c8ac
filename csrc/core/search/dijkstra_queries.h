/* Dijkstra's algorithm for a reach, a field and a flight: their seeds and bounds, and what a result
 * copies. */
#ifndef WF_SEARCH_DIJKSTRA_QUERIES_H
#define WF_SEARCH_DIJKSTRA_QUERIES_H

#include "core/search/dijkstra.h"

/* Where a result's block has them, and by position the number of each cell's first. */
typedef struct wf_step_chains {
    size_t steps_at, firsts_at;
} wf_step_chains;

/* Finds every cell of one move. WF_TOO_LARGE past WF_MAX_SPENT. */
wf_status wf_dijkstra_reach(wf_query *query, wf_index from, wf_cost budget, wf_cost per_turn,
                            wf_dijkstra **out);

/* Searches from the query's goals, up to `limit`. With a `flight` above 0 they are threats: each
 * cell of their field becomes a goal whose start cost is its cost times -flight. */
wf_status wf_dijkstra_field(wf_query *query, wf_cost limit, double flight, wf_dijkstra **out);

/* Writes the cost or label of each cell, in order. */
void wf_dijkstra_copy(const wf_dijkstra *dijkstra, wf_cost *out);

/* Adds the kept steps to the plan of a block, and writes them once it has its cells. */
wf_step_chains wf_dijkstra_plan_steps(const wf_dijkstra *dijkstra, wf_cell_set *plan);
void wf_dijkstra_copy_steps(const wf_dijkstra *dijkstra, wf_cell_set *set, wf_step_chains chains);

/* A cell's kept step after `step`, or its first if that is NULL. NULL after the last. */
static inline const wf_kept_step *wf_next_kept(const wf_cell_set *set, wf_step_chains chains,
                                               uint32_t position, const wf_kept_step *step) {
    const uint32_t *firsts = wf_cell_set_array(set, chains.firsts_at);
    uint32_t number = step ? step->next : chains.firsts_at ? firsts[position] : 0;
    return number ? (wf_kept_step *)wf_cell_set_array(set, chains.steps_at) + number - 1 : NULL;
}

/* Gives back what a large search took. */
void wf_dijkstra_end(wf_dijkstra *dijkstra);

#endif
