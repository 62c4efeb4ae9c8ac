/* Symmetric shadowcasting for every grid, frame and rule. It goes out through each sector a row at
 * a time, shows the cells that lie on lit slopes, and then casts their shadows. */
#ifndef WF_SIGHT_SHADOWCAST_H
#define WF_SIGHT_SHADOWCAST_H

#include "core/base/workspace.h"
#include "core/sight/bitmap.h"
#include "core/sight/vision.h"

#define WF_NO_WALL (-1)

/* Where sight is lost. All zeros is nowhere. */
typedef struct wf_blocker {
    bool found;
    wf_cell vector; /* from the viewer */
    int wall; /* the direction of the cell's side that blocks, or WF_NO_WALL if the cell does */
} wf_blocker;

/* Paints the cells in line of sight and within the radius, but not the viewer's. It may paint
 * holes, and cells in cover or outside the cone. */
wf_status wf_shadowcast_view(wf_vision *vision, wf_workspace *workspace,
                             const wf_sight_query *query, wf_bitmap *bitmap);

/* Whether wf_shadowcast_view would paint a cell, given that it is within the radius and no hole.
 * If not, and `blocker` is all zeros and not NULL, it is set to what put out the last light. */
wf_status wf_shadowcast_sees(const wf_vision *vision, wf_workspace *workspace,
                             const wf_sight_query *query, wf_index to, bool *seen,
                             wf_blocker *blocker);

#endif
