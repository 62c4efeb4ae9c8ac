/* The cones of shapes and of views. They use only arithmetic that rounds alike everywhere. */
#ifndef WF_GRID_CONE_H
#define WF_GRID_CONE_H

#include "core/grid/cell.h"

/* All zeros is no cone: it holds every direction. */
typedef struct wf_cone {
    bool narrows;
    wf_cell facing;
    double sine, cosine; /* of half the arc */
    double tolerance;
} wf_cone;

/* `facing` is not (0, 0), and `arc` is the whole width, from 0 to 360 degrees. `tolerance` is in
 * radians, and far above rounding error, so that a cell exactly on the border is inside. */
wf_cone wf_cone_make(wf_cell facing, double arc, double tolerance);

/* Whether the vector lies in the cone or on its border. (0, 0) always does. */
bool wf_cone_holds(const wf_cone *cone, wf_grid grid, wf_cell vector);

#endif
