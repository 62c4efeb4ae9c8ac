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

/* A cell's place on screen. Along a staggered line a tile is 2 long, so steps are whole. */
typedef struct wf_place {
    int32_t along, across;
} wf_place;

typedef struct wf_ground {
    const wf_map *map;
    wf_prices prices;

    /* Fixed by the frame and the rules. */
    unsigned ways;
    int32_t margin;                       /* no step from this far inside leaves the frame */
    int32_t shifts[2][WF_MAX_DIRECTIONS]; /* what a step adds to an index, by parity */
    wf_place strides[WF_MAX_DIRECTIONS];  /* what it adds to a place */
    wf_place period;                      /* the way round the world, or a huge number */
    uint8_t uncut[256]; /* by mask of passable neighbours: the steps that corners allow */

    /* These follow the terrains that are on the map. */
    wf_cost least_straight, least_diagonal; /* bounds on getting one cell on, by any steps */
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

/* wf_ground_look near the border. */
unsigned wf_ground_look_slowly(const wf_ground *ground, wf_spot spot, wf_index next[]);

/* What a straight step into a cell costs: 0 if it is impassable. */
static inline wf_cost wf_ground_price(const wf_ground *ground, wf_index index) {
    return ground->prices.straight[ground->map->terrain[index]];
}

WF_INLINE wf_cost wf_ground_step(const wf_ground *ground, unsigned ways, int direction,
                                 wf_index into) {
    bool diagonal = ways == WF_EIGHT_WAYS && (direction & 1);
    const wf_cost *prices = diagonal ? ground->prices.diagonal : ground->prices.straight;
    return prices[ground->map->terrain[into]];
}

/* The mask of passable neighbours. `next` gets each one's index: the cell's own if there is none.
 * `ways` is the ground's, passed apart so that it can be a constant. */
WF_INLINE unsigned wf_ground_look(const wf_ground *ground, unsigned ways, wf_spot spot,
                                  wf_index next[WF_MAX_DIRECTIONS]) {
    const wf_frame *frame = &ground->map->frame;
    int32_t margin = ground->margin;
    if (spot.x < margin || spot.y < margin || spot.x >= frame->width - margin ||
        spot.y >= frame->height - margin) {
        return wf_ground_look_slowly(ground, spot, next);
    }
    const int32_t *shifts = ground->shifts[wf_frame_parity(frame, spot)];
    wf_index index = wf_spot_index(frame, spot);
    unsigned open = 0;
    WF_UNROLL
    for (int direction = 0; direction < WF_MAX_DIRECTIONS; direction++) {
        if (ways >> direction & 1) {
            next[direction] = index + (wf_index)shifts[direction];
            open |= (unsigned)(wf_ground_price(ground, next[direction]) != 0) << direction;
        }
    }
    return open;
}

/* The same for legal steps. Between passable cells a step is legal both ways or neither. */
WF_INLINE unsigned wf_ground_moves(const wf_ground *ground, unsigned ways, wf_spot spot,
                                   wf_index next[WF_MAX_DIRECTIONS]) {
    unsigned open = wf_ground_look(ground, ways, spot, next);
    return ways == WF_EIGHT_WAYS ? open & ground->uncut[open] : open;
}

static inline wf_place wf_ground_place(const wf_ground *ground, wf_spot spot) {
    const wf_frame *frame = &ground->map->frame;
    if (frame->offset == WF_NO_OFFSET) {
        return (wf_place){spot.x, spot.y};
    }
    int32_t shift = wf_offset_shift(frame->offset, wf_frame_parity(frame, spot));
    return wf_shifts_rows(frame->offset) ? (wf_place){2 * spot.x + shift, spot.y}
                                         : (wf_place){2 * spot.y + shift, spot.x};
}

static inline wf_place wf_ground_stride(const wf_ground *ground, wf_place place, int direction) {
    wf_place stride = ground->strides[direction];
    return (wf_place){place.along + stride.along, place.across + stride.across};
}

/* What the trip between two places would cost on the cheapest terrain, with nothing in the way. */
WF_INLINE wf_cost wf_ground_bound(const wf_ground *ground, unsigned ways, wf_place a, wf_place b) {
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
