/* The shapes of shadowcasting. The grid around a viewer is cut into four sectors on squares and six
 * on hexes, which share their borders. A cell of a sector has a depth and a column:
 *
 *     depth 2    -2 -1  0  1  2        0   1   2
 *     depth 1       -1  0  1             0   1
 *                       @                  @
 */
#ifndef WF_SIGHT_SECTOR_H
#define WF_SIGHT_SECTOR_H

#include "core/grid/cell.h"
#include "core/sight/lit_slopes.h"

typedef struct wf_sector {
    wf_grid grid;
    int direction;        /* in which depth grows */
    wf_cell ahead, aside; /* one more depth, and one more column */
} wf_sector;

/* Whether a wall lies before the centers of its row of cells, or after them. */
typedef enum wf_stage {
    WF_BEFORE,
    WF_AFTER
} wf_stage;

wf_sector wf_sector_make(wf_grid grid, int number);

static inline wf_cell wf_sector_vector(const wf_sector *sector, int32_t depth, int32_t col) {
    return (wf_cell){sector->ahead.x * depth + sector->aside.x * col,
                     sector->ahead.y * depth + sector->aside.y * col};
}

/* Finds the depth and column of a vector other than (0, 0). False if it is outside the sector. */
bool wf_sector_place(const wf_sector *sector, wf_cell vector, int32_t *depth, int32_t *col);

/* All of a sector's light. */
wf_beam wf_sector_light(wf_grid grid);

/* The shadow of a cell, which is as high as `top`. A square shades the line across its middle, and
 * a hexagon its whole inside. */
wf_beam wf_cell_shadow(wf_grid grid, int32_t depth, int32_t col, double top);

/* Widens a square's shadow to its corner in a diagonal `direction` of the grid. */
void wf_shade_corner(const wf_sector *sector, int32_t depth, int32_t col, int direction,
                     wf_beam *shadow);

/* Finds the shadow, ends included, of a wall on a cell's side in a `direction` of the grid. False
 * if it casts none at this stage. A far wall is left to the cell behind it. */
bool wf_wall_shadow(const wf_sector *sector, int32_t depth, int32_t col, int direction,
                    wf_stage stage, wf_beam *out);

#endif
