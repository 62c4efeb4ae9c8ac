/* Lines between cells, and rounding to a cell.
 *
 * A line is described by the vector `delta` from its first cell to its last, and its cells are
 * counted from the first. All of it is integer arithmetic, so a line is the same wherever it lies.
 * The components of `delta` are within ±2^26. */
#ifndef WF_GRID_LINE_H
#define WF_GRID_LINE_H

#include "core/grid/cell.h"

/* The cell that holds the fractional coordinates (x, y), whose components are within ±2^28. A point
 * on a border goes to the cell that lies farther along +x and +y, or along (2, 1) on hexes. */
wf_cell wf_round(wf_grid grid, double x, double y);

/* The steps of a line, one fewer than its cells. A diagonal step between squares counts as one. */
int32_t wf_line_steps(wf_grid grid, wf_cell delta);

/* The cell after `step` steps of a line: the rounding of delta * step / steps. The line of -delta
 * has the same cells in reverse. */
wf_cell wf_line_cell(wf_grid grid, wf_cell delta, int32_t step);

/* The cell after `cell` among all that the segment from (0, 0) to `delta` touches, if only at a
 * corner. They come in order along the segment; of two abreast, the left one first. Start with
 * (0, 0), and stop on reaching `delta`. */
wf_cell wf_supercover_next(wf_grid grid, wf_cell delta, wf_cell cell);

/* The first step of the greedy walk that closes `gap`, which is not (0, 0). It changes the
 * components with the largest gaps: two on hexes, one on squares; the earlier on a tie. */
wf_cell wf_walk_step(wf_grid grid, wf_cell gap);

#endif
