/* A query of sight: who looks, how far, and which way.
 *
 * Sight works on the map *unrolled* around the viewer: a spot beyond a seam is not wrapped back.
 * Sight goes at most half way round the world, so only the cells exactly that far away have
 * several shortest vectors. */
#ifndef WF_SIGHT_QUERY_H
#define WF_SIGHT_QUERY_H

#include <stdlib.h>

#include "core/grid/cone.h"
#include "core/map/layers.h"

#define WF_MAX_SHORTEST 4

typedef struct wf_sight_query {
    wf_index from; /* `spot` and `cell` are the same place */
    wf_spot spot;
    wf_cell cell;
    double radius; /* 0 to infinity */
    wf_metric metric;
    wf_cone cone;
    const wf_runs *blocked; /* tidy and not empty; or NULL */
    wf_layer light;         /* above 0 where cells can be seen; its `map` is NULL if all can */
} wf_sight_query;

/* Sets the viewer's place. No function takes a query from WF_NOWHERE. */
void wf_sight_set_viewer(wf_sight_query *query, const wf_frame *frame, wf_index from);

/* The unrolled spot at `vector` from the viewer. */
static inline wf_spot wf_sight_spot(const wf_sight_query *query, const wf_frame *frame,
                                    wf_cell vector) {
    wf_tile tile = wf_cell_to_tile(frame->grid, frame->offset, wf_cell_add(query->cell, vector));
    return (wf_spot){tile.col - frame->origin.col, tile.row - frame->origin.row};
}

/* Whether an unrolled spot is at most half way round each wrapped axis. */
bool wf_sight_is_within_half(const wf_sight_query *query, const wf_frame *frame, wf_spot spot);

/* A shortest vector from the viewer to a cell. */
static inline wf_cell wf_sight_vector(const wf_sight_query *query, const wf_frame *frame,
                                      wf_index to) {
    return wf_frame_delta(frame, query->cell, wf_index_cell(frame, to));
}

/* The spot itself; or, half way round the world, its alias that wf_sight_vector leads to. */
static inline wf_spot wf_sight_line_end(const wf_sight_query *query, const wf_frame *frame,
                                        wf_spot spot, wf_index index) {
    bool is_far = (frame->wrap_x && 2 * abs(spot.x - query->spot.x) >= frame->width - 1) ||
                  (frame->wrap_y && 2 * abs(spot.y - query->spot.y) >= frame->height - 1);
    return is_far ? wf_sight_spot(query, frame, wf_sight_vector(query, frame, index)) : spot;
}

/* Writes all shortest vectors, and returns their count. */
int wf_sight_vectors(const wf_sight_query *query, const wf_frame *frame, wf_index to,
                     wf_cell vectors[WF_MAX_SHORTEST]);

/* The query must have blocked cells. */
bool wf_sight_is_blocked(const wf_sight_query *query, wf_index index);

#endif
