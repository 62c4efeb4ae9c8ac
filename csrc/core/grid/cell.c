#include "core/grid/cell.h"

#include <math.h>
#include <stdlib.h>

#include "core/base/numeric.h"

double wf_length(wf_grid grid, wf_metric metric, wf_cell vector) {
    int64_t x = vector.x;
    int64_t y = vector.y;
    int64_t most = WF_MAX(llabs(x), llabs(y));
    int64_t least = WF_MIN(llabs(x), llabs(y));
    switch (metric) {
    case WF_MANHATTAN:
        return (double)(most + least);
    case WF_CHEBYSHEV:
        return (double)most;
    case WF_OCTILE:
        return (double)(most - least) + sqrt(2.0) * (double)least;
    case WF_STEPS:
        return (double)WF_MAX(most, llabs(x + y));
    default:
        return sqrt((double)(x * x + y * y + (grid == WF_HEX ? x * y : 0)));
    }
}

wf_cell wf_rotate(wf_grid grid, wf_cell vector, int32_t turns) {
    for (turns = wf_modulo(turns, wf_side_count(grid)); turns > 0; turns--) {
        vector = (wf_cell){-vector.y, grid == WF_HEX ? vector.x + vector.y : vector.x};
    }
    return vector;
}

wf_cell wf_reflect(wf_grid grid, wf_cell vector, int mirror) {
    wf_cell flipped = {grid == WF_HEX ? vector.x + vector.y : vector.x, -vector.y};
    return wf_rotate(grid, flipped, mirror);
}

/* Whether the vector is nearest to the first side, counting a tie with the last side. */
static bool faces_first_side(wf_grid grid, wf_cell vector) {
    wf_cell first = {1, 0};
    int64_t along = wf_dot(grid, vector, first);
    return along > wf_dot(grid, vector, wf_rotate(grid, first, 1)) &&
           along >= wf_dot(grid, vector, wf_rotate(grid, first, -1));
}

int wf_nearest_direction(wf_grid grid, wf_cell vector, int stride) {
    int side = 0;
    for (; !faces_first_side(grid, vector); side++) {
        vector = wf_rotate(grid, vector, -1);
    }
    if (grid == WF_HEX) {
        return side;
    }
    /* The diagonals begin at 22.5 degrees, whose tangent is the square root of 2, less 1. */
    int64_t sum = (int64_t)vector.x + abs(vector.y);
    bool diagonal = stride == 1 && sum * sum > 2 * (int64_t)vector.x * vector.x;
    int lean = vector.y > 0 ? 1 : 7;
    return (2 * side + (diagonal ? lean : 0)) % 8;
}
