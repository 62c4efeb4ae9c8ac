#include "core/route/ground.h"

static wf_site period_of(const wf_frame *frame) {
    const int32_t open = INT32_MAX / 2;
    int32_t x = frame->wrap_x ? frame->width * (wf_shifts_rows(frame->offset) ? 2 : 1) : open;
    int32_t y = frame->wrap_y ? frame->height * (wf_shifts_columns(frame->offset) ? 2 : 1) : open;
    return wf_shifts_columns(frame->offset) ? (wf_site){y, x} : (wf_site){x, y};
}

void wf_ground_init(wf_ground *ground) {
    const wf_frame *frame = &ground->map->frame;
    unsigned square_ways = ground->prices.diagonal ? WF_EIGHT_WAYS : WF_FOUR_WAYS;
    ground->ways = frame->grid == WF_HEX ? WF_SIX_WAYS : square_ways;
    ground->rim = wf_frame_strides(frame, ground->strides);
    ground->terrain = ground->map->terrain;
    ground->inner_width = (uint32_t)WF_MAX(frame->width - 2 * ground->rim, 0);
    ground->inner_height = (uint32_t)WF_MAX(frame->height - 2 * ground->rim, 0);
    ground->period = period_of(frame);
    for (unsigned open = 0; open < 256; open++) {
        bool eight = ground->ways == WF_EIGHT_WAYS;
        ground->uncut[open] =
            (uint8_t)(eight ? wf_uncut_steps(ground->prices.corners, open) : 0xFF);
    }
}

static wf_cost common_divisor(wf_cost a, wf_cost b) {
    while (b != 0) {
        wf_cost rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

void wf_ground_survey(wf_ground *ground) {
    const wf_map *map = ground->map;
    wf_cost least_straight = WF_MAX_STEP_COST;
    wf_cost least_diagonal = 2 * WF_MAX_STEP_COST;
    ground->common = ground->dearest = 0;
    ground->passable = 0;
    ground->even = true;
    ground->cheap_diagonals = false;
    for (size_t terrain = 1; terrain < map->census.count; terrain++) {
        wf_cost straight = map->census.items[terrain] ? ground->prices.straight[terrain] : 0;
        if (straight == 0) {
            continue;
        }
        wf_cost diagonal =
            ground->prices.diagonal ? ground->prices.diagonal[terrain] : 2 * straight;
        if (ground->passable > 0) {
            ground->even &= straight == ground->even_straight && diagonal == ground->even_diagonal;
        }
        ground->cheap_diagonals |= diagonal < straight;
        ground->even_straight = straight;
        ground->even_diagonal = diagonal;
        ground->passable += map->census.items[terrain];
        ground->common = common_divisor(straight, ground->common);
        ground->dearest = WF_MAX(ground->dearest, WF_MAX(straight, diagonal));
        least_straight = WF_MIN(least_straight, straight);
        least_diagonal = WF_MIN(least_diagonal, diagonal);
    }
    ground->least_straight = WF_MIN(least_straight, least_diagonal);
    ground->least_diagonal = WF_MIN(least_diagonal, 2 * ground->least_straight);
}

unsigned wf_ground_look_slowly(const wf_ground *ground, wf_spot spot, wf_index next[]) {
    const wf_frame *frame = &ground->map->frame;
    unsigned open = 0;
    for (int direction = 0; direction < WF_MAX_DIRECTIONS; direction++) {
        wf_index index =
            ground->ways >> direction & 1 ? wf_frame_step(frame, spot, direction) : WF_NOWHERE;
        next[direction] = index == WF_NOWHERE ? wf_spot_index(frame, spot) : index;
        open |= (unsigned)(index != WF_NOWHERE && wf_ground_price(ground, index) != 0) << direction;
    }
    return open;
}

unsigned wf_ground_find_moves(const wf_ground *ground, wf_index index, wf_index next[]) {
    const wf_frame *frame = &ground->map->frame;
    unsigned open = wf_ground_look(ground, ground->ways, index, next);
    unsigned moves = open & ground->uncut[open];
    wf_spot spot = wf_index_spot(frame, index);
    /* Staggered squares have no bit to spare for the parity. */
    if (ground->rim == 1 && wf_ground_is_inner(ground, spot)) {
        unsigned parity = frame->grid == WF_HEX ? (unsigned)wf_frame_parity(frame, spot) : 0;
        ground->exits[index] = (uint8_t)(moves | parity << 7);
    }
    return moves;
}

void wf_ground_note_edit(wf_ground *ground, wf_index index) {
    wf_index next[WF_MAX_DIRECTIONS];
    wf_ground_look_slowly(ground, wf_index_spot(&ground->map->frame, index), next);
    for (int direction = 0; direction < WF_MAX_DIRECTIONS; direction++) {
        ground->exits[next[direction]] = 0;
    }
}

/* The mask of the direction that is `eighths` of a turn from `way`. */
static unsigned turned(int way, int eighths) {
    return 1U << (way + eighths + 8) % 8;
}

/* Routes go diagonally first, so they turn aside only just past a wall that stopped them doing so
 * earlier. Where that wall stands depends on whether corners may be cut. */
static uint8_t onward_steps(const wf_ground *ground, int way, unsigned open) {
    bool diagonal = way & 1;
    bool cuts = ground->prices.corners != WF_CORNERS_NEVER;
    unsigned steps = turned(way, 0);
    for (int side = -1; side <= 1; side += 2) {
        bool wall_beside = !(open & turned(way, 2 * side));
        bool wall_behind = !(open & turned(way, 3 * side));
        if (diagonal) {
            steps |= turned(way, side) | (cuts && wall_behind ? turned(way, 2 * side) : 0);
        } else if (cuts ? wall_beside : wall_behind) {
            steps |= turned(way, side) | turned(way, 2 * side);
        }
    }
    return (uint8_t)(steps & open & ground->uncut[open]);
}

wf_status wf_ground_remember(wf_allocator *allocator, wf_ground *ground) {
    if (ground->onward) {
        return WF_OK;
    }
    size_t table = WF_MAX_DIRECTIONS * sizeof *ground->onward;
    ground->onward = wf_alloc_zeroed(allocator, 1, table + wf_frame_size(&ground->map->frame));
    if (!ground->onward) {
        return WF_NO_MEMORY;
    }
    ground->exits = (uint8_t *)ground->onward + table;
    for (int way = 0; way < WF_MAX_DIRECTIONS && ground->ways == WF_EIGHT_WAYS; way++) {
        for (unsigned open = 0; open < 256; open++) {
            ground->onward[way][open] = onward_steps(ground, way, open);
        }
    }
    return WF_OK;
}

void wf_ground_forget(wf_ground *ground) {
    wf_free(ground->onward);
    ground->onward = NULL;
    ground->exits = NULL;
}
