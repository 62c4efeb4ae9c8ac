#include "core/sight/lit_slopes.h"

#include <math.h>
#include <string.h>

/* One shadow adds two beams at most. */
static wf_status make_room(wf_lit_slopes *slopes, wf_allocator *allocator) {
    size_t old = slopes->capacity;
    if (slopes->resume - slopes->gap >= 2) {
        return WF_OK;
    }
    slopes->beams = wf_grow(allocator, slopes->beams, &slopes->capacity, old + 2, sizeof(wf_beam));
    if (slopes->capacity == old) {
        return WF_NO_MEMORY;
    }
    size_t after = old - slopes->resume;
    memmove(slopes->beams + slopes->capacity - after, slopes->beams + slopes->resume,
            after * sizeof(wf_beam));
    slopes->resume = slopes->capacity - after;
    return WF_OK;
}

wf_status wf_lit_slopes_reset(wf_lit_slopes *slopes, wf_allocator *allocator, wf_beam beam) {
    slopes->gap = 0;
    slopes->resume = slopes->capacity;
    WF_TRY(make_room(slopes, allocator));
    slopes->beams[slopes->gap++] = beam;
    return WF_OK;
}

/* Moves the gap to just before the first beam that reaches past `slope`. */
static void seek(wf_lit_slopes *slopes, wf_slope slope) {
    wf_beam *beams = slopes->beams;
    while (slopes->gap > 0 && wf_slope_compare(beams[slopes->gap - 1].high, slope) > 0) {
        beams[--slopes->resume] = beams[--slopes->gap];
    }
    while (slopes->resume < slopes->capacity &&
           wf_slope_compare(beams[slopes->resume].high, slope) <= 0) {
        beams[slopes->gap++] = beams[slopes->resume++];
    }
}

/* Adds a beam before the gap, or extends the last one if it continues that. */
static void append(wf_lit_slopes *slopes, wf_beam beam) {
    wf_beam *next = &slopes->beams[slopes->gap];
    if (slopes->gap > 0 && next[-1].top == beam.top &&
        wf_slope_compare(next[-1].high, beam.low) == 0) {
        next[-1].high = beam.high;
    } else {
        *next = beam;
        slopes->gap++;
    }
}

wf_status wf_lit_slopes_cast(wf_lit_slopes *slopes, wf_allocator *allocator,
                             const wf_beam *shadow) {
    WF_TRY(make_room(slopes, allocator));
    seek(slopes, shadow->low);
    while (slopes->resume < slopes->capacity &&
           wf_slope_compare(slopes->beams[slopes->resume].low, shadow->high) < 0) {
        wf_beam beam = slopes->beams[slopes->resume++];
        if (beam.top >= shadow->top) {
            append(slopes, beam);
            continue;
        }
        if (wf_slope_compare(beam.low, shadow->low) < 0) {
            append(slopes, (wf_beam){beam.low, shadow->low, beam.top});
        }
        if (shadow->top < INFINITY) {
            append(slopes, (wf_beam){wf_slope_max(beam.low, shadow->low),
                                     wf_slope_min(beam.high, shadow->high), shadow->top});
        }
        if (wf_slope_compare(beam.high, shadow->high) > 0) {
            slopes->beams[--slopes->resume] = (wf_beam){shadow->high, beam.high, beam.top};
        }
    }
    return WF_OK;
}
