/* Dijkstra's algorithm, which makes every reach and field. A reach floods along the arcs from its
 * start, and a field against them from its goals. */
#ifndef WF_SEARCH_DIJKSTRA_H
#define WF_SEARCH_DIJKSTRA_H

#include "core/search/turns.h"

/* A reach keeps for each cell a *label*: the cost, shifted left, and in the low bits the rank of
 * the direction of the cell before. The least label is then the best route, ties included. */
#define WF_RANK_BITS 4
#define WF_NO_RANK 15

/* A flood that waits to be copied into its result. Its cells are the query's `words`. */
typedef struct wf_flood {
    wf_query *query;
    wf_pages *costs; /* the query's, or the window */
    wf_cost base;    /* what a field's costs are counted from */

    /* A reach keeps the links that it took, sorted. A field keeps the arcs whose cost only the
     * judge knows, and with a cost of 0 the steps that something around forbids. */
    wf_kept_steps steps;
    /* A reach's steps that end the move, each with its label as `cost`. The costs of the cells are
     * those of routes that can go on, and WF_UNREACHED if there are none. */
    wf_kept_steps endings;
    unsigned ending_marks; /* every step onto a cell with one of these ends the move */

    /* The rest is its own. */
    wf_cost most, credit, least_step;
    unsigned slow_marks; /* these change the arcs by which the flood leaves a cell */
    bool backward, members_only, outgrown;
    int64_t expanded;
    wf_pages window;
    wf_spot corner; /* of the window */
    int32_t window_strides[2][WF_MAX_DIRECTIONS];
    uint8_t (*onward)[256];
    wf_corners onward_corners;
} wf_flood;

/* Floods every cell of one move. WF_TOO_LARGE past WF_MAX_SPENT. */
wf_status wf_flood_reach(wf_query *query, wf_index from, const wf_turn *turn, wf_flood **out);

/* Floods from the query's goals, up to `limit`. With a `flight` above 0 they are threats: each cell
 * of their field becomes a goal whose start cost is its cost times -flight. */
wf_status wf_flood_field(wf_query *query, wf_cost limit, double flight, wf_flood **out);

/* Writes the cost or label of each cell, in order. */
void wf_flood_copy(const wf_flood *flood, wf_cost *out);

/* Gives back what a large flood took. */
void wf_flood_end(wf_flood *flood);

#endif
