/* A reach: every cell that one move can enter, each with its best route. One flat block. */
#ifndef WF_MOVE_REACH_H
#define WF_MOVE_REACH_H

#include "core/move/query.h"
#include "core/move/turn.h"

/* The end of the route that leaves most points on a cell, then the cheapest. */
typedef struct wf_arrival {
    wf_cost spent;
    wf_index from; /* WF_NOWHERE at the start */
    uint8_t marks; /* those of the sheet */
} wf_arrival;

typedef struct wf_reach {
    wf_roster roster;
    wf_turn turn;
    wf_metric metric; /* counts the mover's steps */
    size_t arrivals_at;
    /* Where totals are rounded down, a route with no points left may still go on, though the
     * cell's arrival is a cheaper one that ends the move. Such routes are kept as sorted hops. */
    size_t passes_at, pass_count;
    size_t footprint_at, footprint_count;
} wf_reach;

/* Floods the query's sheet, and gives the header of the block, whose size is roster.bytes. */
wf_status wf_reach_plan(wf_query *query, wf_index from, wf_turn turn, wf_reach *plan);

/* Reads nothing that an edit of the map can change. */
void wf_reach_fill(wf_reach *reach, const wf_reach *plan, const wf_query *query);

/* By position in the roster. */
static inline const wf_arrival *wf_reach_arrivals(const wf_reach *reach) {
    return wf_roster_array(&reach->roster, reach->arrivals_at);
}

/* NULL if the cell is out of reach. */
const wf_arrival *wf_reach_find(const wf_reach *reach, wf_index index);

static inline wf_cost wf_reach_cost(const wf_reach *reach, const wf_arrival *arrival) {
    return wf_reported(arrival->spent, reach->turn.rounds_down);
}

static inline wf_cost wf_reach_left(const wf_reach *reach, const wf_arrival *arrival) {
    return arrival->marks & WF_ENDED ? 0 : wf_turn_left(&reach->turn, arrival->spent);
}

/* Writes the route to a cell in reach into an empty one. */
wf_status wf_reach_route(wf_allocator *allocator, const wf_reach *reach, wf_index to,
                         wf_route *out);

/* Fills empty runs with the cells where the unit may stop, or with all that it then covers. */
wf_status wf_reach_stops(wf_allocator *allocator, const wf_reach *reach, bool covered,
                         wf_runs *out);

#endif
