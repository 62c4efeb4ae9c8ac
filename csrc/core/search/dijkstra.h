/* Dijkstra's algorithm, which makes every reach and field. A reach searches along the arcs from its
 * start, and a field against them from its goals. */
#ifndef WF_SEARCH_DIJKSTRA_H
#define WF_SEARCH_DIJKSTRA_H

#include "core/search/turns.h"

/* A reach keeps for each cell a *label*: the cost, shifted left, and in the low bits the rank of
 * the direction of the cell before. The least label is then the best route, ties included. The
 * start has no rank, and nor has any cell of a small reach. */
#define WF_RANK_BITS 4
#define WF_NO_RANK 15

#define WF_WINDOW_SIDE WF_PAGE_SIZE

/* A step that a result must keep, since the graph's bytes do not tell it. */
typedef struct wf_kept_step {
    wf_cost cost;
    wf_index here, there;
    uint8_t rank;
    bool ends;
    uint32_t next; /* in a result, another of the same `here`, counted from 1, or 0 */
} wf_kept_step;

typedef WF_VECTOR(wf_kept_step) wf_kept_steps;

/* A search that waits to be copied into its result. Its cells are the query's `words`. */
typedef struct wf_dijkstra {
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

    /* The rest is for the search itself. */
    wf_cost most, credit, least_step;
    wf_cost highest;     /* of what `costs` may hold; a dearer step on credit is an ending */
    wf_cost ample;       /* up to this cost, a node may take any step that stays within `highest` */
    unsigned slow_marks; /* these change the arcs by which the search leaves a cell */
    bool backward, members_only, outgrown;
    int64_t expanded;
    wf_pages window;
    wf_spot corner;                    /* of the window */
    wf_index window_start, window_gap; /* the corner's node, and those skipped between rows */
    int32_t window_strides[2][WF_MAX_DIRECTIONS];
    const int32_t *window_moves[WF_SHAPES]; /* those that suit each shape of node, or NULL */
    uint8_t (*onward)[256];
    wf_corners onward_corners;
} wf_dijkstra;

/* The node at a place in the window, which counts its cells row by row. */
WF_INLINE wf_index wf_node_in_window(const wf_dijkstra *self, uint32_t place) {
    return self->window_start + place + place / WF_WINDOW_SIDE * self->window_gap;
}

/* A search is begun, given blank costs, an empty queue and its seeds, spread, and finished. If it
 * has `outgrown` the window or a shortcut, it must start again from its costs. */
wf_status wf_dijkstra_begin(wf_query *query, bool backward, wf_dijkstra **out);

/* The costs are those of a window around `center`, unless that is WF_NOWHERE. */
wf_status wf_dijkstra_start_costs(wf_dijkstra *self, wf_index center);
void wf_dijkstra_start_queue(wf_dijkstra *self, wf_cost least_step);
void wf_dijkstra_add_seed(wf_dijkstra *self, wf_index index, wf_cost cost);
wf_status wf_dijkstra_spread(wf_dijkstra *self);

/* Lists the cells as the query's words, and ends the query. */
wf_status wf_dijkstra_finish(wf_dijkstra *self, wf_status status);

/* Whether a field takes the shortcuts of an octile graph, which need WF_BESIDE_BARRED. */
bool wf_dijkstra_is_octile(const wf_dijkstra *self);

#endif
