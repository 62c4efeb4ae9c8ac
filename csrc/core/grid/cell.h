/* Cells of the two grids: their neighbors, distances and symmetries. x grows right, y down. */
#ifndef WF_GRID_CELL_H
#define WF_GRID_CELL_H

#include <stdbool.h>
#include <stdint.h>

/* Every component of a cell that Lua sees, s included, lies within ±this. */
#define WF_MAX_COMPONENT (1 << 24)

typedef enum wf_grid {
    WF_SQUARE,
    WF_HEX
} wf_grid;

/* On hexes x is q and y is r, and s = -q - r. */
typedef struct wf_cell {
    int32_t x, y;
} wf_cell;

typedef enum wf_metric {
    WF_MANHATTAN, /* squares */
    WF_CHEBYSHEV, /* squares */
    WF_OCTILE,    /* squares */
    WF_EUCLIDEAN, /* both: neighbors across an edge are 1 apart */
    WF_STEPS      /* hexes */
} wf_metric;

/* Directions count clockwise on screen. On squares the even ones cross an edge.
 *
 *     5 6 7      4 5
 *     4 @ 0     3 @ 0
 *     3 2 1      2 1
 */
#define WF_MAX_DIRECTIONS 8

static inline int wf_direction_count(wf_grid grid) {
    return grid == WF_HEX ? 6 : 8;
}

/* A cell's sides: also the turns in a full circle, and the mirrors through its center. */
static inline int wf_side_count(wf_grid grid) {
    return grid == WF_HEX ? 6 : 4;
}

/* From the direction of one side to that of the next. */
static inline int wf_side_stride(wf_grid grid) {
    return grid == WF_HEX ? 1 : 2;
}

static inline bool wf_is_diagonal(wf_grid grid, int direction) {
    return grid == WF_SQUARE && (direction & 1);
}

static inline int wf_opposite(wf_grid grid, int direction) {
    return grid == WF_HEX ? (direction + 3) % 6 : direction ^ 4;
}

static inline wf_cell wf_direction_vector(wf_grid grid, int direction) {
    static const wf_cell vectors[2][WF_MAX_DIRECTIONS] = {
        {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}},
        {{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}, {1, -1}},
    };
    return vectors[grid][direction];
}

static inline wf_cell wf_cell_add(wf_cell a, wf_cell b) {
    return (wf_cell){a.x + b.x, a.y + b.y};
}

static inline wf_cell wf_cell_sub(wf_cell a, wf_cell b) {
    return (wf_cell){a.x - b.x, a.y - b.y};
}

static inline bool wf_cell_equal(wf_cell a, wf_cell b) {
    return a.x == b.x && a.y == b.y;
}

/* The dot product of two vectors as drawn on a regular grid, doubled so that it is whole. */
static inline int64_t wf_dot(wf_grid grid, wf_cell a, wf_cell b) {
    int64_t along = 2 * ((int64_t)a.x * b.x + (int64_t)a.y * b.y);
    return grid == WF_HEX ? along + (int64_t)a.x * b.y + (int64_t)a.y * b.x : along;
}

/* Above 0 if `b` lies clockwise of `a` on screen, 0 if they are parallel. */
static inline int64_t wf_cross(wf_cell a, wf_cell b) {
    return (int64_t)a.x * b.y - (int64_t)a.y * b.x;
}

/* Whether (x, y) is within the limit on components. */
static inline bool wf_cell_fits(wf_grid grid, int64_t x, int64_t y) {
    const int64_t most = WF_MAX_COMPONENT;
    return x >= -most && x <= most && y >= -most && y <= most &&
           (grid == WF_SQUARE || (x + y >= -most && x + y <= most));
}

static inline wf_metric wf_default_metric(wf_grid grid) {
    return grid == WF_HEX ? WF_STEPS : WF_MANHATTAN;
}

/* The distance of `vector` from (0, 0), in a metric of this grid. */
double wf_length(wf_grid grid, wf_metric metric, wf_cell vector);

/* Clockwise on screen, by 60 or 90 degrees a turn. */
wf_cell wf_rotate(wf_grid grid, wf_cell vector, int32_t turns);

/* Across the line that lies `mirror` half turns clockwise from +x or +q. */
wf_cell wf_reflect(wf_grid grid, wf_cell vector, int mirror);

/* The direction nearest to a vector other than (0, 0), among every `stride`th one. Halfway between
 * two it is the clockwise one. */
int wf_nearest_direction(wf_grid grid, wf_cell vector, int stride);

#endif
