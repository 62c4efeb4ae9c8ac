/* A trace: what lies on one line of sight, and what takes the sight away. */
#ifndef WF_SIGHT_TRACE_H
#define WF_SIGHT_TRACE_H

#include "core/sight/shadowcast.h"

typedef struct wf_trace {
    wf_cost hindrance;
    wf_blocker blocker; /* not found if an end is off the frame */
    wf_text edge;       /* the name of the blocker's wall, which the vision owns; or NULL bytes */
} wf_trace;

/* Traces the line from the query's `cell` along a vector from wf_frame_delta. The query may be from
 * WF_NOWHERE. Radius, cone, cover and light play no part. */
wf_status wf_trace_line(wf_vision *vision, wf_workspace *workspace, const wf_sight_query *query,
                        wf_cell delta, wf_trace *out);

#endif
