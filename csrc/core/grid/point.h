/* Points and vectors with fractional components: in pixels, or in the coordinates of a grid. */
#ifndef WF_GRID_POINT_H
#define WF_GRID_POINT_H

#include "core/grid/cell.h"

#define WF_MAX_FACETS 8

typedef struct wf_point {
    double x, y;
} wf_point;

static inline wf_point wf_point_of(wf_cell cell) {
    return (wf_point){cell.x, cell.y};
}

static inline wf_point wf_point_add(wf_point a, wf_point b) {
    return (wf_point){a.x + b.x, a.y + b.y};
}

static inline wf_point wf_point_sub(wf_point a, wf_point b) {
    return (wf_point){a.x - b.x, a.y - b.y};
}

/* point + vector * times */
static inline wf_point wf_point_along(wf_point point, wf_point vector, double times) {
    return (wf_point){point.x + vector.x * times, point.y + vector.y * times};
}

static inline double wf_point_dot(wf_point a, wf_point b) {
    return a.x * b.x + a.y * b.y;
}

static inline double wf_point_cross(wf_point a, wf_point b) {
    return a.x * b.y - a.y * b.x;
}

/* The s and t for which s * a + t * b is `vector`, by Cramer's rule. */
static inline wf_point wf_point_in_basis(wf_point a, wf_point b, wf_point vector) {
    double area = wf_point_cross(a, b);
    return (wf_point){wf_point_cross(vector, b) / area, wf_point_cross(a, vector) / area};
}

/* The inner product of two vectors of a grid, on which neighbors are 1 apart. */
static inline double wf_inner(wf_grid grid, wf_point a, wf_point b) {
    return wf_point_dot(a, b) + (grid == WF_HEX ? (a.x * b.y + a.y * b.x) / 2 : 0);
}

/* The square of the area that two such vectors span. */
static inline double wf_squared_area(wf_grid grid, wf_point a, wf_point b) {
    double cross = wf_point_cross(a, b);
    return cross * cross * (grid == WF_HEX ? 0.75 : 1);
}

/* Like wf_rotate, by less than a full circle either way. */
wf_point wf_point_rotate(wf_grid grid, wf_point vector, int turns);

/* Like wf_length. */
double wf_point_length(wf_grid grid, wf_metric metric, wf_point vector);

/* Any metric but the Euclidean is the largest of a few linear forms, one for each side of its unit
 * polygon. Writes their coefficients, and returns their count. */
int wf_metric_facets(wf_metric metric, wf_point facets[WF_MAX_FACETS]);

#endif
