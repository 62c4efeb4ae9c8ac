/* A path: the finished copy of a route, which a game keeps. */
#ifndef WF_RESULT_PATH_H
#define WF_RESULT_PATH_H

#include "core/search/route.h"

/* One flat block of wf_path_bytes, which can be copied and needs no freeing. */
typedef struct wf_path {
    wf_frame frame;
    uint32_t count;
    wf_index goal; /* if it is complete */
    bool complete, has_steps, has_moments, has_facings;
    wf_cost straight, diagonal, cost;
    wf_cost arrays[]; /* the steps, the moments, the cells and the facings, as far as it has them */
} wf_path;

size_t wf_path_bytes(const wf_route *route);
void wf_path_init(wf_path *path, const wf_frame *frame, const wf_route *route);

/* NULL if turns are not counted. */
const wf_moment *wf_path_moments(const wf_path *path);
const wf_index *wf_path_cells(const wf_path *path);

/* As in wf_route. Only if it has them. */
static inline const uint8_t *wf_path_facings(const wf_path *path) {
    return (const uint8_t *)(wf_path_cells(path) + path->count);
}

/* What entering the cell at position `n`, counted from 0, costs. */
wf_cost wf_path_step_cost(const wf_path *path, uint32_t n);

#endif
