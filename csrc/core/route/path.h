/* A route is what a search writes; a path is the finished copy that a game keeps. */
#ifndef WF_ROUTE_PATH_H
#define WF_ROUTE_PATH_H

#include "core/base/cost.h"
#include "core/map/region.h"

/* When a unit stands on a cell of a path that is counted in turns. */
typedef struct wf_moment {
    wf_cost left;
    int32_t turn;
} wf_moment;

typedef struct wf_route {
    wf_indices cells;             /* from the start to the end; at least one */
    WF_VECTOR(wf_cost) steps;     /* what entering each cell costs, 0 for the first; or empty */
    WF_VECTOR(wf_moment) moments; /* one for each cell; or empty, if turns are not counted */
    wf_cost straight, diagonal;   /* what every step costs, if `steps` is empty */
    wf_cost cost;
    bool complete;
} wf_route;

/* One flat block of wf_path_bytes, which can be copied and needs no freeing. */
typedef struct wf_path {
    wf_frame frame;
    uint32_t count;
    bool complete, has_steps, has_moments;
    wf_cost straight, diagonal, cost;
    wf_cost arrays[]; /* the steps, the moments and the cells, as far as it has them */
} wf_path;

/* Empties a route, keeping its memory. */
void wf_route_clear(wf_route *route);
void wf_route_free(wf_route *route);

/* Appends a cell and what entering it costs. */
wf_status wf_route_append(wf_allocator *allocator, wf_route *route, wf_index cell, wf_cost step);

/* Turns round a route that was written from its end. */
void wf_route_reverse(wf_route *route);

size_t wf_path_bytes(const wf_route *route);
void wf_path_init(wf_path *path, const wf_frame *frame, const wf_route *route);

/* NULL if turns are not counted. */
const wf_moment *wf_path_moments(const wf_path *path);
const wf_index *wf_path_cells(const wf_path *path);

/* What entering the cell at position `n`, counted from 0, costs. */
wf_cost wf_path_step_cost(const wf_path *path, uint32_t n);

#endif
