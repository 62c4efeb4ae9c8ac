/* The lit slopes of one sector: beams between exact slopes, each with the height of the
 * highest thing that it has passed over. */
#ifndef WF_SIGHT_LIT_SLOPES_H
#define WF_SIGHT_LIT_SLOPES_H

#include <stdint.h>

#include "core/base/memory.h"

/* The slope col / depth, moved by an infinitesimal: that is how a bound includes or excludes a
 * single line. `depth` is not negative. */
typedef struct wf_slope {
    int32_t col, depth;
    int32_t epsilon; /* -1, 0 or 1 */
} wf_slope;

/* As a shadow, its `top` is the height of what casts it: infinity puts the light out. */
typedef struct wf_beam {
    wf_slope low, high;
    double top;
} wf_beam;

/* A gap buffer, since shadows come nearly in order. The beams are those before `gap`, and those
 * from `resume` to the capacity. All zeros is no light. */
typedef struct wf_lit_slopes {
    wf_beam *beams;
    size_t gap, resume, capacity;
} wf_lit_slopes;

/* Below, at or above 0. */
static inline int64_t wf_slope_compare(wf_slope a, wf_slope b) {
    return 4 * ((int64_t)a.col * b.depth - (int64_t)b.col * a.depth) + a.epsilon - b.epsilon;
}

static inline wf_slope wf_slope_min(wf_slope a, wf_slope b) {
    return wf_slope_compare(a, b) <= 0 ? a : b;
}

static inline wf_slope wf_slope_max(wf_slope a, wf_slope b) {
    return wf_slope_compare(a, b) >= 0 ? a : b;
}

static inline size_t wf_lit_slopes_count(const wf_lit_slopes *slopes) {
    return slopes->gap + slopes->capacity - slopes->resume;
}

/* The beams ascend, and do not overlap. */
static inline const wf_beam *wf_lit_slopes_beam(const wf_lit_slopes *slopes, size_t n) {
    return &slopes->beams[n < slopes->gap ? n : n - slopes->gap + slopes->resume];
}

/* Leaves this one beam. */
wf_status wf_lit_slopes_reset(wf_lit_slopes *slopes, wf_allocator *allocator, wf_beam beam);

/* Raises the beams to the shadow's top, as far as it covers them. */
wf_status wf_lit_slopes_cast(wf_lit_slopes *slopes, wf_allocator *allocator, const wf_beam *shadow);

#endif
