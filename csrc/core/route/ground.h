/* The ground: a map as a plain mover sees it. It says which steps are legal, what they cost, and
 * what a trip costs at the least. A *mask* has a bit for each direction. */
#ifndef WF_ROUTE_GROUND_H
#define WF_ROUTE_GROUND_H

#include <stdlib.h>

#include "core/base/bits.h"
#include "core/route/router.h"

/* The masks of the three ways to step. */
enum {
    WF_FOUR_WAYS = 0x55,
    WF_SIX_WAYS = 0x3F,
    WF_EIGHT_WAYS = 0xFF
};

/* Where a cell lies on screen. Along a staggered line a tile is 2 long, so steps are whole. */
typedef struct wf_site {
    int32_t along, across;
} wf_site;

typedef struct wf_ground {
    const wf_map *map;
    wf_prices prices;

    /* Fixed by the frame and the rules. */
    unsigned ways;
    const wf_terrain *terrain;
    uint32_t inner_width, inner_height;    /* less the rim */
    int32_t rim;                           /* no step from this far inside leaves the frame */
    int32_t strides[2][WF_MAX_DIRECTIONS]; /* what a step adds to an index, by parity */
    wf_site period;                        /* the way round the world, or a huge number */
    uint8_t uncut[256]; /* by mask of passable neighbors: the steps that corners allow */

    /* Both are NULL until wf_ground_remember. */
    uint8_t *exits; /* by index: the legal steps of an inner cell once they have been looked up,
                       else 0. On hexes the top bit is the parity */
    /* Where the ground is octile, by direction of arrival and mask of passable neighbors or legal
     * steps: those that the cell before cannot match without this one, going diagonally first. */
    uint8_t (*onward)[256];

    /* These follow the terrains that are on the map. */
    wf_cost least_straight, least_diagonal; /* bounds on getting one cell on, by any steps */
    wf_cost dearest;                        /* the most that a step costs */
    wf_cost common;                         /* divides every straight price */
    uint32_t passable;                      /* how many cells are */
    bool cheap_diagonals;                   /* some cost less than a straight step */
    bool even;                              /* all passable terrains cost the same */
    wf_cost even_straight, even_diagonal;
} wf_ground;

/* Sets what is fixed, from `map` and `prices`. */
void wf_ground_init(wf_ground *ground);

/* Sets what follows the terrains. */
void wf_ground_survey(wf_ground *ground);

/* Whether cheapest routes across open ground are diagonals and straight steps in one octant. */
static inline bool wf_ground_is_octile(const wf_ground *ground) {
    return ground->ways == WF_EIGHT_WAYS && ground->even &&
           ground->even_straight < ground->even_diagonal &&
           ground->even_diagonal < 2 * ground->even_straight;
}

/* Makes `exits` and `onward`, at 1 byte a cell, unless they are there; and frees them. */
wf_status wf_ground_remember(wf_allocator *allocator, wf_ground *ground);
void wf_ground_forget(wf_ground *ground);

/* Must be told of every edited cell. */
void wf_ground_note_edit(wf_ground *ground, wf_index index);

/* wf_ground_moves for a cell whose exits are not known. */
unsigned wf_ground_find_moves(const wf_ground *ground, wf_index index, wf_index next[]);

/* wf_ground_look near the border. */
unsigned wf_ground_look_slowly(const wf_ground *ground, wf_spot spot, wf_index next[]);

/* What a straight step into a cell costs: 0 if it is impassable. */
static inline wf_cost wf_ground_price(const wf_ground *ground, wf_index index) {
    return ground->prices.straight[ground->terrain[index]];
}

WF_INLINE wf_cost wf_ground_step(const wf_ground *ground, unsigned ways, int direction,
                                 wf_index into) {
    bool diagonal = ways == WF_EIGHT_WAYS && (direction & 1);
    const wf_cost *prices = diagonal ? ground->prices.diagonal : ground->prices.straight;
    return prices[ground->terrain[into]];
}

