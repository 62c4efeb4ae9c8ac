/* A reach: every cell that one move can enter, each with its best route. One flat block. */
#ifndef WF_MOVE_REACH_H
#define WF_MOVE_REACH_H

#include "core/move/query.h"
#include "core/move/turn.h"

/* For each cell it keeps the route that leaves most points, then the cheapest. */
typedef struct wf_reach {
    wf_roster roster;
    wf_turn turn;
    wf_metric metric; /* counts the mover's steps */
    /* By position in the roster: the route's cost, the cell's marks, and the cell before. */
    size_t spent_at, marks_at, before_at;
    /* If so, `before_at` is unused: the cell before is the cheapest neighbor that does not end the
     * move. */
    bool implies_routes;
    /* Where totals are rounded down, a route with no points left may still go on, though the
     * cell's best is a cheaper one that ends the move. Such routes are kept as sorted hops. */
    size_t passes_at, pass_count;
    size_t footprint_at, footprint_count;
} wf_reach;

/* A flood that waits for its block. */
typedef struct wf_reach_plan {
    wf_reach header;          /* the block's size is header.roster.bytes */
    struct wf_window *window; /* NULL if the flood is on the query's sheet */
} wf_reach_plan;

wf_status wf_reach_flood(wf_query *query, wf_index from, wf_turn turn, wf_reach_plan *plan);

/* Reads nothing that an edit of the map can change. */
void wf_reach_fill(wf_reach *reach, const wf_reach_plan *plan, const wf_query *query);

/* These take a position in the roster. */
wf_cost wf_reach_cost(const wf_reach *reach, uint32_t position);
wf_cost wf_reach_left(const wf_reach *reach, uint32_t position);
bool wf_reach_can_stop(const wf_reach *reach, uint32_t position);

/* Writes the route to a cell in reach into an empty one. */
wf_status wf_reach_route(wf_allocator *allocator, const wf_reach *reach, wf_index to,
                         wf_route *out);

/* Fills empty runs with the cells where the unit may stop, or with all that it then covers. */
wf_status wf_reach_stops(wf_allocator *allocator, const wf_reach *reach, bool covered,
                         wf_runs *out);

#endif
