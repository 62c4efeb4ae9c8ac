/* The plane that troops march on. A *world* is a frame of which only the wrapped axes have a size:
 * along the others it is 1 tile long, and has no end. */
#ifndef WF_MARCH_WORLD_H
#define WF_MARCH_WORLD_H

#include "core/grid/layout.h"

#define WF_MAX_LAPS 9
#define WF_MAX_FACETS 8

/* The world in which a frame's cells lie. */
wf_frame wf_world_of(const wf_frame *frame);

/* The canonical alias of a cell. */
wf_cell wf_world_cell(const wf_frame *world, wf_cell cell);

/* The vectors that lead at most once round the world along each axis, (0, 0) first, and their
 * count. */
int wf_world_laps(const wf_frame *world, wf_point laps[WF_MAX_LAPS]);

static inline wf_point wf_point_of(wf_cell cell) {
    return (wf_point){cell.x, cell.y};
}

/* point + vector * times */
static inline wf_point wf_point_along(wf_point point, wf_point vector, double times) {
    return (wf_point){point.x + vector.x * times, point.y + vector.y * times};
}

/* The scalar product in which neighbors are 1 apart. */
static inline double wf_inner(wf_grid grid, wf_point a, wf_point b) {
    return a.x * b.x + a.y * b.y + (grid == WF_HEX ? (a.x * b.y + a.y * b.x) / 2 : 0);
}

/* Any metric but the Euclidean is the largest of a few linear forms, one for each side of its unit
 * polygon. Gives their coefficients and count. */
int wf_metric_facets(wf_metric metric, wf_point facets[WF_MAX_FACETS]);

/* Like wf_length, for a fractional vector. */
double wf_point_length(wf_grid grid, wf_metric metric, wf_point vector);

#endif
