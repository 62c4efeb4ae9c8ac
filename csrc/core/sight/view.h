/* Views: all the cells that a viewer sees, or whether it sees one, under every rule of a vision. */
#ifndef WF_SIGHT_VIEW_H
#define WF_SIGHT_VIEW_H

#include "core/base/workspace.h"
#include "core/sight/query.h"
#include "core/sight/vision.h"

/* Replaces `out` with the tidy runs of the cells seen, by the line or the radius model. `out` may
 * be the query's blocked cells. WF_TOO_LARGE as from wf_between_filter. */
wf_status wf_view(wf_vision *vision, wf_workspace *workspace, const wf_sight_query *query,
                  wf_runs *out);

/* Whether wf_view would hold `to`, which may be WF_NOWHERE. */
wf_status wf_sees(wf_vision *vision, wf_workspace *workspace, const wf_sight_query *query,
                  wf_index to, bool *seen);

/* Replaces `out` with the tidy runs of the cells seen by the flood model, given `reached`, the
 * cells whose cost is within the radius. `steps` is the metric in which one step of the flood is 1.
 */
wf_status wf_view_flood(wf_vision *vision, wf_workspace *workspace, const wf_sight_query *query,
                        const wf_region *reached, wf_metric steps, wf_runs *out);

#endif
