/* Run-based labeling with union-find. A *segment* is a piece of a run within one row, whose cells
 * are connected. Between staggered squares they need not be, so there it is a single cell. */
#include "core/map/components.h"

#include <stdlib.h>

typedef struct segment {
    wf_run run;
    uint32_t parent; /* never a later segment, so a root is its component's first */
    uint32_t label;  /* of its component */
} segment;

typedef struct component {
    uint32_t size, root;
    uint32_t run_count;
    wf_index end; /* of its latest segment */
} component;

typedef struct labeling {
    const wf_frame *frame;
    bool single_cells;
    WF_VECTOR(segment) segments;
    WF_VECTOR(component) components;
} labeling;

static wf_status split(wf_allocator *allocator, labeling *self, const wf_region *region) {
    uint32_t length = self->single_cells ? 1 : (uint32_t)self->frame->width;
    size_t most = region->run_count + WF_MIN(region->count / length + region->run_count,
                                             wf_frame_size(self->frame) / length);
    WF_TRY(WF_RESERVE(allocator, &self->segments, WF_MIN(most, region->count)));
    uint32_t count = 0;
    for (const wf_run *run = region->runs; run < region->runs + region->run_count; run++) {
        for (wf_index first = run->first; first < run->end; count++) {
            wf_index end = WF_MIN(run->end, first - first % length + length);
            self->segments.items[count] = (segment){{first, end}, count, 0};
            first = end;
        }
    }
    self->segments.count = count;
    return WF_OK;
}

/* With path halving. */
static uint32_t root_of(segment *segments, uint32_t n) {
    while (segments[n].parent != n) {
        n = segments[n].parent = segments[segments[n].parent].parent;
    }
    return n;
}

/* The first segment that ends after `index`. Except at a seam it is at or just after `hint`. */
static uint32_t seek(const labeling *self, uint32_t hint, wf_index index) {
    const segment *segments = self->segments.items;
    if (hint > 0 && segments[hint - 1].run.end > index) {
        uint32_t span = hint;
        for (hint = 0; span > 0; span /= 2) {
            hint += segments[hint + span / 2].run.end <= index ? (span + 1) / 2 : 0;
        }
    }
    while (hint < self->segments.count && segments[hint].run.end <= index) {
        hint++;
    }
    return hint;
}

/* Joins segment `n` to all that meet `length` cells of one row, from `spot` on. */
static void join(labeling *self, uint32_t n, wf_spot spot, uint32_t length, uint32_t *hint) {
    if (!wf_frame_wrap(self->frame, &spot)) {
        return;
    }
    segment *segments = self->segments.items;
    wf_index first = wf_spot_index(self->frame, spot);
    *hint = seek(self, *hint, first);
    for (uint32_t m = *hint; m < self->segments.count && segments[m].run.first < first + length;
         m++) {
        uint32_t a = root_of(segments, n);
        uint32_t b = root_of(segments, m);
        segments[WF_MAX(a, b)].parent = WF_MIN(a, b);
    }
}

/* Of two opposite steps only the one that leads down, or else right, is needed. Whatever the
 * inner cells of a segment touch that way lies straight below the segment. */
static void join_all(labeling *self, int stride) {
    const wf_frame *frame = self->frame;
    uint32_t hints[WF_MAX_DIRECTIONS + 1] = {0};
    for (uint32_t n = 0; n < self->segments.count; n++) {
        wf_run run = self->segments.items[n].run;
        wf_spot left = wf_index_spot(frame, run.first);
        wf_spot right = {left.x + (int32_t)(run.end - run.first) - 1, left.y};
        if (!self->single_cells) {
            join(self, n, (wf_spot){left.x, left.y + 1}, run.end - run.first,
                 &hints[WF_MAX_DIRECTIONS]);
        }
        for (int direction = 0; direction < wf_direction_count(frame->grid); direction += stride) {
            wf_spot end =
                frame->step_x[0][direction] + frame->step_x[1][direction] > 0 ? right : left;
            int parity = wf_frame_parity(frame, end);
            wf_spot step = {frame->step_x[parity][direction], frame->step_y[parity][direction]};
            bool down = step.y > 0 && (step.x != 0 || self->single_cells);
            bool across =
                step.y == 0 && step.x > 0 && (self->single_cells || end.x + 1 == frame->width);
            if (down || across) {
                join(self, n, (wf_spot){end.x + step.x, end.y + step.y}, 1, &hints[direction]);
            }
        }
    }
}

/* Makes each segment's parent its root, and measures the components. */
static wf_status measure(wf_allocator *allocator, labeling *self) {
    segment *segments = self->segments.items;
    for (uint32_t n = 0; n < self->segments.count; n++) {
        uint32_t root = segments[n].parent = segments[segments[n].parent].parent;
        if (root == n) {
            segments[n].label = (uint32_t)self->components.count;
            WF_TRY(WF_PUSH(allocator, &self->components, (component){0, n, 0, WF_NOWHERE}));
        }
        component *part = &self->components.items[segments[root].label];
        part->size += segments[n].run.end - segments[n].run.first;
        part->run_count += part->end != segments[n].run.first;
        part->end = segments[n].run.end;
    }
    return WF_OK;
}

static int compare_components(const void *left, const void *right) {
    const component *a = left;
    const component *b = right;
    return a->size != b->size ? WF_ORDER(b->size, a->size) : WF_ORDER(a->root, b->root);
}

/* A counting sort of the segments by component. */
static wf_status write_runs(wf_allocator *allocator, labeling *self, wf_runs *runs,
                            wf_indices *ends) {
    segment *segments = self->segments.items;
    component *parts = self->components.items;
    WF_TRY(WF_RESERVE(allocator, runs, self->segments.count));
    WF_TRY(WF_RESERVE(allocator, ends, self->components.count));
    qsort(parts, self->components.count, sizeof *parts, compare_components);
    for (uint32_t label = 0; label < self->components.count; label++) {
        segments[parts[label].root].label = label;
        parts[label].end = WF_NOWHERE;
        ends->items[ends->count++] = (uint32_t)runs->count;
        runs->count += parts[label].run_count;
    }
    for (const segment *each = segments; each < segments + self->segments.count; each++) {
        uint32_t label = segments[each->parent].label;
        if (parts[label].end != each->run.first) {
            runs->items[ends->items[label]++].first = each->run.first;
        }
        parts[label].end = runs->items[ends->items[label] - 1].end = each->run.end;
    }
    return WF_OK;
}

static wf_status label(wf_allocator *allocator, labeling *self, const wf_region *region, int stride,
                       wf_runs *runs, wf_indices *ends) {
    WF_TRY(split(allocator, self, region));
    join_all(self, stride);
    WF_TRY(measure(allocator, self));
    return self->components.items ? write_runs(allocator, self, runs, ends) : WF_OK;
}

wf_status wf_region_components(wf_allocator *allocator, const wf_region *region, int stride,
                               wf_runs *runs, wf_indices *ends) {
    const wf_frame *frame = &region->frame;
    labeling self = {.frame = frame};
    self.single_cells = frame->grid == WF_SQUARE && frame->offset != WF_NO_OFFSET;
    runs->count = ends->count = 0;
    wf_status status = label(allocator, &self, region, stride, runs, ends);
    wf_free(self.segments.items);
    wf_free(self.components.items);
    return status;
}
