/* A gaze is one query: who looks, how far, and which way.
 *
 * Sight works on the map unrolled around the viewer, where a spot may lie beyond a seam. It goes
 * half way round the world at most, so only cells exactly that far can be seen by several ways. */
#ifndef WF_SIGHT_GAZE_H
#define WF_SIGHT_GAZE_H

#include <stdlib.h>

#include "core/map/region.h"
#include "core/sight/cone.h"

#define WF_MAX_WAYS 4

typedef struct wf_gaze {
    wf_index from; /* `spot` and `cell` are the same place */
    wf_spot spot;
    wf_cell cell;
    double radius; /* 0 to infinity */
    wf_metric metric;
    wf_cone cone;
    const wf_runs *blocked; /* tidy and not empty; or NULL */
} wf_gaze;

/* Sets the viewer's place. No query takes a gaze that stands WF_NOWHERE. */
void wf_gaze_stand(wf_gaze *gaze, const wf_frame *frame, wf_index from);

/* The unrolled spot at `vector` from the viewer. */
static inline wf_spot wf_gaze_spot(const wf_gaze *gaze, const wf_frame *frame, wf_cell vector) {
    wf_tile tile = wf_cell_to_tile(frame->grid, frame->offset, wf_cell_add(gaze->cell, vector));
    return (wf_spot){tile.col - frame->origin.col, tile.row - frame->origin.row};
}

/* Whether an unrolled spot is at most half way round each wrapped axis. */
bool wf_gaze_is_short_way(const wf_gaze *gaze, const wf_frame *frame, wf_spot spot);

/* A shortest vector from the viewer to a cell. */
static inline wf_cell wf_gaze_way(const wf_gaze *gaze, const wf_frame *frame, wf_index to) {
    return wf_frame_delta(frame, gaze->cell, wf_index_cell(frame, to));
}

/* Writes all of them, and returns their count. */
int wf_gaze_ways(const wf_gaze *gaze, const wf_frame *frame, wf_index to,
                 wf_cell ways[WF_MAX_WAYS]);

/* The gaze must have blocked cells. */
bool wf_gaze_is_blocked(const wf_gaze *gaze, wf_index index);

#endif
