/* What the cones of cells and those of sight share. */
#ifndef WF_BIND_GEOMETRY_ARC_H
#define WF_BIND_GEOMETRY_ARC_H

#include "core/grid/cell.h"

/* The degrees of one turn, so that the cones toward a cell's sides cover all around it. */
static inline double wfl_default_arc(wf_grid grid) {
    return grid == WF_HEX ? 60 : 90;
}

#endif
