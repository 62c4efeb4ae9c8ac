/* Layers: a finite number for each cell of a map, 0 until it is written. */
#ifndef WF_MAP_LAYERS_H
#define WF_MAP_LAYERS_H

#include "core/map/map.h"

/* A layer's numbers by index, or NULL if it was never written, which means all 0. */
static inline const double *wf_map_layer(const wf_map *map, wf_text name) {
    return wf_overlay_find(&map->layers, name);
}

/* Sets `count` cells from `first` on. WF_TOO_LARGE past WF_MAX_OVERLAYS layers. */
wf_status wf_map_set_layer(wf_map *map, wf_text name, wf_index first, uint32_t count, double value);

/* A layer's numbers, for the caller to write at once. Counts as an edit. */
wf_status wf_map_edit_layer(wf_map *map, wf_text name, double **out);

#endif
