/* Edges: named marks, such as rivers and walls, on the side that two cells share. */
#ifndef WF_MAP_EDGES_H
#define WF_MAP_EDGES_H

#include "core/map/map.h"

/* By index, a bit for each direction in which a step crosses an edge of this name; diagonals have
 * none. May be NULL if there is no such edge. */
static inline const uint8_t *wf_map_edges(const wf_map *map, wf_text name) {
    return wf_overlay_find(&map->edges, name);
}

/* A bit for each direction in which `a` shares a side with `b`: none if they are no neighbors,
 * and several only on a wrapped map one or two tiles across. */
unsigned wf_shared_sides(const wf_frame *frame, wf_index a, wf_index b);

/* Sets or clears an edge, both ways. WF_INVALID if the cells share no side; WF_TOO_LARGE past
 * WF_MAX_OVERLAYS names. */
wf_status wf_map_set_edge(wf_map *map, wf_text name, wf_index a, wf_index b, bool present);

#endif