static inline bool wf_ground_is_inner(const wf_ground *ground, wf_spot spot) {
    return (uint32_t)(spot.x - ground->rim) < ground->inner_width &&
           (uint32_t)(spot.y - ground->rim) < ground->inner_height;
}

/* The mask of passable neighbors. Every entry of `next` is set to an index of the map, which for
 * a step that leaves it is the cell's own.
 * `ways` is the ground's, passed apart so that it can be a constant. */
WF_INLINE unsigned wf_ground_look(const wf_ground *ground, unsigned ways, wf_index index,
                                  wf_index next[WF_MAX_DIRECTIONS]) {
    const wf_frame *frame = &ground->map->frame;
    wf_spot spot = wf_index_spot(frame, index);
    if (!wf_ground_is_inner(ground, spot)) {
        return wf_ground_look_slowly(ground, spot, next);
    }
    const int32_t *strides = ground->strides[0];
    if (ways == WF_SIX_WAYS || frame->offset != WF_NO_OFFSET) {
        strides = ground->strides[wf_frame_parity(frame, spot)];
    }
    unsigned open = 0;
    WF_UNROLL
    for (int direction = 0; direction < WF_MAX_DIRECTIONS; direction++) {
        next[direction] = index + (wf_index)strides[direction];
        if (ways >> direction & 1) {
            open |= (unsigned)(wf_ground_price(ground, next[direction]) != 0) << direction;
        }
    }
    return open;
}

/* What each step adds to the index of a cell with these exits. */
WF_INLINE const int32_t *wf_ground_strides(const wf_ground *ground, unsigned ways, unsigned exits) {
    return ground->strides[ways == WF_SIX_WAYS ? exits >> 7 : 0];
}

/* The same for legal steps. Between passable cells a step is legal both ways or neither. */
WF_INLINE unsigned wf_ground_moves(const wf_ground *ground, unsigned ways, wf_index index,
                                   wf_index next[WF_MAX_DIRECTIONS]) {
    if (!ground->exits) {
        unsigned open = wf_ground_look(ground, ways, index, next);
        return open & ground->uncut[open];
    }
    unsigned exits = ground->exits[index];
    if (exits == 0) {
        return wf_ground_find_moves(ground, index, next);
    }
    const int32_t *strides = wf_ground_strides(ground, ways, exits);
    for (int direction = 0; direction < WF_MAX_DIRECTIONS; direction++) {
        next[direction] = index + (wf_index)strides[direction];
    }
    return exits & ways;
}

static inline wf_site wf_ground_site(const wf_ground *ground, wf_index index) {
    const wf_frame *frame = &ground->map->frame;
    wf_spot spot = wf_index_spot(frame, index);
    if (frame->offset == WF_NO_OFFSET) {
        return (wf_site){spot.x, spot.y};
    }
    int32_t shift = wf_offset_shift(frame->offset, wf_frame_parity(frame, spot));
    return wf_shifts_rows(frame->offset) ? (wf_site){2 * spot.x + shift, spot.y}
                                         : (wf_site){2 * spot.y + shift, spot.x};
}

/* What the trip between two sites would cost on the cheapest terrain, with nothing in the way. */
WF_INLINE wf_cost wf_ground_bound(const wf_ground *ground, unsigned ways, wf_site a, wf_site b) {
    int32_t along = abs(a.along - b.along);
    int32_t across = abs(a.across - b.across);
    along = WF_MIN(along, abs(ground->period.along - along));
    across = WF_MIN(across, abs(ground->period.across - across));
    if (ways == WF_SIX_WAYS) {
        return WF_MAX(across, (along + across) / 2) * ground->least_straight;
    }
    int32_t both = WF_MIN(along, across);
    int32_t rest = WF_MAX(along, across) - both;
    if (ground->map->frame.offset != WF_NO_OFFSET) { /* the diamonds' axes are turned */
        int32_t turned = rest / 2;
        rest = both;
        both = turned;
    }
    return rest * ground->least_straight + both * ground->least_diagonal;
}

#endif
