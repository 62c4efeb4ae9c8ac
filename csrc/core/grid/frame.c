#include "core/grid/frame.h"

#include <stdlib.h>

#include "core/grid/line.h"

void wf_frame_finish(wf_frame *frame) {
    for (int parity = 0; parity < 2; parity++) {
        wf_cell cell = wf_tile_to_cell(frame->grid, frame->offset, (wf_tile){parity, parity});
        for (int direction = 0; direction < WF_MAX_DIRECTIONS; direction++) {
            wf_cell next = wf_cell_add(cell, wf_direction_vector(frame->grid, direction));
            wf_tile tile = wf_cell_to_tile(frame->grid, frame->offset, next);
            frame->step_x[parity][direction] = (int8_t)(tile.col - parity);
            frame->step_y[parity][direction] = (int8_t)(tile.row - parity);
        }
    }
}

int32_t wf_frame_strides(const wf_frame *frame, int32_t strides[2][WF_MAX_DIRECTIONS]) {
    for (int parity = 0; parity < 2; parity++) {
        for (int direction = 0; direction < WF_MAX_DIRECTIONS; direction++) {
            strides[parity][direction] =
                frame->step_y[parity][direction] * frame->width + frame->step_x[parity][direction];
        }
    }
    return frame->grid == WF_SQUARE && frame->offset != WF_NO_OFFSET ? 2 : 1;
}

bool wf_frame_has_odd_seam(const wf_frame *frame) {
    return (frame->wrap_y && wf_shifts_rows(frame->offset) && (frame->height & 1)) ||
           (frame->wrap_x && wf_shifts_columns(frame->offset) && (frame->width & 1));
}

bool wf_frame_fits(const wf_frame *frame) {
    /* Components are monotone along rows and columns, so the corners hold the extremes. */
    for (int corner = 0; corner < 4; corner++) {
        wf_spot spot = {corner & 1 ? frame->width - 1 : 0, corner & 2 ? frame->height - 1 : 0};
        wf_cell cell = wf_spot_cell(frame, spot);
        if (!wf_cell_fits(frame->grid, cell.x, cell.y)) {
            return false;
        }
    }
    return true;
}

bool wf_frame_equal(const wf_frame *a, const wf_frame *b) {
    return a->grid == b->grid && a->offset == b->offset && a->origin.col == b->origin.col &&
           a->origin.row == b->origin.row && a->width == b->width && a->height == b->height &&
           a->wrap_x == b->wrap_x && a->wrap_y == b->wrap_y;
}

wf_tile wf_canonical_tile(const wf_frame *frame, wf_cell cell) {
    wf_tile tile = wf_cell_to_tile(frame->grid, frame->offset, cell);
    if (frame->wrap_x) {
        tile.col = frame->origin.col + wf_modulo(tile.col - frame->origin.col, frame->width);
    }
    if (frame->wrap_y) {
        tile.row = frame->origin.row + wf_modulo(tile.row - frame->origin.row, frame->height);
    }
    return tile;
}

/* What to add to the far end of a gap of `halves` half tiles to go the short way round. */
static int32_t shortcut(int32_t halves, int32_t count) {
    if (abs(halves) <= count) {
        return 0;
    }
    return halves > 0 ? -count : count;
}

/* Each metric is symmetric about the screen's axes, so each axis can be shortened on its own. */
wf_cell wf_frame_delta(const wf_frame *frame, wf_cell from, wf_cell to) {
    if (!wf_frame_has_seam(frame)) {
        return wf_cell_sub(to, from);
    }
    wf_offset offset = frame->offset;
    wf_tile a = wf_canonical_tile(frame, from);
    wf_tile b = wf_canonical_tile(frame, to);
    wf_tile start = wf_half_tiles(offset, a);
    wf_tile end = wf_half_tiles(offset, b);
    b.col += frame->wrap_x ? shortcut(end.col - start.col, frame->width) : 0;
    b.row += frame->wrap_y ? shortcut(end.row - start.row, frame->height) : 0;
    return wf_cell_sub(wf_tile_to_cell(frame->grid, offset, b),
                       wf_tile_to_cell(frame->grid, offset, a));
}

wf_cell wf_frame_line_cell(const wf_frame *frame, wf_cell from, wf_cell delta, int32_t step) {
    return wf_canonical_cell(frame, wf_cell_add(from, wf_line_cell(frame->grid, delta, step)));
}

int wf_frame_neighbors(const wf_frame *frame, wf_spot spot, int stride,
                       wf_index out[WF_MAX_DIRECTIONS]) {
    bool narrow = (frame->wrap_x && frame->width < 5) || (frame->wrap_y && frame->height < 5);
    wf_index own = narrow ? wf_tile_index(frame, wf_spot_tile(frame, spot)) : WF_NOWHERE;
    int count = 0;
    for (int direction = 0; direction < wf_direction_count(frame->grid); direction += stride) {
        wf_index index = wf_frame_step(frame, spot, direction);
        bool wanted = index != WF_NOWHERE && index != own;
        for (int i = 0; i < count && narrow; i++) {
            wanted = wanted && out[i] != index;
        }
        out[count] = index;
        count += wanted;
    }
    return count;
}
