/* Squares are scanned in four quadrants: two by rows, and two by columns. */
#include "core/sight/word_shadowcast.h"

#include <string.h>

#include "core/base/bits.h"

/* Slopes are fixed point, and yet exact. On a bitmap of MOST_SIDE, a slope times a depth is off by
 * 2^27 at most, while one that misses a cell's center or side does so by 2^32 at least. So a NUDGE
 * between the two settles every tie as fractions would. */
enum {
    MOST_SIDE = 1 << 13,
    POINT = 46
};
#define ONE (INT64_C(1) << POINT)
#define NUDGE (INT64_C(1) << 29)

typedef struct beam {
    int64_t low, high;
} beam;

/* What is the same for a row in all four quadrants. */
typedef struct ring {
    int64_t half;  /* the slope that half a cell makes at this depth */
    int32_t width; /* the last column within the radius */
} ring;

typedef struct scratch {
    WF_VECTOR(beam) beams[2];
    WF_VECTOR(ring) rings; /* by depth, for this radius and metric */
    double radius;
    wf_metric metric;
} scratch;

static void release(void *part) {
    scratch *self = part;
    wf_free(self->beams[0].items);
    wf_free(self->beams[1].items);
    wf_free(self->rings.items);
}

static const wf_part scratch_part = {sizeof(scratch), release};

/* The two quadrants whose rows are one kind of line. Places count from the bitmap's corner. */
typedef struct scan {
    wf_word_plane plane;
    scratch *scratch;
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

/* Makes the rings up to `depth`, which is within the radius. */
static wf_status make_rings(scratch *own, wf_allocator *allocator, const wf_sight_query *query,
                            int32_t depth) {
    if (own->radius != query->radius || own->metric != query->metric) {
        own->rings.count = 0;
        own->radius = query->radius;
        own->metric = query->metric;
    }
    WF_TRY(WF_RESERVE(allocator, &own->rings, (size_t)depth + 1));
    for (int32_t at = (int32_t)own->rings.count; at <= depth; at++) {
        int32_t width = at > 0 ? own->rings.items[at - 1].width + 1 : 0;
        while (wf_length(WF_SQUARE, query->metric, (wf_cell){at, width}) > query->radius) {
            width--;
        }
        own->rings.items[own->rings.count++] = (ring){at > 0 ? ONE / 2 / at : 0, width};
    }
    return WF_OK;
}

/* Paints what a beam shows in one word of a row, whose places count from the word's start. Writes
 * the beams that get through, 32 at most, and returns their end. */
static inline beam *shine(const row *at, beam light, wf_obstacles ahead, uint64_t *seen,
                          beam *out) {
    int64_t low = at->center * ONE + light.low * at->depth;
    int64_t high = at->center * ONE + light.high * at->depth;
    int64_t touched_first = (low + ONE / 2 + NUDGE) >> POINT;
    int64_t touched_last = (high + ONE / 2 - NUDGE) >> POINT;
    int64_t first = WF_MAX(touched_first, at->first);
    int64_t last = WF_MIN(touched_last, at->last);
    if (first > last) {
        return out;
    }
    uint64_t first_bit = UINT64_C(1) << first;
    uint64_t last_bit = UINT64_C(1) << last;
    uint64_t touched = 2 * last_bit - first_bit;
    uint64_t off_center = (uint64_t)(low - NUDGE > first * ONE) << first |
                          (uint64_t)(high + NUDGE < last * ONE) << last;
    *seen |= touched & (ahead.opaque | ~off_center);

    uint64_t clear = touched & ~(ahead.opaque | ahead.blocked);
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
    wf_obstacles ahead;
    uint64_t seen = 0;
    WF_TRY(wf_read_obstacles(&self->plane, line, 0, &ahead));
    beam *next = *out;
    for (size_t i = 0; i < count; i++) {
        next = shine(at, beams[i], ahead, &seen, next);
    }
    *out = next;
    *wf_plane_line(self->plane.seen, line) |= seen;
    return WF_OK;
}

/* Scans one beam over as many words as it touches, and joins it up again where they meet. */
static wf_status scan_wide_beam(const scan *self, int32_t line, const row *at, beam light,
                                beam **out) {
    int64_t first = WF_MAX(at->center + (light.low * at->depth >> POINT), at->first);
    int64_t last = WF_MIN(at->center + (light.high * at->depth >> POINT) + 1, at->last);
    uint64_t *seen = wf_plane_line(self->plane.seen, line);
    const beam *own = *out;
    for (int64_t word = first / WF_BLOCK; word * WF_BLOCK <= last; word++) {
        int64_t start = word * WF_BLOCK;
        row part = {at->depth, at->half, at->center - start, WF_MAX(at->first - start, 0),
                    WF_MIN(at->last - start, WF_BLOCK - 1)};
        wf_obstacles ahead;
        WF_TRY(wf_read_obstacles(&self->plane, line, (int32_t)word, &ahead));
        beam *added = *out;
        *out = shine(&part, light, ahead, &seen[word], added);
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
    scratch *own = self.scratch;
    int32_t deepest = wf_word_plane_depth(&self.plane, step);
    size_t count = 1;
    WF_TRY(WF_RESERVE(self.allocator, &own->beams[0], count));
    own->beams[0].items[0] = (beam){-ONE, ONE};
    for (int32_t depth = 1; depth <= deepest && count > 0; depth++) {
        /* Each opaque cell of the row splits one beam at most. */
        WF_TRY(
            WF_RESERVE(self.allocator, &own->beams[depth & 1], count + (size_t)self.plane.size.x));
        ring round = own->rings.items[depth];
        row at = {depth, round.half, self.plane.viewer.x,
                  WF_MAX(self.plane.viewer.x - round.width, 0),
                  WF_MIN(self.plane.viewer.x + round.width, self.plane.size.x - 1)};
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
    scan self = {.scratch = wf_workspace_part(workspace, &scratch_part),
                 .allocator = workspace->allocator};
    if (!self.scratch) {
        return WF_NO_MEMORY;
    }
    int32_t side = WF_MAX(bitmap->width, bitmap->height);
    WF_TRY(make_rings(self.scratch, self.allocator, query, (int32_t)WF_MIN(query->radius, side)));
    WF_UNROLL
    for (wf_lines lines = WF_ROWS; lines <= WF_COLUMNS; lines++) {
        self.plane = wf_word_plane_of(vision, query, blocked, bitmap, lines);
        WF_TRY(scan_quadrant(self, -1));
        WF_TRY(scan_quadrant(self, 1));
    }
    return WF_OK;
}
