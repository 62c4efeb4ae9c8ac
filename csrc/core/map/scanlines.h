/* A frame as the screen shows it: level lines of cells, whose x goes up in twos.
 *
 *     no offset      rows shifted     columns shifted: two lines to a row
 *     0   2   4      0   2   4        0   2   4
 *     0   2   4        1   3   5        1   3
 *
 * Every metric grows with the gaps in x and in lines, each on its own. So the cells of a line that
 * lie within some distance of a point follow each other, and each seam can be crossed on its own.
 */
#ifndef WF_MAP_SCANLINES_H
#define WF_MAP_SCANLINES_H

#include "core/grid/frame.h"

static inline int32_t wf_scanlines_per_row(const wf_frame *frame) {
    return wf_shifts_columns(frame->offset) ? 2 : 1;
}

static inline int32_t wf_scanline_count(const wf_frame *frame) {
    return frame->height * wf_scanlines_per_row(frame);
}

/* Above every x, and the period of x across a seam. */
static inline int32_t wf_scanline_length(const wf_frame *frame) {
    return 2 * frame->width / wf_scanlines_per_row(frame);
}

/* The x of a line's first cell: 0 or 1. */
static inline int32_t wf_scanline_start(const wf_frame *frame, int32_t line) {
    if (frame->offset == WF_NO_OFFSET) {
        return 0;
    }
    int32_t first = wf_shifts_rows(frame->offset) ? frame->origin.row : frame->origin.col;
    return (first + line + (frame->offset == WF_EVEN_R || frame->offset == WF_EVEN_Q)) & 1;
}

static inline int32_t wf_scanline_cells(const wf_frame *frame, int32_t line) {
    return (wf_scanline_length(frame) - wf_scanline_start(frame, line) + 1) / 2;
}

/* The smallest gap in x between cells that are `down` lines apart. */
static inline int32_t wf_least_gap(const wf_frame *frame, int32_t down) {
    return frame->offset == WF_NO_OFFSET ? 0 : down & 1;
}

/* The vector between cells that are `across` apart in x and `down` lines apart. */
static inline wf_cell wf_gap_vector(const wf_frame *frame, int32_t across, int32_t down) {
    if (frame->offset == WF_NO_OFFSET) {
        return (wf_cell){across / 2, down};
    }
    if (frame->grid == WF_SQUARE) {
        return (wf_cell){(down + across) / 2, (down - across) / 2};
    }
    return wf_shifts_rows(frame->offset) ? (wf_cell){(across - down) / 2, down}
                                         : (wf_cell){across, (down - across) / 2};
}

#endif
