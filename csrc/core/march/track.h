/* The cells under a straight track that may start anywhere.
 *
 * Parallel lines cut the plane into strips: two families of them make the squares, and three make
 * the triangles that hexes consist of. A cell follows from how many lines of each family were
 * crossed. Each crossing is one division, so crossings at a corner coincide exactly, and a track
 * along an edge keeps to one side of it. */
#ifndef WF_MARCH_TRACK_H
#define WF_MARCH_TRACK_H

#include "core/march/world.h"

/* A share of a march's way, kept as a fraction so that whole times come out whole. */
typedef struct wf_ratio {
    double part, whole;
} wf_ratio;

static inline double wf_ratio_value(wf_ratio ratio) {
    return ratio.part / ratio.whole;
}

/* From `start`, which is near (0, 0), to `start + way`. */
typedef struct wf_track {
    wf_grid grid;
    wf_point start, way;
} wf_track;

/* The cell at a share of the way from 0 to 1. On a border it is the cell being entered. */
wf_cell wf_track_cell(const wf_track *track, double share);

/* The first share above `share` at which the cell may change. It is 1 or more if there is none. */
wf_ratio wf_track_next(const wf_track *track, double share);

#endif
