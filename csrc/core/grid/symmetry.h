/* Turning and mirroring vectors, and the direction in which they point. */
#ifndef WF_GRID_SYMMETRY_H
#define WF_GRID_SYMMETRY_H

#include "core/grid/cell.h"

/* Clockwise on screen, by 60 or 90 degrees a turn. */
wf_cell wf_rotate(wf_grid grid, wf_cell vector, int32_t turns);

/* Across the line that lies `mirror` half turns clockwise from +x or +q. */
wf_cell wf_reflect(wf_grid grid, wf_cell vector, int mirror);

/* The direction nearest to a vector other than (0, 0), among every `stride`th one. Halfway between
 * two it is the clockwise one. */
int wf_nearest_direction(wf_grid grid, wf_cell vector, int stride);

#endif
