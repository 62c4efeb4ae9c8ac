/* The range of an attack, which may need sight. */
#ifndef WF_SIGHT_RANGE_H
#define WF_SIGHT_RANGE_H

#include "core/sight/view.h"

typedef struct wf_range {
    double least, most;
    wf_metric metric;
    wf_vision *vision; /* of the line or the radius model; or NULL */
} wf_range;

/* A unit: the cells that it covers, from the one that it stands on. */
typedef struct wf_shooter {
    wf_index stand;
    const wf_cell *footprint;
    size_t count;
} wf_shooter;

/* Whether the target is in range of a covered cell, and seen from it. */
wf_status wf_range_hits(const wf_range *range, wf_workspace *workspace, const wf_frame *frame,
                        wf_shooter shooter, wf_index target, bool *hit);

/* These three find what a range with a vision hits from any of several cells. There is a call for
 * each cell, so that a host can charge for the work as it goes. `candidates` holds at least all
 * that is in range of them, and `out` is replaced with tidy runs. Failures are those of wf_view. */
wf_status wf_range_start(wf_workspace *workspace, const wf_region *candidates);
wf_status wf_range_add(const wf_range *range, wf_workspace *workspace, wf_index from);
wf_status wf_range_finish(wf_workspace *workspace, const wf_region *candidates, wf_runs *out);

#endif
