/* A frame is a map without its content: the grid, the rectangle of tiles, and how it wraps. It is
 * a small value that never changes, so results carry a copy.
 *
 * A wrapped axis joins its two borders at a *seam*. The cells that then name one tile are its
 * *aliases*, and the one within the frame's bounds is *canonical*. */
#ifndef WF_GRID_FRAME_H
#define WF_GRID_FRAME_H

#include "core/base/numeric.h"
#include "core/grid/offset.h"

#define WF_MAX_CELLS (1 << 26)

/* A tile's number, row by row from 0. Index order is the order in which regions list cells. */
typedef uint32_t wf_index;
#define WF_NOWHERE UINT32_MAX

/* A tile counted from the frame's first: x from 0 to width - 1, y from 0 to height - 1. */
typedef struct wf_spot {
    int32_t x, y;
} wf_spot;

typedef struct wf_frame {
    wf_grid grid;
    wf_offset offset;
    wf_tile origin;
    int32_t width, height;
    bool wrap_x, wrap_y;
    /* What a step adds to a spot, by wf_frame_parity and direction. */
    int8_t step_x[2][WF_MAX_DIRECTIONS], step_y[2][WF_MAX_DIRECTIONS];
} wf_frame;

/* Fills in the steps of a frame whose other fields are set. */
void wf_frame_finish(wf_frame *frame);

/* Writes what a step adds to an index, by parity and direction, and returns how many tiles in from
 * the border that may not hold. */
int32_t wf_frame_strides(const wf_frame *frame, int32_t strides[2][WF_MAX_DIRECTIONS]);

/* Whether a wrapped axis has an odd count of staggered lines, which cannot meet at the seam. */
bool wf_frame_has_odd_seam(const wf_frame *frame);

/* Whether every cell is within the limit on components. */
bool wf_frame_fits(const wf_frame *frame);

bool wf_frame_equal(const wf_frame *a, const wf_frame *b);

/* The tile of a cell, brought back across any seam. Along other axes it may be off the frame. */
wf_tile wf_canonical_tile(const wf_frame *frame, wf_cell cell);

/* The shortest vector from `from` to an alias of `to`, in every metric at once. Swapping the two
 * negates it, also half way round the world. Reads no size along an axis that does not wrap. */
wf_cell wf_frame_delta(const wf_frame *frame, wf_cell from, wf_cell to);

/* Writes the tiles one step from a spot, which may be off the frame, in every `stride`th direction,
 * and returns how many. On a narrow wrapped map several steps can lead to one tile, which is
 * written once, or back to the spot, which is left out. */
int wf_frame_neighbors(const wf_frame *frame, wf_spot spot, int stride,
                       wf_index out[WF_MAX_DIRECTIONS]);

/* The cell after `step` steps of the line from `from` along `delta`, as wf_frame_delta gives it,
 * brought back across any seam. It may be off the frame. The last step is wf_line_steps. */
wf_cell wf_frame_line_cell(const wf_frame *frame, wf_cell from, wf_cell delta, int32_t step);

static inline uint32_t wf_frame_size(const wf_frame *frame) {
    return (uint32_t)frame->width * (uint32_t)frame->height;
}

static inline bool wf_frame_has_seam(const wf_frame *frame) {
    return frame->wrap_x || frame->wrap_y;
}

/* The cell at wf_canonical_tile. */
static inline wf_cell wf_canonical_cell(const wf_frame *frame, wf_cell cell) {
    if (!wf_frame_has_seam(frame)) {
        return cell;
    }
    return wf_tile_to_cell(frame->grid, frame->offset, wf_canonical_tile(frame, cell));
}

/* Brings `spot` back across any seam. False if it is off the frame. */
static inline bool wf_frame_wrap(const wf_frame *frame, wf_spot *spot) {
    if ((uint32_t)spot->x >= (uint32_t)frame->width) {
        if (!frame->wrap_x) {
            return false;
        }
        spot->x = wf_modulo(spot->x, frame->width);
    }
    if ((uint32_t)spot->y >= (uint32_t)frame->height) {
        if (!frame->wrap_y) {
            return false;
        }
        spot->y = wf_modulo(spot->y, frame->height);
    }
    return true;
}

static inline wf_index wf_spot_index(const wf_frame *frame, wf_spot spot) {
    return (wf_index)spot.y * (wf_index)frame->width + (wf_index)spot.x;
}

static inline wf_spot wf_index_spot(const wf_frame *frame, wf_index index) {
    uint32_t width = (uint32_t)frame->width;
    return (wf_spot){(int32_t)(index % width), (int32_t)(index / width)};
}

static inline wf_tile wf_spot_tile(const wf_frame *frame, wf_spot spot) {
    return (wf_tile){frame->origin.col + spot.x, frame->origin.row + spot.y};
}

static inline wf_cell wf_spot_cell(const wf_frame *frame, wf_spot spot) {
    return wf_tile_to_cell(frame->grid, frame->offset, wf_spot_tile(frame, spot));
}

/* The canonical cell at `index`. */
static inline wf_cell wf_index_cell(const wf_frame *frame, wf_index index) {
    return wf_spot_cell(frame, wf_index_spot(frame, index));
}

/* The index of a tile or any alias of it, or WF_NOWHERE. */
static inline wf_index wf_tile_index(const wf_frame *frame, wf_tile tile) {
    wf_spot spot = {tile.col - frame->origin.col, tile.row - frame->origin.row};
    return wf_frame_wrap(frame, &spot) ? wf_spot_index(frame, spot) : WF_NOWHERE;
}

/* The index of a cell or any alias of it, or WF_NOWHERE. */
static inline wf_index wf_cell_index(const wf_frame *frame, wf_cell cell) {
    return wf_tile_index(frame, wf_cell_to_tile(frame->grid, frame->offset, cell));
}

/* The index at `offset` from `index`, or WF_NOWHERE. */
static inline wf_index wf_index_beside(const wf_frame *frame, wf_index index, wf_cell offset) {
    if (offset.x == 0 && offset.y == 0) {
        return index;
    }
    return wf_cell_index(frame, wf_cell_add(wf_index_cell(frame, index), offset));
}

/* 1 on an odd staggered line, else 0. Without an offset both parities step alike. */
static inline int wf_frame_parity(const wf_frame *frame, wf_spot spot) {
    wf_tile tile = wf_spot_tile(frame, spot);
    return (wf_shifts_columns(frame->offset) ? tile.col : tile.row) & 1;
}

/* The index one step from `spot`, across any seam, or WF_NOWHERE. */
static inline wf_index wf_frame_step(const wf_frame *frame, wf_spot spot, int direction) {
    int parity = wf_frame_parity(frame, spot);
    spot.x += frame->step_x[parity][direction];
    spot.y += frame->step_y[parity][direction];
    return wf_frame_wrap(frame, &spot) ? wf_spot_index(frame, spot) : WF_NOWHERE;
}

#endif
