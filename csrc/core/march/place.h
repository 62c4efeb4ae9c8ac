/* Where a march is at a time, and when it enters each cell. */
#ifndef WF_MARCH_PLACE_H
#define WF_MARCH_PLACE_H

#include "core/march/march.h"

typedef struct wf_place {
    wf_cell cell;   /* canonical; on a border, the one being entered */
    wf_point shift; /* from its center */
} wf_place;

wf_place wf_march_place(const wf_march *march, double now);

/* The course of a seamless march. */
typedef struct wf_line_course {
    wf_cell from, to;
    wf_point shift, way;
} wf_line_course;

static inline wf_line_course wf_line_course_of(const wf_march *march) {
    return (wf_line_course){march->from, march->to, march->shift, march->way};
}

static inline wf_point wf_line_position(wf_line_course course, double share) {
    wf_point moved = wf_point_along(course.shift, course.way, share);
    return share < 1 ? wf_point_along(wf_point_of(course.from), moved, 1) : wf_point_of(course.to);
}

/* The place as a fractional coordinate. */
static inline wf_point wf_march_position(const wf_march *march, double now) {
    if (march->seamless) {
        return wf_line_position(wf_line_course_of(march), wf_march_share(march, now));
    }
    wf_place place = wf_march_place(march, now);
    return wf_point_along(wf_point_of(place.cell), place.shift, 1);
}

/* A cursor over the cells of a march. */
typedef struct wf_entry {
    wf_cell cell;
    wf_ratio share;  /* at which the march enters it; wf_time_at gives the time */
    uint32_t passed; /* legs */
} wf_entry;

static inline wf_entry wf_first_entry(const wf_march *march) {
    return (wf_entry){march->from, {0, 1}, 0};
}

/* Moves on to the next cell. False after the last. */
bool wf_next_entry(const wf_march *march, wf_entry *entry);

/* The march enters at least about this many cells, and at most twice as many. */
uint64_t wf_entry_estimate(const wf_march *march);

#endif
