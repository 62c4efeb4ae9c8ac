/* A route: the cells that a search found, in scratch memory. A game keeps a copy, as a wf_path. */
#ifndef WF_SEARCH_ROUTE_H
#define WF_SEARCH_ROUTE_H

#include "core/base/cost.h"
#include "core/map/region.h"

/* When a unit stands on a cell of a path that is counted in turns. */
typedef struct wf_moment {
    wf_cost left;
    int32_t turn;
} wf_moment;

typedef struct wf_route {
    wf_indices cells;             /* from the start to the end; at least one */
    WF_VECTOR(wf_cost) steps;     /* what entering each cell costs, 0 for the first; or empty */
    WF_VECTOR(wf_moment) moments; /* one for each cell; or empty, if turns are not counted */
    /* For a unit that pivots, its direction on entering each cell, and then its last; or empty. */
    WF_VECTOR(uint8_t) facings;
    wf_cost straight, diagonal; /* what every step costs, if `steps` is empty */
    wf_cost cost;
    int free_bits; /* by which `steps` are shifted */
    wf_index goal; /* that the end is near; WF_NOWHERE if it is the end itself */
    bool complete;
} wf_route;

/* Empties a route, keeping its memory. */
static inline void wf_route_clear(wf_route *route) {
    route->cells.count = route->steps.count = route->moments.count = route->facings.count = 0;
    route->straight = route->diagonal = route->cost = 0;
    route->goal = WF_NOWHERE;
    route->free_bits = 0;
    route->complete = true;
}

/* Appends a cell and what entering it costs. */
static inline wf_status wf_route_append(wf_allocator *allocator, wf_route *route, wf_index cell,
                                        wf_cost step) {
    WF_TRY(WF_PUSH(allocator, &route->cells, cell));
    return WF_PUSH(allocator, &route->steps, step);
}

/* Turns round a route that was written from its end. */
static inline void wf_route_reverse(wf_route *route) {
    for (size_t first = 0, last = route->cells.count - 1; first < last; first++, last--) {
        wf_index cell = route->cells.items[first];
        wf_cost step = route->steps.items[first];
        route->cells.items[first] = route->cells.items[last];
        route->steps.items[first] = route->steps.items[last];
        route->cells.items[last] = cell;
        route->steps.items[last] = step;
        if (route->moments.count > 0) {
            wf_moment moment = route->moments.items[first];
            route->moments.items[first] = route->moments.items[last];
            route->moments.items[last] = moment;
        }
    }
}

/* Makes a route of nodes with so many `facing_bits` one of cells. Turning in place becomes a part
 * of the next step, or at the end of the last. */
wf_status wf_route_to_cells(wf_allocator *allocator, wf_route *route, int facing_bits);

#endif
