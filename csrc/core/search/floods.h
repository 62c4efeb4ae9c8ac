/* The floods of a reach, a field and a flight: their seeds and bounds, and what a result copies. */
#ifndef WF_SEARCH_FLOODS_H
#define WF_SEARCH_FLOODS_H

#include "core/search/dijkstra.h"

/* Where a result's block has them, and by position the number of each cell's first. */
typedef struct wf_step_chains {
    size_t steps_at, firsts_at;
} wf_step_chains;

/* Floods every cell of one move. WF_TOO_LARGE past WF_MAX_SPENT. */
wf_status wf_flood_reach(wf_query *query, wf_index from, wf_cost budget, wf_cost per_turn,
                         wf_flood **out);

/* Floods from the query's goals, up to `limit`. With a `flight` above 0 they are threats: each cell
 * of their field becomes a goal whose start cost is its cost times -flight. */
wf_status wf_flood_field(wf_query *query, wf_cost limit, double flight, wf_flood **out);

/* Writes the cost or label of each cell, in order. */
void wf_flood_copy(const wf_flood *flood, wf_cost *out);

/* Adds the kept steps to the plan of a block, and writes them once it has its cells. */
wf_step_chains wf_flood_plan_steps(const wf_flood *flood, wf_cell_set *plan);
void wf_flood_copy_steps(const wf_flood *flood, wf_cell_set *set, wf_step_chains chains);

/* A cell's kept step after `step`, or its first if that is NULL. NULL after the last. */
static inline const wf_kept_step *wf_next_kept(const wf_cell_set *set, wf_step_chains chains,
                                               uint32_t position, const wf_kept_step *step) {
    const uint32_t *firsts = wf_cell_set_array(set, chains.firsts_at);
    uint32_t number = step ? step->next : chains.firsts_at ? firsts[position] : 0;
    return number ? (wf_kept_step *)wf_cell_set_array(set, chains.steps_at) + number - 1 : NULL;
}

/* Gives back what a large flood took. */
void wf_flood_end(wf_flood *flood);

#endif
