#include "core/sight/skyline.h"

#include <math.h>
#include <string.h>

/* One shadow adds two beams at most. */
static wf_status make_room(wf_skyline *skyline, wf_allocator *allocator) {
    size_t old = skyline->capacity;
    if (skyline->resume - skyline->gap >= 2) {
        return WF_OK;
    }
    skyline->beams =
        wf_grow(allocator, skyline->beams, &skyline->capacity, old + 2, sizeof(wf_beam));
    if (skyline->capacity == old) {
        return WF_NO_MEMORY;
    }
    size_t after = old - skyline->resume;
    memmove(skyline->beams + skyline->capacity - after, skyline->beams + skyline->resume,
            after * sizeof(wf_beam));
    skyline->resume = skyline->capacity - after;
    return WF_OK;
}

wf_status wf_skyline_reset(wf_skyline *skyline, wf_allocator *allocator, wf_beam beam) {
    skyline->gap = 0;
    skyline->resume = skyline->capacity;
    WF_TRY(make_room(skyline, allocator));
    skyline->beams[skyline->gap++] = beam;
    return WF_OK;
}

/* Moves the gap to just before the first beam that reaches past `slope`. */
static void seek(wf_skyline *skyline, wf_slope slope) {
    wf_beam *beams = skyline->beams;
    while (skyline->gap > 0 && wf_slope_compare(beams[skyline->gap - 1].high, slope) > 0) {
        beams[--skyline->resume] = beams[--skyline->gap];
    }
    while (skyline->resume < skyline->capacity &&
           wf_slope_compare(beams[skyline->resume].high, slope) <= 0) {
        beams[skyline->gap++] = beams[skyline->resume++];
    }
}

/* Adds a beam before the gap, as part of the last one if it carries that on. */
static void append(wf_skyline *skyline, wf_beam beam) {
    wf_beam *next = &skyline->beams[skyline->gap];
    if (skyline->gap > 0 && next[-1].top == beam.top &&
        wf_slope_compare(next[-1].high, beam.low) == 0) {
        next[-1].high = beam.high;
    } else {
        *next = beam;
        skyline->gap++;
    }
}

wf_status wf_skyline_cast(wf_skyline *skyline, wf_allocator *allocator, const wf_beam *shadow) {
    WF_TRY(make_room(skyline, allocator));
    seek(skyline, shadow->low);
    while (skyline->resume < skyline->capacity &&
           wf_slope_compare(skyline->beams[skyline->resume].low, shadow->high) < 0) {
        wf_beam beam = skyline->beams[skyline->resume++];
        if (beam.top >= shadow->top) {
            append(skyline, beam);
            continue;
        }
        if (wf_slope_compare(beam.low, shadow->low) < 0) {
            append(skyline, (wf_beam){beam.low, shadow->low, beam.top});
        }
        if (shadow->top < INFINITY) {
            append(skyline, (wf_beam){wf_slope_max(beam.low, shadow->low),
                                      wf_slope_min(beam.high, shadow->high), shadow->top});
        }
        if (wf_slope_compare(beam.high, shadow->high) > 0) {
            skyline->beams[--skyline->resume] = (wf_beam){shadow->high, beam.high, beam.top};
        }
    }
    return WF_OK;
}
