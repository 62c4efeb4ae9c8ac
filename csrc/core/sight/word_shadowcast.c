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
    wf_bitmap blocked; /* the query's blocked cells, on both planes */
} scratch;

static void release(void *part) {
    scratch *self = part;
    wf_free(self->beams[0].items);
    wf_free(self->beams[1].items);
    wf_free(self->rings.items);
    wf_bitmap_free(&self->blocked);
}

static const wf_part scratch_part = {sizeof(scratch), release};

/* The two quadrants whose rows are one kind of line. Places count from the bitmap's corner: along
 * a line, and across the lines. */
typedef struct scan {
    wf_opacity *opacity;
    scratch *scratch;
    wf_allocator *allocator;
    wf_lines lines;
    wf_plane *plane;
    const wf_plane *blocked;      /* or NULL */
    wf_spot corner, viewer, size; /* x is along, y is across */
} scan;

/* What stops light in one word of a line. */
typedef struct obstacles {
    uint64_t opaque, blocked;
} obstacles;

/* One row of a quadrant. */
typedef struct row {
    int64_t depth, half;
    int64_t center;      /* the viewer's place along the line */
    int64_t first, last; /* the places within the radius and on the map */
} row;

bool wf_word_shadowcast_applies(const wf_vision *vision, const wf_bitmap *bitmap) {
    const wf_frame *frame = &vision->map->frame;
    return frame->grid == WF_SQUARE && frame->offset == WF_NO_OFFSET && !vision->has_height &&
           vision->walls.count == 0 && bitmap->width <= MOST_SIDE && bitmap->height <= MOST_SIDE &&
           !wf_bitmap_crosses_seam(bitmap, frame);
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

static inline const wf_opacity_patch *patch_at(const scan *self, size_t along, size_t across) {
    return self->lines == WF_ROWS ? wf_opacity_at(self->opacity, along, across)
                                  : wf_opacity_at(self->opacity, across, along);
}

/* Reads what lies under one word of a bitmap line. Bits past the bitmap mean nothing. */
static inline wf_status read_obstacles(const scan *self, int32_t line, int32_t word,
                                       obstacles *out) {
    size_t across = (size_t)self->corner.y + (size_t)line;
    size_t along = (size_t)self->corner.x + (size_t)word * WF_BLOCK;
    size_t last = WF_MIN(along + WF_BLOCK, (size_t)self->corner.x + (size_t)self->size.x) - 1;
    const wf_opacity_patch *low = patch_at(self, along / WF_BLOCK, across / WF_BLOCK);
    const wf_opacity_patch *high = patch_at(self, last / WF_BLOCK, across / WF_BLOCK);
    if (!low || !high) {
        return WF_NO_MEMORY;
    }
    const wf_plane *blocked = self->blocked;
    out->blocked =
        blocked ? blocked->words.items[(size_t)line * blocked->stride + (size_t)word] : 0;
    out->opaque = low->lines[self->lines][across % WF_BLOCK] >> along % WF_BLOCK |
                  high->lines[self->lines][across % WF_BLOCK] << 1
                                                              << (WF_BLOCK - 1 - along % WF_BLOCK);
    return WF_OK;
}

/* Paints what a beam shows in one word of a row, whose places count from the word's start. Writes
 * the beams that get through, 32 at most, and returns their end. */
static inline beam *shine(const row *at, beam light, obstacles ahead, uint64_t *seen, beam *out) {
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
static inline wf_status scan_short_row(const scan *self, int32_t line, const row *at,
                                       const beam *beams, size_t count, beam **out) {
    obstacles ahead;
    uint64_t seen = 0;
    WF_TRY(read_obstacles(self, line, 0, &ahead));
    beam *next = *out;
    for (size_t i = 0; i < count; i++) {
        next = shine(at, beams[i], ahead, &seen, next);
    }
    *out = next;
    *wf_plane_line(self->plane, line) |= seen;
    return WF_OK;
}

/* Scans one beam over as many words as it touches, and joins it up again where they meet. */
static wf_status scan_wide_beam(const scan *self, int32_t line, const row *at, beam light,
                                beam **out) {
    int64_t first = WF_MAX(at->center + (light.low * at->depth >> POINT), at->first);
    int64_t last = WF_MIN(at->center + (light.high * at->depth >> POINT) + 1, at->last);
    uint64_t *seen = wf_plane_line(self->plane, line);
    const beam *own = *out;
    for (int64_t word = first / WF_BLOCK; word * WF_BLOCK <= last; word++) {
        int64_t start = word * WF_BLOCK;
        row part = {at->depth, at->half, at->center - start, WF_MAX(at->first - start, 0),
                    WF_MIN(at->last - start, WF_BLOCK - 1)};
        obstacles ahead;
        WF_TRY(read_obstacles(self, line, (int32_t)word, &ahead));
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

static inline wf_status scan_row(const scan *self, int32_t line, const row *at, const beam *beams,
                                 size_t count, beam **out) {
    if (self->size.x <= WF_BLOCK) {
        return scan_short_row(self, line, at, beams, count, out);
    }
    for (size_t i = 0; i < count; i++) {
        WF_TRY(scan_wide_beam(self, line, at, beams[i], out));
    }
    return WF_OK;
}

/* Scans the lines from the viewer's to the bitmap's border, `step` apart. */
static wf_status scan_quadrant(scan self, int32_t step) {
    scratch *own = self.scratch;
    int32_t deepest = step < 0 ? self.viewer.y : self.size.y - 1 - self.viewer.y;
    size_t count = 1;
    WF_TRY(WF_RESERVE(self.allocator, &own->beams[0], count));
    own->beams[0].items[0] = (beam){-ONE, ONE};
    for (int32_t depth = 1; depth <= deepest && count > 0; depth++) {
        /* Each opaque cell of the row splits one beam at most. */
        WF_TRY(WF_RESERVE(self.allocator, &own->beams[depth & 1], count + (size_t)self.size.x));
        ring round = own->rings.items[depth];
        row at = {depth, round.half, self.viewer.x, WF_MAX(self.viewer.x - round.width, 0),
                  WF_MIN(self.viewer.x + round.width, self.size.x - 1)};
        beam *next = own->beams[depth & 1].items;
        WF_TRY(scan_row(&self, self.viewer.y + step * depth, &at, own->beams[~depth & 1].items,
                        count, &next));
        count = (size_t)(next - own->beams[depth & 1].items);
    }
    return WF_OK;
}

static wf_spot along_first(wf_lines lines, int32_t x, int32_t y) {
    return lines == WF_ROWS ? (wf_spot){x, y} : (wf_spot){y, x};
}

static wf_status paint_blocked(wf_bitmap *bitmap, wf_allocator *allocator, const wf_frame *frame,
                               const wf_sight_query *query) {
    WF_TRY(wf_bitmap_open(bitmap, allocator, frame, query));
    WF_TRY(wf_bitmap_open_columns(bitmap, allocator));
    for (size_t i = 0; i < query->blocked->count; i++) {
        wf_run run = query->blocked->items[i];
        for (wf_index index = run.first; index < run.end; index++) {
            wf_spot spot = wf_index_spot(frame, index);
            int32_t x = spot.x - bitmap->corner.x;
            int32_t y = spot.y - bitmap->corner.y;
            if (x >= 0 && x < bitmap->width && y >= 0 && y < bitmap->height) {
                wf_plane_paint(&bitmap->planes[WF_ROWS], y, x);
                wf_plane_paint(&bitmap->planes[WF_COLUMNS], x, y);
            }
        }
    }
    return WF_OK;
}

wf_status wf_word_shadowcast_view(wf_vision *vision, wf_workspace *workspace,
                                  const wf_sight_query *query, wf_bitmap *bitmap) {
    scan self = {.opacity = &vision->opacity, .allocator = workspace->allocator};
    self.scratch = wf_workspace_part(workspace, &scratch_part);
    if (!self.scratch) {
        return WF_NO_MEMORY;
    }
    wf_spot corner = bitmap->corner;
    int32_t side = WF_MAX(bitmap->width, bitmap->height);
    WF_TRY(make_rings(self.scratch, self.allocator, query, (int32_t)WF_MIN(query->radius, side)));
    WF_TRY(wf_opacity_refresh(self.opacity, vision->allocator, vision->map, vision->opaque.items));
    WF_TRY(wf_bitmap_open_columns(bitmap, self.allocator));
    wf_bitmap *blocked = &self.scratch->blocked;
    if (query->blocked) {
        WF_TRY(paint_blocked(blocked, self.allocator, &vision->map->frame, query));
    }
    for (self.lines = WF_ROWS; self.lines <= WF_COLUMNS; self.lines++) {
        self.plane = &bitmap->planes[self.lines];
        self.blocked = query->blocked ? &blocked->planes[self.lines] : NULL;
        self.corner = along_first(self.lines, corner.x, corner.y);
        self.viewer = along_first(self.lines, query->spot.x - corner.x, query->spot.y - corner.y);
        self.size = along_first(self.lines, bitmap->width, bitmap->height);
        WF_TRY(scan_quadrant(self, -1));
        WF_TRY(scan_quadrant(self, 1));
    }
    wf_bitmap_merge_columns(bitmap);
    return WF_OK;
}
