#include "core/grid/line.h"

#include <math.h>
#include <stdlib.h>

#include "core/base/numeric.h"

/* The lines on which q - r, r - s or q - s is whole cut each hexagon into six triangles. This takes
 * the three rounded down, which name a triangle, and gives its hexagon. */
static wf_cell hex_of_triangle(int64_t q_r, int64_t r_s, int64_t q_s) {
    return (wf_cell){(int32_t)wf_floor_divide(q_r + q_s + 2, 3),
                     (int32_t)wf_floor_divide(r_s - q_r + 1, 3)};
}

static int32_t round_half_up(double value) {
    double below = floor(value);
    return (int32_t)below + (value - below >= 0.5);
}

wf_cell wf_round(wf_grid grid, double x, double y) {
    if (grid == WF_SQUARE) {
        return (wf_cell){round_half_up(x), round_half_up(y)};
    }
    return hex_of_triangle((int64_t)floor(x - y), (int64_t)floor(x + 2 * y),
                           (int64_t)floor(2 * x + y));
}

int32_t wf_line_steps(wf_grid grid, wf_cell delta) {
    return (int32_t)wf_length(grid, grid == WF_HEX ? WF_STEPS : WF_CHEBYSHEV, delta);
}

wf_cell wf_line_cell(wf_grid grid, wf_cell delta, int32_t step) {
    int64_t steps = wf_line_steps(grid, delta);
    if (steps == 0) {
        return delta;
    }
    int64_t x = (int64_t)delta.x * step;
    int64_t y = (int64_t)delta.y * step;
    if (grid == WF_SQUARE) {
        return (wf_cell){(int32_t)wf_floor_divide(2 * x + steps, 2 * steps),
                         (int32_t)wf_floor_divide(2 * y + steps, 2 * steps)};
    }
    return hex_of_triangle(wf_floor_divide(x - y, steps), wf_floor_divide(x + 2 * y, steps),
                           wf_floor_divide(2 * x + y, steps));
}

/* The line touches a cell if their cross product is at most this, which is that of `delta` with the
 * farthest corner of a cell. */
static int64_t supercover_width(wf_grid grid, wf_cell delta) {
    int64_t x = delta.x;
    int64_t y = delta.y;
    if (grid == WF_SQUARE) {
        return (llabs(x) + llabs(y)) / 2;
    }
    int64_t most = WF_MAX(llabs(x + 2 * y), llabs(2 * x + y));
    return WF_MAX(most, llabs(x - y)) / 3;
}

static bool comes_before(wf_grid grid, wf_cell delta, wf_cell a, wf_cell b) {
    wf_cell gap = wf_cell_sub(b, a);
    int64_t ahead = wf_dot(grid, delta, gap);
    return ahead != 0 ? ahead > 0 : wf_cross(delta, gap) > 0;
}

wf_cell wf_supercover_next(wf_grid grid, wf_cell delta, wf_cell cell) {
    int64_t width = supercover_width(grid, delta);
    wf_cell best = delta;
    for (int direction = 0; direction < wf_direction_count(grid); direction++) {
        wf_cell next = wf_cell_add(cell, wf_direction_vector(grid, direction));
        if (llabs(wf_cross(delta, next)) <= width && comes_before(grid, delta, cell, next) &&
            comes_before(grid, delta, next, best)) {
            best = next;
        }
    }
    return best;
}

static int32_t sign(int32_t value) {
    return WF_ORDER(value, 0);
}

wf_cell wf_walk_step(wf_grid grid, wf_cell gap) {
    int32_t x = abs(gap.x);
    int32_t y = abs(gap.y);
    int32_t s = abs(gap.x + gap.y);
    if (grid == WF_HEX && s <= x && s <= y) {
        return (wf_cell){sign(gap.x), sign(gap.y)};
    }
    return x >= y ? (wf_cell){sign(gap.x), 0} : (wf_cell){0, sign(gap.y)};
}
