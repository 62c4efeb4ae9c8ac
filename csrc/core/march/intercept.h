/* Where a troop that goes straight can first meet a march. */
#ifndef WF_MARCH_INTERCEPT_H
#define WF_MARCH_INTERCEPT_H

#include "core/march/march.h"

typedef struct wf_chaser {
    wf_cell from;
    double depart; /* no later than the march's arrival */
    wf_metric metric;
    wf_pace pace; /* with a speed; `round` is not read */
} wf_chaser;

/* The earliest time, from the later of the two departures to the march's arrival, by which the
 * chaser can be at the march's position. WF_NO_ANSWER if there is none. */
wf_status wf_march_intercept(const wf_march *march, const wf_chaser *chaser, double *time);

#endif
