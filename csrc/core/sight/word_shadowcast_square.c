/* Squares are scanned in four quadrants: two by rows, and two by columns. */
#include "core/sight/word_shadowcast.h"

#include <string.h>

/* Slopes are fixed point, and yet exact. On a bitmap of MOST_SIDE, a slope times a depth is off by
 * 2^27 at most, while one that misses a cell's center or side does so by 2^32 at least. So an
 * EPSILON between the two settles every tie as fractions would. */
enum {
    MOST_SIDE = 1 << 13,
    FRACTION_BITS = 46
};
#define ONE (INT64_C(1) << FRACTION_BITS)
#define EPSILON (INT64_C(1) << 29)

typedef wf_word_beam beam;

/* What is the same for a row in all four quadrants. */
typedef struct row_shape {
    int64_t half;  /* the slope that half a cell makes at this depth */
    int32_t width; /* the last column within the radius */
} row_shape;

/* The two quadrants whose rows are one kind of line. Places count from the bitmap's corner. */
typedef struct scan {
    wf_word_plane plane;
    wf_word_scratch *scratch;
    wf_allocator *allocator;
} scan;

/* One row of a quadrant. */
typedef struct row {
    int64_t depth, half;
    int64_t center;      /* the viewer's place along the line */
    int64_t first, last; /* the places within the radius and on the map */
} row;

bool wf_square_words_fit(const wf_frame *frame, const wf_bitmap *bitmap) {
    return frame->offset == WF_NO_OFFSET && bitmap->width <= MOST_SIDE &&
           bitmap->height <= MOST_SIDE;
}

/* `deepest` is within the radius. */
static void make_shapes(wf_word_scratch *own, const wf_sight_query *query, int32_t deepest) {
    row_shape *shapes = own->shapes;
    for (int32_t depth = (int32_t)own->shape_count; depth <= deepest; depth++) {
        int32_t width = depth > 0 ? shapes[depth - 1].width + 1 : 0;
        while (wf_length(WF_SQUARE, query->metric, (wf_cell){depth, width}) > query->radius) {
            width--;
        }
        shapes[own->shape_count++] = (row_shape){depth > 0 ? ONE / 2 / depth : 0, width};
    }
}

/* Paints what a beam shows in one word of a row, whose places count from the word's start. Writes
 * the beams that get through, 32 at most, and returns their end. */
static inline beam *cast_beam(const row *at, beam light, wf_obstacles obstacles, uint64_t *seen,
                              beam *out) {
    int64_t low = at->center * ONE + light.low * at->depth;
    int64_t high = at->center * ONE + light.high * at->depth;
    int64_t touched_first = (low + ONE / 2 + EPSILON) >> FRACTION_BITS;
    int64_t touched_last = (high + ONE / 2 - EPSILON) >> FRACTION_BITS;
    int64_t first = WF_MAX(touched_first, at->first);
    int64_t last = WF_MIN(touched_last, at->last);
    if (first > last) {
        return out;
    }
    uint64_t first_bit = UINT64_C(1) << first;
    uint64_t last_bit = UINT64_C(1) << last;
    uint64_t touched = 2 * last_bit - first_bit;
    uint64_t off_center = (uint64_t)(low - EPSILON > first * ONE) << first |
                          (uint64_t)(high + EPSILON < last * ONE) << last;
    *seen |= touched & (obstacles.opaque | ~off_center);

    uint64_t clear = touched & ~(obstacles.opaque | obstacles.blocked);
    uint64_t starts = clear & ~(clear << 1);
    uint64_t ends = clear & ~(clear >> 1);
    for (; starts; starts &= starts - 1, ends &= ends - 1) {
        int64_t start = (2 * (wf_lowest_bit(starts) - at->center) - 1) * at->half;
        int64_t end = (2 * (wf_lowest_bit(ends) - at->center) + 1) * at->half;
        *out++ = (beam){WF_MAX(light.low, start), WF_MIN(light.high, end)};
    }
    return out;
}

/* Scans a row that fits one word, as all do up to a radius of 31. */
WF_INLINE wf_status scan_short_row(const scan *self, int32_t line, const row *at, const beam *beams,
                                   size_t count, beam **out) {
    wf_obstacles obstacles;
    uint64_t seen = 0;
    WF_TRY(wf_read_obstacles(&self->plane, line, 0, &obstacles));
    beam *next = *out;
    for (size_t i = 0; i < count; i++) {
        next = cast_beam(at, beams[i], obstacles, &seen, next);
    }
    *out = next;
    *wf_plane_line(self->plane.seen, line) |= seen;
    return WF_OK;
}

