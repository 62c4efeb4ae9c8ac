/* Dijkstra's algorithm, which makes every reach and field. A reach floods along the arcs from its
 * start, and a field against them from its goals. */
#ifndef WF_SEARCH_DIJKSTRA_H
#define WF_SEARCH_DIJKSTRA_H

#include "core/search/turns.h"

/* A reach keeps for each cell a *label*: the cost, shifted left, and in the low bits the rank of
 * the direction of the cell before. The least label is then the best route, ties included. */
#define WF_RANK_BITS 4
#define WF_NO_RANK 15

/* A step that a result must keep, since the graph's bytes do not tell it. */
typedef struct wf_kept_step {
    wf_cost cost;
    wf_index here, there;
    uint8_t rank;
    bool ends;
    uint32_t next; /* in a result, another of the same `here`, counted from 1, or 0 */
} wf_kept_step;

typedef WF_VECTOR(wf_kept_step) wf_kept_steps;

/* Where a result's block has them, and by position the number of each cell's first. */
typedef struct wf_step_chains {
    size_t steps_at, firsts_at;
} wf_step_chains;

/* A flood that waits to be copied into its result. Its cells are the query's `words`. */
typedef struct wf_flood {
    wf_query *query;
    wf_pages *costs; /* the query's, or the window */
    wf_turn turn;    /* of a reach */
    wf_cost base;    /* what a field's costs are counted from */

    /* A reach keeps the leaps and links that it took. A field keeps the arcs whose cost only the
     * judge knows, and with a cost of 0 the steps that something around forbids. */
    wf_kept_steps steps;
    /* A reach's steps that end the move, each with its label as `cost`. The costs of the cells are
     * those of routes that can go on, and WF_UNREACHED if there are none. */
    wf_kept_steps endings;
    unsigned ending_marks; /* every step onto a cell with one of these ends the move */

    /* The rest is its own. */
    wf_cost most, credit, least_step;
    wf_cost highest;     /* of what `costs` may hold; a dearer step on credit is an ending */
    wf_cost ample;       /* up to this cost, a node may take any step that stays within `highest` */
    unsigned slow_marks; /* these change the arcs by which the flood leaves a cell */
    bool backward, members_only, outgrown;
    int64_t expanded;
    wf_pages window;
    wf_spot corner; /* of the window */
    int32_t window_strides[2][WF_MAX_DIRECTIONS];
    uint64_t window_shapes; /* a bit for each shape of node that those strides suit */
    uint8_t (*onward)[256];
    wf_corners onward_corners;
} wf_flood;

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
