/* The router finds cheapest routes for *plain* movers, whose steps are priced by the terrain
 * entered and nothing else. It picks the algorithm, and keeps whatever speeds up later queries.
 *
 * Of several cheapest routes it gives the one found by walking back from the goal, and taking at
 * each cell the first neighbor, in wf_back_order, from which a cheapest route arrives. Nothing
 * that it keeps can change that. */
#ifndef WF_ROUTE_ROUTER_H
#define WF_ROUTE_ROUTER_H

#include "core/base/workspace.h"
#include "core/map/map.h"
#include "core/route/path.h"

/* How many of the two cells beside a diagonal step may be impassable terrain. Holes and cells off
 * the map count as such. */
typedef enum wf_corners {
    WF_CORNERS_NEVER,
    WF_CORNERS_ONE,
    WF_CORNERS_ALWAYS
} wf_corners;

/* On squares, from a bit for each direction whose neighbor is passable: a bit for each direction
 * that no corner bars. */
static inline unsigned wf_uncut_steps(wf_corners corners, unsigned open) {
    unsigned before = open << 1;
    unsigned after = open >> 1 | open << 7;
    unsigned clear = corners == WF_CORNERS_ONE ? before | after : before & after;
    return corners == WF_CORNERS_ALWAYS ? 0xFF : 0x55 | (clear & 0xAA);
}

/* What a plain mover pays. From one query to the next a terrain's prices stay the same, unless it
 * was not on the map or the map's `renames` has changed. */
typedef struct wf_prices {
    const wf_cost *straight; /* by terrain; 0 if impassable, as holes are */
    const wf_cost *diagonal; /* likewise; NULL if the mover takes no diagonal steps */
    wf_corners corners;
    bool straight_first; /* the diagonal factor is 1 or less */
} wf_prices;

/* All of a grid's directions, in the order in which ties are broken: clockwise, and on squares
 * diagonals first, unless they cost no more than straight steps and would make routes zigzag. */
static inline const uint8_t *wf_back_order(wf_grid grid, bool straight_first) {
    static const uint8_t orders[3][WF_MAX_DIRECTIONS] = {
        {1, 3, 5, 7, 0, 2, 4, 6}, {0, 2, 4, 6, 1, 3, 5, 7}, {0, 1, 2, 3, 4, 5}};
    return orders[grid == WF_HEX ? 2 : straight_first];
}

/* The start may be blocked or impassable. Blocked cells are no corners. */
typedef struct wf_trip {
    wf_index from, to;
    const wf_index *blocked; /* in any order, with repeats */
    size_t blocked_count;
} wf_trip;

/* A router serves one map and one set of prices. NULL if memory runs out. */
typedef struct wf_router wf_router;
wf_router *wf_router_new(wf_allocator *allocator);
void wf_router_free(wf_router *router);

/* Replaces `out` with the cheapest route. WF_NO_ANSWER if there is none. */
wf_status wf_router_find(wf_router *router, wf_workspace *workspace, const wf_map *map,
                         const wf_prices *prices, const wf_trip *trip, wf_route *out);

/* Does at once all the preparation that queries would otherwise do bit by bit. */
wf_status wf_router_prepare(wf_router *router, wf_workspace *workspace, const wf_map *map,
                            const wf_prices *prices);

/* Lends a flood of the whole map what the router knows of the ground, and its scratch. Both hold
 * until the next edit or query. */
struct wf_ground;
struct wf_tally;
wf_status wf_router_lend(wf_router *router, wf_workspace *workspace, const wf_map *map,
                         const wf_prices *prices, const struct wf_ground **ground,
                         struct wf_tally **tally);

#endif
