/* The connected components of a region. */
#ifndef WF_MAP_COMPONENTS_H
#define WF_MAP_COMPONENTS_H

#include "core/map/region.h"

/* Replaces `runs` with the tidy runs of one component after another, the largest first and then by
 * first cell, and `ends` with the position in `runs` after each. `stride` is as for
 * wf_frame_neighbors. Time and memory follow the region, not the map. */
wf_status wf_region_components(wf_allocator *allocator, const wf_region *region, int stride,
                               wf_runs *runs, wf_indices *ends);

#endif
