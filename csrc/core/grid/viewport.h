/* A viewport lists the cells whose outlines share some area with a rectangle of pixels, back to
 * front: line by line down the screen, and along each line from its back end, or from the left if
 * it is level. */
#ifndef WF_GRID_VIEWPORT_H
#define WF_GRID_VIEWPORT_H

#include "core/base/status.h"
#include "core/grid/layout.h"

/* The most cells in a viewport. */
#define WF_MAX_VIEWPORT_CELLS (1 << 22)

/* By the separating axis theorem, a cell and the rectangle overlap if their projections do on every
 * axis: along the two sides of the rectangle, and across each pair of the cell's sides. */
#define WF_MAX_AXES (2 + WF_MAX_CORNERS / 2)

/* The projections overlap if |gap + line * per_line + place * per_place| < reach. */
typedef struct wf_axis {
    double gap, per_line, per_place, reach;
} wf_axis;

/* A cursor that needs no freeing. All zeros has no cells left. */
typedef struct wf_viewport {
    wf_cell down, along; /* a cell is line * down + place * along */
    wf_axis axes[WF_MAX_AXES];
    int axis_count;
    uint32_t count, lines, widest; /* all cells, all lines, and the most cells on a line */
    uint32_t remaining;
    int32_t line, place, last_place; /* of the cell that was given last */
} wf_viewport;

/* WF_TOO_LARGE for too many cells; WF_INVALID if one is past the limit on components. */
wf_status wf_viewport_start(wf_viewport *viewport, const wf_layout *layout, wf_rect view);

/* False at the end. */
bool wf_viewport_next(wf_viewport *viewport, wf_cell *out);

/* A key that sorts sprites back to front: the number of the line on which fractional coordinates
 * lie, and a little more for each level. */
double wf_draw_depth(const wf_layout *layout, wf_point position, double level);

/* Whether a viewport of `view` would list this cell. */
bool wf_cell_overlaps(const wf_layout *layout, wf_cell cell, wf_rect view);

#endif
