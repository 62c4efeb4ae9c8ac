/* A leg: one step of a march along a path, from one waypoint to the next. */
#ifndef WF_MARCH_LEG_H
#define WF_MARCH_LEG_H

#include "core/march/march.h"

/* The troop goes evenly from `start` to `start + way`, both counted from the center of `from`. A
 * link is not walked: all three vectors are as for a step to `from` itself, so the troop waits
 * there and then appears on `to`. */
typedef struct wf_leg {
    wf_cell from, to;
    wf_point step; /* from the center of `from` to that of `to`, across any seam */
    wf_point start, way;
    /* The cost that is behind the troop when it begins, when it enters `to`, and when it ends. */
    double begins, enters, ends;
} wf_leg;

/* The leg that starts at waypoint `n`. */
wf_leg wf_march_leg(const wf_march *march, uint32_t n);

/* The number of the leg under way at a share from 0 to 1. */
uint32_t wf_march_find_leg(const wf_march *march, double share);

/* Where on the leg the troop is, from the center of `from`. */
static inline wf_point wf_leg_point(const wf_march *march, const wf_leg *leg, double share) {
    double done = (share * (double)march->cost - leg->begins) / (leg->ends - leg->begins);
    return wf_point_along(leg->start, leg->way, done > 0 ? WF_MIN(done, 1) : 0);
}

static inline wf_ratio wf_leg_entry(const wf_march *march, const wf_leg *leg) {
    return (wf_ratio){leg->enters, (double)march->cost};
}

#endif
