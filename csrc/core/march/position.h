/* Where a march is at a time, when it enters each cell, and the straight segments that it is made
 * of. */
#ifndef WF_MARCH_POSITION_H
#define WF_MARCH_POSITION_H

#include "core/march/march.h"

typedef struct wf_march_location {
    wf_cell cell;   /* canonical; on a border, the one being entered */
    wf_point shift; /* from its center */
} wf_march_location;

wf_march_location wf_march_locate(const wf_march *march, double now);

/* What the position of a seamless march depends on. */
typedef struct wf_march_line {
    wf_cell from, to;
    wf_point shift, delta;
} wf_march_line;

static inline wf_march_line wf_march_line_of(const wf_march *march) {
    return (wf_march_line){march->from, march->to, march->shift, march->delta};
}

static inline wf_point wf_line_position(wf_march_line line, double share) {
    wf_point moved = wf_point_along(line.shift, line.delta, share);
    return share < 1 ? wf_point_add(wf_point_of(line.from), moved) : wf_point_of(line.to);
}

/* The location as a fractional coordinate. */
static inline wf_point wf_march_position(const wf_march *march, double now) {
    if (march->seamless) {
        return wf_line_position(wf_march_line_of(march), wf_march_share(march, now));
    }
    wf_march_location location = wf_march_locate(march, now);
    return wf_point_add(wf_point_of(location.cell), location.shift);
}

/* A cursor over the cells of a march. */
typedef struct wf_march_entry {
    wf_cell cell;
    wf_ratio share; /* at which the march enters it; wf_march_time_at gives the time */
    uint32_t steps_done;
} wf_march_entry;

static inline wf_march_entry wf_march_first_entry(const wf_march *march) {
    return (wf_march_entry){march->from, {0, 1}, 0};
}

/* Moves on to the next cell. False after the last. */
bool wf_march_next_entry(const wf_march *march, wf_march_entry *entry);

/* The march enters at least about this many cells, and at most twice as many. */
uint64_t wf_march_entry_estimate(const wf_march *march);

/* A straight piece of a march: all of a straight march, or the half of a step before or after it
 * enters the next cell. Only across a link does one start away from where the last one ended.
 * `start` and `end` count from the center of `cell`, and the shares have the same `whole`. */
typedef struct wf_march_segment {
    wf_cell cell;
    wf_point start, end;
    wf_ratio first, last;
} wf_march_segment;

/* A march that takes no time is only ever at its goal, which is then its one segment. */
uint32_t wf_march_segment_count(const wf_march *march);

wf_march_segment wf_march_segment_at(const wf_march *march, uint32_t n);

#endif
