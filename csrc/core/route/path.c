#include "core/route/path.h"

#include <string.h>

void wf_route_clear(wf_route *route) {
    route->cells.count = route->steps.count = route->moments.count = 0;
    route->straight = route->diagonal = route->cost = 0;
    route->complete = true;
}

void wf_route_free(wf_route *route) {
    wf_free(route->cells.items);
    wf_free(route->steps.items);
    wf_free(route->moments.items);
    *route = (wf_route){0};
}

wf_status wf_route_append(wf_allocator *allocator, wf_route *route, wf_index cell, wf_cost step) {
    WF_TRY(WF_PUSH(allocator, &route->cells, cell));
    return WF_PUSH(allocator, &route->steps, step);
}

#define REVERSE(type, vector)                                                                      \
    for (size_t n = 0; n < (vector).count / 2; n++) {                                              \
        type item = (vector).items[n];                                                             \
        (vector).items[n] = (vector).items[(vector).count - 1 - n];                                \
        (vector).items[(vector).count - 1 - n] = item;                                             \
    }

void wf_route_reverse(wf_route *route){REVERSE(wf_index, route->cells)
                                           REVERSE(wf_cost, route->steps)
                                               REVERSE(wf_moment, route->moments)}

size_t wf_path_bytes(const wf_route *route) {
    return sizeof(wf_path) + route->steps.count * sizeof(wf_cost) +
           route->moments.count * sizeof(wf_moment) + route->cells.count * sizeof(wf_index);
}

static char *append(char *out, const void *items, size_t bytes) {
    return bytes ? (char *)memcpy(out, items, bytes) + bytes : out;
}

void wf_path_init(wf_path *path, const wf_frame *frame, const wf_route *route) {
    path->frame = *frame;
    path->count = (uint32_t)route->cells.count;
    path->complete = route->complete;
    path->has_steps = route->steps.count > 0;
    path->has_moments = route->moments.count > 0;
    path->straight = route->straight;
    path->diagonal = route->diagonal;
    path->cost = route->cost;
    char *out = (char *)path->arrays;
    out = append(out, route->steps.items, route->steps.count * sizeof(wf_cost));
    out = append(out, route->moments.items, route->moments.count * sizeof(wf_moment));
    append(out, route->cells.items, route->cells.count * sizeof(wf_index));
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
