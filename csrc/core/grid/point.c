#include "core/grid/point.h"

#include <math.h>

wf_point wf_point_rotate(wf_grid grid, wf_point vector, int turns) {
    for (turns += turns < 0 ? wf_side_count(grid) : 0; turns > 0; turns--) {
        vector = (wf_point){-vector.y, grid == WF_HEX ? vector.x + vector.y : vector.x};
    }
    return vector;
}

int wf_metric_facets(wf_metric metric, wf_point facets[WF_MAX_FACETS]) {
    const double extra = sqrt(2.0) - 1;
    const wf_point halves[][WF_MAX_FACETS / 2] = {
        [WF_MANHATTAN] = {{1, 1}, {1, -1}},
        [WF_CHEBYSHEV] = {{1, 0}, {0, 1}},
        [WF_OCTILE] = {{1, extra}, {1, -extra}, {extra, 1}, {-extra, 1}},
        [WF_STEPS] = {{1, 0}, {0, 1}, {1, 1}},
    };
    static const int counts[] = {
        [WF_MANHATTAN] = 2, [WF_CHEBYSHEV] = 2, [WF_OCTILE] = 4, [WF_STEPS] = 3};
    int count = 0;
    for (int i = 0; i < counts[metric]; i++) {
        facets[count++] = halves[metric][i];
        facets[count++] = (wf_point){-halves[metric][i].x, -halves[metric][i].y};
    }
    return count;
}

double wf_point_length(wf_grid grid, wf_metric metric, wf_point vector) {
    wf_cell whole = {(int32_t)vector.x, (int32_t)vector.y};
    if (whole.x == vector.x && whole.y == vector.y) {
        return wf_length(grid, metric, whole); /* to the last bit what a:distance(b) is */
    }
    if (metric == WF_EUCLIDEAN) {
        return sqrt(wf_inner(grid, vector, vector));
    }
    wf_point facets[WF_MAX_FACETS];
    double length = 0;
    for (int i = wf_metric_facets(metric, facets) - 1; i >= 0; i--) {
        length = fmax(length, wf_point_dot(facets[i], vector));
    }
    return length;
}
