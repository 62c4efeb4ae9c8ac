/* The queries of sight: all the cells that a viewer sees, whether it sees one, and why not. */
#ifndef WF_SIGHT_VIEW_H
#define WF_SIGHT_VIEW_H

#include "core/sight/shadowcast.h"

/* Replaces `out` with the tidy runs of the cells seen, by the line or the radius model. `out` may
 * be the query's blocked cells. WF_TOO_LARGE as from wf_line_rules_filter. */
wf_status wf_view(wf_vision *vision, wf_workspace *workspace, const wf_sight_query *query,
                  wf_runs *out);

/* Whether wf_view would hold `to`, which may be WF_NOWHERE. */
wf_status wf_sees(wf_vision *vision, wf_workspace *workspace, const wf_sight_query *query,
                  wf_index to, bool *seen);

/* Replaces `out` with the tidy runs of the cells seen by the flood model, given `reached`, the
 * cells whose cost is within the radius. In the metric `steps`, a step of the flood is 1. */
wf_status wf_view_flood(wf_vision *vision, wf_workspace *workspace, const wf_sight_query *query,
                        const wf_region *reached, wf_metric steps, wf_runs *out);

/* What lies on one line of sight, and what takes the sight away. */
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
