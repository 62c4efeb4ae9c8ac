/* A march's course as straight stretches: one if it is straight, else two for each leg, which meet
 * where it enters the next cell. Only across a link does one start away from the last one's end. */
#ifndef WF_MARCH_STRETCH_H
#define WF_MARCH_STRETCH_H

#include "core/march/march.h"

/* Between two shares the march goes straight, from `start` to `end` off the center of `cell`. The
 * shares have the same `whole`. */
typedef struct wf_stretch {
    wf_cell cell;
    wf_point start, end;
    wf_ratio first, last;
} wf_stretch;

/* A march that takes no time is only ever at its goal, which is then its one stretch. */
uint32_t wf_stretch_count(const wf_march *march);

wf_stretch wf_march_stretch(const wf_march *march, uint32_t n);

#endif
