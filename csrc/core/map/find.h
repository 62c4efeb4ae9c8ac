/* Picks cells of a map. Each function appends to tidy runs that lie before those cells, and leaves
 * out holes. */
#ifndef WF_MAP_FIND_H
#define WF_MAP_FIND_H

#include "core/map/map.h"

/* The cells of a run, which may be empty. */
wf_status wf_find_in_run(wf_allocator *allocator, const wf_map *map, wf_run run, wf_runs *out);

/* The cells of the tiles from `first` on, across seams. Sides are 0 or more, and all is within
 * ±2^28. */
wf_status wf_find_rectangle(wf_allocator *allocator, const wf_map *map, wf_tile first,
                            int32_t width, int32_t height, wf_runs *out);

/* The cells whose terrain has one of these numbers. */
wf_status wf_find_terrains(wf_allocator *allocator, const wf_map *map, const wf_indices *terrains,
                           wf_runs *out);

/* The cells whose value is from `least` to `most`. NULL `values` are all 0. */
wf_status wf_find_values(wf_allocator *allocator, const wf_map *map, const double *values,
                         double least, double most, wf_runs *out);

#endif
