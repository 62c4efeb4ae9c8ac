/* A layout: where cells lie on the screen. Whole and half pixels are computed exactly. */
#ifndef WF_GRID_LAYOUT_H
#define WF_GRID_LAYOUT_H

#include "core/grid/frame.h"
#include "core/grid/point.h"

#define WF_MAX_CORNERS 6

typedef enum wf_layout_kind {
    WF_ORTHOGONAL,
    WF_ISOMETRIC,
    WF_OBLIQUE,
    WF_POINTY,
    WF_FLAT
} wf_layout_kind;

typedef struct wf_rect {
    double left, top, right, bottom;
} wf_rect;

typedef struct wf_layout {
    wf_layout_kind kind;
    double width, height;
    double side;     /* of a hexagon: the length of its upright or level side */
    wf_point skew;   /* oblique: what a row adds to x, and a column to y */
    wf_point origin; /* the top left of the box of cell (0, 0) */
    double rise;     /* pixels up the screen for each level of height */
    int turns;       /* a cell is drawn where wf_rotate takes it; less than a full circle */

    /* Set by wf_layout_finish. */
    wf_grid grid;
    wf_point box;            /* the size of the smallest rectangle around a cell */
    wf_point step_x, step_y; /* what one more x or y, once rotated, adds to a position */
    int corner_count;
    /* From the center, clockwise. The side to neighbor n, of 4 or 6, starts at corner n + 1. */
    wf_point corners[WF_MAX_CORNERS];
} wf_layout;

/* Fills in the fields that follow from the options. */
void wf_layout_finish(wf_layout *layout);

/* The layout of a map that was given none. No tile from (0, 0) on has negative pixels. */
wf_layout wf_default_layout(const wf_frame *frame);

/* What a vector of cells adds to a position. */
static inline wf_point wf_layout_vector(const wf_layout *layout, double x, double y) {
    if (layout->turns) {
        wf_point rotated = wf_point_rotate(layout->grid, (wf_point){x, y}, layout->turns);
        x = rotated.x;
        y = rotated.y;
    }
    return (wf_point){x * layout->step_x.x + y * layout->step_y.x,
                      x * layout->step_x.y + y * layout->step_y.y};
}

/* The pixel at fractional coordinates, where whole ones are the centers of cells; and back. */
wf_point wf_layout_project(const wf_layout *layout, double x, double y);
wf_point wf_layout_unproject(const wf_layout *layout, wf_point pixel);

static inline wf_point wf_layout_center(const wf_layout *layout, wf_cell cell) {
    return wf_layout_project(layout, cell.x, cell.y);
}

/* The pixel at a part, from 0 to 1, of the way between two centers. `step` leads from `from` to an
 * alias of `to`: across a seam, the pixel jumps halfway. */
wf_point wf_layout_between(const wf_layout *layout, wf_cell from, wf_cell to, wf_cell step,
                           double part);

/* The top left of a cell's box. */
wf_point wf_layout_box(const wf_layout *layout, wf_cell cell);

/* The smallest rectangle around all tiles of a frame. */
wf_rect wf_layout_bounds(const wf_layout *layout, const wf_frame *frame);

/* The cell whose outline holds the pixel. Of the borders a square owns those toward -x and -y, a
 * pointy hex its left and two upper sides, a flat one its upper and two left sides; rotation leaves
 * these where they are on screen. False if that cell is past the limit on components. */
bool wf_layout_pick(const wf_layout *layout, wf_point pixel, wf_cell *out);

#endif
