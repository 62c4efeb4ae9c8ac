/* When a march is within some distance of a cell. */
#ifndef WF_MARCH_PASSING_H
#define WF_MARCH_PASSING_H

#include "core/march/march.h"

/* The points at most `radius` from the center of a cell, the short way round. */
typedef struct wf_disc {
    wf_cell center;
    double radius; /* 0 or more, perhaps infinite */
    wf_metric metric;
} wf_disc;

typedef struct wf_passing {
    double enters;
    double leaves; /* HUGE_VAL if the march ends inside */
} wf_passing;

/* The march's first stay in the disc, from its departure to its arrival. WF_NO_ANSWER if none. */
wf_status wf_march_passes(const wf_march *march, const wf_disc *disc, wf_passing *out);

#endif
