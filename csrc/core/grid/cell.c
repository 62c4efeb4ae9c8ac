#include "core/grid/cell.h"

#include <math.h>
#include <stdlib.h>

#include "core/base/memory.h"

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