/* Scans one beam over as many words as it touches, and joins it up again where they meet. */
static wf_status scan_wide_beam(const scan *self, int32_t line, const row *at, beam light,
                                beam **out) {
    int64_t first = WF_MAX(at->center + (light.low * at->depth >> FRACTION_BITS), at->first);
    int64_t last = WF_MIN(at->center + (light.high * at->depth >> FRACTION_BITS) + 1, at->last);
    uint64_t *seen = wf_plane_line(self->plane.seen, line);
    const beam *own = *out;
    for (int64_t word = first / WF_BLOCK; word * WF_BLOCK <= last; word++) {
        int64_t start = word * WF_BLOCK;
        row part = {at->depth, at->half, at->center - start, WF_MAX(at->first - start, 0),
                    WF_MIN(at->last - start, WF_BLOCK - 1)};
        wf_obstacles obstacles;
        WF_TRY(wf_read_obstacles(&self->plane, line, (int32_t)word, &obstacles));
        beam *added = *out;
        *out = cast_beam(&part, light, obstacles, &seen[word], added);
        if (added > own && added < *out && added[-1].high == added->low) {
            added[-1].high = added->high;
            --*out;
            memmove(added, added + 1, (size_t)(*out - added) * sizeof *added);
        }
    }
    return WF_OK;
}

WF_INLINE wf_status scan_row(const scan *self, int32_t line, const row *at, const beam *beams,
                             size_t count, beam **out) {
    if (self->plane.size.x <= WF_BLOCK) {
        return scan_short_row(self, line, at, beams, count, out);
    }
    for (size_t i = 0; i < count; i++) {
        WF_TRY(scan_wide_beam(self, line, at, beams[i], out));
    }
    return WF_OK;
}

/* Scans the lines from the viewer's to the bitmap's border, `step` apart. */
WF_INLINE wf_status scan_quadrant(scan self, int32_t step) {
    wf_word_scratch *own = self.scratch;
    int32_t deepest = wf_word_plane_depth(&self.plane, step);
    size_t count = 1;
    WF_TRY(WF_RESERVE(self.allocator, &own->beams[0], count));
    own->beams[0].items[0] = (beam){-ONE, ONE};
    for (int32_t depth = 1; depth <= deepest && count > 0; depth++) {
        /* Each opaque cell of the row splits one beam at most. */
        WF_TRY(
            WF_RESERVE(self.allocator, &own->beams[depth & 1], count + (size_t)self.plane.size.x));
        row_shape shape = ((const row_shape *)own->shapes)[depth];
        row at = {depth, shape.half, self.plane.viewer.x,
                  WF_MAX(self.plane.viewer.x - shape.width, 0),
                  WF_MIN(self.plane.viewer.x + shape.width, self.plane.size.x - 1)};
        beam *next = own->beams[depth & 1].items;
        WF_TRY(scan_row(&self, self.plane.viewer.y + step * depth, &at,
                        own->beams[~depth & 1].items, count, &next));
        count = (size_t)(next - own->beams[depth & 1].items);
    }
    return WF_OK;
}

wf_status wf_square_word_shadowcast(wf_vision *vision, wf_workspace *workspace,
                                    const wf_sight_query *query, const wf_bitmap *blocked,
                                    wf_bitmap *bitmap) {
    int32_t deepest = (int32_t)WF_MIN(query->radius, WF_MAX(bitmap->width, bitmap->height));
    scan self = {.scratch = wf_word_scratch_for(workspace, query, deepest, sizeof(row_shape)),
                 .allocator = workspace->allocator};
    if (!self.scratch) {
        return WF_NO_MEMORY;
    }
    make_shapes(self.scratch, query, deepest);
    WF_UNROLL
    for (wf_lines lines = WF_ROWS; lines <= WF_COLUMNS; lines++) {
        self.plane = wf_word_plane_of(vision, query, blocked, bitmap, lines);
        WF_TRY(scan_quadrant(self, -1));
        WF_TRY(scan_quadrant(self, 1));
    }
    return WF_OK;
}
