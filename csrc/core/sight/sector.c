#include "core/sight/sector.h"

#include <math.h>

#include "core/base/numeric.h"

/* From a cell's center, in halves of a square or thirds of a hex. */
typedef struct point {
    int32_t depth, col;
} point;

/* A cell's side, or half of one. `turn` is its direction less the sector's. */
typedef struct side {
    wf_stage stage;
    int turn;
    point from, to;
} side;

static const side square_sides[] = {
    {WF_BEFORE, 6, {-1, -1}, {0, -1}}, {WF_BEFORE, 4, {-1, -1}, {-1, 1}},
    {WF_BEFORE, 2, {-1, 1}, {0, 1}},   {WF_AFTER, 6, {0, -1}, {1, -1}},
    {WF_AFTER, 2, {0, 1}, {1, 1}},
};

static const side hex_sides[] = {
    {WF_BEFORE, 4, {-1, -2}, {-2, -1}},
    {WF_BEFORE, 3, {-2, -1}, {-1, 1}},
    {WF_AFTER, 5, {-1, -2}, {1, -1}},
    {WF_AFTER, 2, {-1, 1}, {1, 2}},
};

static wf_slope slope_to(wf_grid grid, int32_t depth, int32_t col, point offset, int32_t epsilon) {
    int32_t parts = grid == WF_HEX ? 3 : 2;
    return (wf_slope){parts * col + offset.col, parts * depth + offset.depth, epsilon};
}

wf_sector wf_sector_make(wf_grid grid, int number) {
    int direction = number * wf_side_stride(grid);
    return (wf_sector){grid, direction, wf_direction_vector(grid, direction),
                       wf_direction_vector(grid, (direction + 2) % wf_direction_count(grid))};
}

bool wf_sector_place(const wf_sector *sector, wf_cell vector, int32_t *depth, int32_t *col) {
    *depth = vector.x * sector->aside.y - vector.y * sector->aside.x;
    *col = sector->ahead.x * vector.y - sector->ahead.y * vector.x;
    return *col <= *depth && *col >= (sector->grid == WF_HEX ? 0 : -*depth);
}

/* On squares a line counts as lit only with some light beside it. On hexes one line is enough. */
wf_beam wf_sector_light(wf_grid grid) {
    return grid == WF_HEX ? (wf_beam){{0, 1, -1}, {1, 1, 1}, -INFINITY}
                          : (wf_beam){{-1, 1, 0}, {1, 1, 0}, -INFINITY};
}

wf_beam wf_cell_shadow(wf_grid grid, int32_t depth, int32_t col, double top) {
    if (grid == WF_SQUARE) {
        return (wf_beam){slope_to(grid, depth, col, (point){0, -1}, 0),
                         slope_to(grid, depth, col, (point){0, 1}, 0), top};
    }
    /* Which end of an upright side sticks out depends on the half of the sector that it is in. */
    point low = 2 * col - 1 < depth ? (point){-1, -2} : (point){1, -1};
    point high = 2 * col + 1 < depth ? (point){1, 2} : (point){-1, 1};
    return (wf_beam){slope_to(grid, depth, col, low, 1), slope_to(grid, depth, col, high, -1), top};
}

static void widen(wf_grid grid, int32_t depth, int32_t col, point to, wf_beam *shadow) {
    shadow->low = wf_slope_min(shadow->low, slope_to(grid, depth, col, to, -1));
    shadow->high = wf_slope_max(shadow->high, slope_to(grid, depth, col, to, 1));
}

void wf_shade_corner(const wf_sector *sector, int32_t depth, int32_t col, int direction,
                     wf_beam *shadow) {
    wf_cell corner = wf_direction_vector(WF_SQUARE, (direction + 8 - sector->direction) % 8);
    widen(WF_SQUARE, depth, col, (point){corner.x, corner.y}, shadow);
}

bool wf_wall_shadow(const wf_sector *sector, int32_t depth, int32_t col, int direction,
                    wf_stage stage, wf_beam *out) {
    wf_grid grid = sector->grid;
    const side *all = grid == WF_HEX ? hex_sides : square_sides;
    size_t count = grid == WF_HEX ? WF_COUNT(hex_sides) : WF_COUNT(square_sides);
    int turn = wf_modulo(direction - sector->direction, wf_direction_count(grid));
    for (const side *wall = all; wall < all + count; wall++) {
        if (wall->stage == stage && wall->turn == turn) {
            *out = (wf_beam){slope_to(grid, depth, col, wall->from, -1),
                             slope_to(grid, depth, col, wall->from, 1), INFINITY};
            widen(grid, depth, col, wall->to, out);
            return true;
        }
    }
    return false;
}
