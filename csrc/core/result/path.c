#include "core/result/path.h"

#include <string.h>

size_t wf_path_bytes(const wf_route *route) {
    return sizeof(wf_path) + route->steps.count * sizeof(wf_cost) +
           route->moments.count * sizeof(wf_moment) + route->cells.count * sizeof(wf_index) +
           route->facings.count;
}

static char *append(char *out, const void *items, size_t bytes) {
    return bytes ? (char *)memcpy(out, items, bytes) + bytes : out;
}

void wf_path_init(wf_path *path, const wf_frame *frame, const wf_route *route) {
    path->frame = *frame;
    path->count = (uint32_t)route->cells.count;
    path->goal = route->goal == WF_NOWHERE ? route->cells.items[path->count - 1] : route->goal;
    path->complete = route->complete;
    path->has_steps = route->steps.count > 0;
    path->has_moments = route->moments.count > 0;
    path->has_facings = route->facings.count > 0;
    path->straight = route->straight;
    path->diagonal = route->diagonal;
    path->cost = route->cost;
    char *out = (char *)path->arrays;
    out = append(out, route->steps.items, route->steps.count * sizeof(wf_cost));
    for (size_t n = 0; n < route->steps.count && route->free_bits > 0; n++) {
        path->arrays[n] >>= route->free_bits;
    }
    out = append(out, route->moments.items, route->moments.count * sizeof(wf_moment));
    out = append(out, route->cells.items, route->cells.count * sizeof(wf_index));
    append(out, route->facings.items, route->facings.count);
}

static const wf_moment *after_steps(const wf_path *path) {
    return (const wf_moment *)(path->arrays + (path->has_steps ? path->count : 0));
}

const wf_moment *wf_path_moments(const wf_path *path) {
    return path->has_moments ? after_steps(path) : NULL;
}

const wf_index *wf_path_cells(const wf_path *path) {
    return (const wf_index *)(after_steps(path) + (path->has_moments ? path->count : 0));
}

wf_cost wf_path_step_cost(const wf_path *path, uint32_t n) {
    if (path->has_steps || n == 0) {
        return n ? path->arrays[n] : 0;
    }
    const wf_frame *frame = &path->frame;
    const wf_index *cells = wf_path_cells(path);
    wf_cell step =
        wf_frame_delta(frame, wf_index_cell(frame, cells[n - 1]), wf_index_cell(frame, cells[n]));
    return frame->grid == WF_SQUARE && step.x != 0 && step.y != 0 ? path->diagonal : path->straight;
}
