/* Ranges, rings, spirals and cones, as vectors from their center. */
#ifndef WF_GRID_BAND_H
#define WF_GRID_BAND_H

#include <stddef.h>

#include "core/grid/cell.h"

/* The vectors with beyond < length <= within. `within` is from 0 to 2^24. */
typedef struct wf_band {
    wf_grid grid;
    wf_metric metric;
    double beyond, within;
} wf_band;

/* How many it has; or, as soon as that is sure to be above `limit`, some number above it. */
size_t wf_band_count(const wf_band *band, size_t limit);

/* Each writes the band's vectors to `out`, which has room for all, and returns their count. */

/* By y, then x. */
size_t wf_band_by_rows(const wf_band *band, wf_cell *out);

/* Clockwise on screen from +x or +q. */
size_t wf_band_clockwise(const wf_band *band, wf_cell *out);

/* Ring by ring outward, each clockwise. Ring n has n - 1 < length <= n. */
size_t wf_band_spiral(const wf_band *band, wf_cell *out);

/* Keeps, in order, the vectors that lie at most half of `degrees` off `heading`, and returns their
 * count. It drops (0, 0). `heading` is not (0, 0), and `degrees` is from 1 to 360. */
size_t wf_keep_cone(wf_grid grid, wf_cell heading, double degrees, wf_cell *vectors, size_t count);

#endif
