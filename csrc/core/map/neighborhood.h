/* Layers computed from each cell's neighbors, as wf_frame_neighbors lists them. Runs are tidy, and
 * each function fails as wf_layer_apply does. */
#ifndef WF_MAP_NEIGHBORHOOD_H
#define WF_MAP_NEIGHBORHOOD_H

#include "core/base/workspace.h"
#include "core/map/layers.h"

/* Sets every tile to the number of its neighbors that are in the runs. */
wf_status wf_layer_count_neighbors(wf_workspace *workspace, wf_layer layer, const wf_runs *runs,
                                   int stride);

/* One explicit step of diffusion across the sides that cells of the runs share. `rate` is from 0
 * to 1. Time and memory follow the rows that the runs span. */
wf_status wf_layer_diffuse(wf_workspace *workspace, wf_layer layer, const wf_runs *runs,
                           double rate);

#endif
