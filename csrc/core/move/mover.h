/* A mover: rules bound to one map, with tables by the map's own terrain numbers. */
#ifndef WF_MOVE_MOVER_H
#define WF_MOVE_MOVER_H

#include "core/base/bits.h"
#include "core/move/rules.h"

/* The direction of a step that is a link. */
#define WF_LINKED WF_MAX_DIRECTIONS

#define WF_FEW_PRICES 8

/* By direction. Ties between routes go to the lowest rank: the router's order, then links. */
typedef struct wf_ranks {
    uint8_t ahead[WF_LINKED + 1];
    uint8_t back[WF_LINKED + 1]; /* that of the opposite direction */
} wf_ranks;

typedef struct wf_mover {
    wf_rules rules;
    wf_map *map; /* held */
    wf_allocator *allocator;
    wf_router *router; /* made on first use */

    /* Only the terrain entered prices a step: there are no step rules, climbing, links, footprint
     * or hook. */
    bool plain;
    bool bridges;        /* a step rule may lead onto impassable terrain */
    unsigned directions; /* a bit for each direction of its steps */
    wf_ranks ranks;
    /* What a step adds to an index, by parity and direction, but for `rim` tiles along the border.
     */
    int32_t strides[2][WF_MAX_DIRECTIONS];
    int32_t rim;

    /* The rest follows the map, as of the last wf_mover_update. */
    WF_VECTOR(uint32_t) kinds;              /* by terrain */
    WF_VECTOR(wf_cost) straight, diagonal;  /* by terrain; 0 if impassable */
    wf_cost least_straight, least_diagonal; /* no step of the grid costs less */
    /* The different straight prices on the map, from 1 on, if there are no more than a few. */
    wf_cost prices[WF_FEW_PRICES + 1];
    size_t price_count;
    WF_VECTOR(uint8_t) price_numbers; /* by terrain; 0 if impassable */
    uint64_t census_seen;
    size_t overlays_seen;
} wf_mover;

/* Binds a mover whose rules are complete to its map. It is not yet current. */
void wf_mover_bind(wf_mover *mover, wf_map *map, wf_allocator *allocator);
void wf_mover_free(wf_mover *mover);

static inline size_t wf_overlay_count(const wf_map *map) {
    return map->layers.blocks.count + map->edges.blocks.count + map->links.blocks.count;
}

/* Every query needs a current mover. Few edits leave it behind. */
static inline bool wf_mover_is_current(const wf_mover *mover) {
    return mover->census_seen == mover->map->census_changes &&
           mover->overlays_seen == wf_overlay_count(mover->map);
}

/* Makes it current. WF_INVALID if a terrain on the map is unpriced and there is no fallback. */
wf_status wf_mover_update(wf_mover *mover);

/* Whether a terrain is on the map and the rules give it no points of its own. */
bool wf_mover_lacks(const wf_mover *mover, wf_terrain terrain);

/* Whether the map now has any link that the mover may take. */
bool wf_mover_has_links(const wf_mover *mover);

/* Counts the mover's steps on open ground. */
static inline wf_metric wf_mover_metric(const wf_mover *mover) {
    return mover->rules.diagonal > 0 ? WF_CHEBYSHEV : wf_default_metric(mover->map->frame.grid);
}

static inline bool wf_mover_passes(const wf_mover *mover, wf_index index) {
    return index != WF_NOWHERE && mover->straight.items[mover->map->terrain[index]] != 0;
}

/* The index at `offset` from `index`, or WF_NOWHERE. */
static inline wf_index wf_index_beside(const wf_frame *frame, wf_index index, wf_cell offset) {
    if (offset.x == 0 && offset.y == 0) {
        return index;
    }
    return wf_cell_index(frame, wf_cell_add(wf_index_cell(frame, index), offset));
}

/* The index in each direction of the grid, or WF_NOWHERE. */
static inline void wf_mover_neighbors(const wf_mover *mover, wf_index index,
                                      wf_index out[WF_MAX_DIRECTIONS]) {
    const wf_frame *frame = &mover->map->frame;
    wf_spot spot = wf_index_spot(frame, index);
    int32_t rim = mover->rim;
    if (spot.x >= rim && spot.y >= rim && spot.x < frame->width - rim &&
        spot.y < frame->height - rim) {
        const int32_t *strides = mover->strides[wf_frame_parity(frame, spot)];
        for (int direction = 0; direction < WF_MAX_DIRECTIONS; direction++) {
            out[direction] = index + (wf_index)strides[direction];
        }
    } else {
        for (int direction = 0; direction < WF_MAX_DIRECTIONS; direction++) {
            out[direction] = wf_frame_step(frame, spot, direction);
        }
    }
}

/* For a plain mover, a bit for each of these neighbors that is passable and past no corner. */
static inline unsigned wf_mover_open_ways(const wf_mover *mover,
                                          const wf_index neighbors[WF_MAX_DIRECTIONS]) {
    unsigned open = 0;
    for (unsigned rest = mover->directions; rest; rest &= rest - 1) {
        int direction = wf_lowest_bit(rest);
        open |= (unsigned)wf_mover_passes(mover, neighbors[direction]) << direction;
    }
    if (mover->directions == 0xFF) {
        open &= wf_uncut_steps(mover->rules.corners, open);
    }
    return open;
}

/* These hand a plain mover's query to its router. */
wf_status wf_mover_route(wf_mover *mover, wf_workspace *workspace, const wf_trip *trip,
                         wf_route *out);
wf_status wf_mover_prepare(wf_mover *mover, wf_workspace *workspace);
wf_status wf_mover_lend(wf_mover *mover, wf_workspace *workspace, const struct wf_ground **ground,
                        struct wf_tally **tally);

#endif
