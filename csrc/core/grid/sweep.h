/* A sweep lists the cells whose outlines share some area with a rectangle, back to front: line by
 * line down the screen, and along each line from its back end, or from the left if it is level. */
#ifndef WF_GRID_SWEEP_H
#define WF_GRID_SWEEP_H

#include "core/base/status.h"
#include "core/grid/layout.h"

/* The most cells in a sweep. */
#define WF_MAX_SWEEP (1 << 22)

/* A cell and the rectangle overlap if their shadows do on every axis: along the two sides of the
 * rectangle, and across each pair of the cell's sides. */
#define WF_MAX_AXES (2 + WF_MAX_CORNERS / 2)

/* The shadows overlap if |gap + line * per_line + place * per_place| < reach. */
typedef struct wf_axis {
    double gap, per_line, per_place, reach;
} wf_axis;

/* A plain value. All zeros is a sweep that has ended. */
typedef struct wf_sweep {
    wf_cell down, along; /* a cell is line * down + place * along */
    wf_axis axes[WF_MAX_AXES];
    int axis_count;
    uint32_t count, lines, widest; /* all cells, all lines, and the most cells on a line */
    uint32_t remaining;
    int32_t line, place, last_place; /* of the cell that was given last */
} wf_sweep;

/* WF_TOO_LARGE past WF_MAX_SWEEP cells; WF_INVALID if one is past the limit on components. */
wf_status wf_sweep_start(wf_sweep *sweep, const wf_layout *layout, wf_rect view);

/* False at the end. */
bool wf_sweep_next(wf_sweep *sweep, wf_cell *out);

/* The number of the line on which fractional coordinates lie, and a little more for each level. */
double wf_sweep_depth(const wf_layout *layout, wf_point position, double level);

/* Whether a sweep of `view` would hold this cell. */
bool wf_cell_overlaps(const wf_layout *layout, wf_cell cell, wf_rect view);

#endif
