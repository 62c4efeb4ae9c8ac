/* An annulus: the cells between two distances from a center, as vectors from it. Ranges, rings,
 * spirals and cones are all listed from one. */
#ifndef WF_GRID_ANNULUS_H
#define WF_GRID_ANNULUS_H

#include <stddef.h>

#include "core/grid/cell.h"

/* The vectors with beyond < length <= within. `within` is from 0 to 2^24. */
typedef struct wf_annulus {
    wf_grid grid;
    wf_metric metric;
    double beyond, within;
} wf_annulus;

/* How many it has; or, as soon as that is sure to be above `limit`, some number above it. */
size_t wf_annulus_count(const wf_annulus *annulus, size_t limit);

/* Each writes its vectors to `out`, which has room for all, and returns their count. */

/* By y, then x. */
size_t wf_annulus_by_rows(const wf_annulus *annulus, wf_cell *out);

/* Clockwise on screen from +x or +q. */
size_t wf_annulus_clockwise(const wf_annulus *annulus, wf_cell *out);

/* Ring by ring outward, each clockwise. Ring n has n - 1 < length <= n. */
size_t wf_annulus_spiral(const wf_annulus *annulus, wf_cell *out);

/* Keeps, in order, the vectors that lie at most half of `degrees` off `heading`, and returns their
 * count. It drops (0, 0). `heading` is not (0, 0), and `degrees` is from 1 to 360. */
size_t wf_keep_cone(wf_grid grid, wf_cell heading, double degrees, wf_cell *vectors, size_t count);

#endif
