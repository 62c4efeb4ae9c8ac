/* Copies a map. It lies above the layers, edges and links, since it must know them all. */
#ifndef WF_MAP_COPY_H
#define WF_MAP_COPY_H

#include "core/map/map.h"

/* A map with one reference, and the terrain, layers, edges and links of another. NULL if memory
 * runs out. */
wf_map *wf_map_copy(wf_allocator *allocator, const wf_map *map);

#endif
