/* View cones. They use only arithmetic that rounds alike everywhere. */
#ifndef WF_SIGHT_CONE_H
#define WF_SIGHT_CONE_H

#include "core/grid/cell.h"

/* All zeros is no cone: it holds every direction. */
typedef struct wf_cone {
    bool narrows;
    wf_cell facing;
    double sine, cosine; /* of half the arc */
} wf_cone;

/* `facing` is not (0, 0), and `arc` is the whole width, from 0 to 360 degrees. */
wf_cone wf_cone_make(wf_cell facing, double arc);

/* Whether the vector lies in the cone or on its border. (0, 0) always does. */
bool wf_cone_holds(const wf_cone *cone, wf_grid grid, wf_cell vector);

#endif
