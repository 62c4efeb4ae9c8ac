#include "core/march/world.h"

#include <math.h>

wf_frame wf_world_of(const wf_frame *frame) {
    wf_frame world = {
        .grid = frame->grid,
        .offset = wf_frame_has_seam(frame) ? frame->offset : WF_NO_OFFSET,
        .origin = {frame->wrap_x ? frame->origin.col : 0, frame->wrap_y ? frame->origin.row : 0},
        .width = frame->wrap_x ? frame->width : 1,
        .height = frame->wrap_y ? frame->height : 1,
        .wrap_x = frame->wrap_x,
        .wrap_y = frame->wrap_y,
    };
    return world;
}

wf_cell wf_world_cell(const wf_frame *world, wf_cell cell) {
    if (!wf_frame_has_seam(world)) {
        return cell;
    }
    return wf_tile_to_cell(world->grid, world->offset, wf_canonical_tile(world, cell));
}

int wf_world_laps(const wf_frame *world, wf_point laps[WF_MAX_LAPS]) {
    static const int32_t turns[] = {0, -1, 1};
    int count = 0;
    for (int down = 0; down < (world->wrap_y ? 3 : 1); down++) {
        for (int across = 0; across < (world->wrap_x ? 3 : 1); across++) {
            wf_tile lap = {turns[across] * world->width, turns[down] * world->height};
            laps[count++] = wf_point_of(wf_tile_to_cell(world->grid, world->offset, lap));
        }
    }
    return count;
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
    double span = 0;
    for (int i = wf_metric_facets(metric, facets) - 1; i >= 0; i--) {
        span = fmax(span, wf_point_dot(facets[i], vector));
    }
    return span;
}
