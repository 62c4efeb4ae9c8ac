/* A map: a frame with a terrain for each tile, and named layers, edges and links. */
#ifndef WF_MAP_MAP_H
#define WF_MAP_MAP_H

#include "core/map/overlays.h"
#include "core/map/region.h"
#include "core/map/undo.h"

/* A terrain's number in one map. It follows edit history, so no answer may depend on it. */
typedef uint16_t wf_terrain;
#define WF_HOLE 0
#define WF_MAX_TERRAINS 65535

/* Read the fields freely; write only through the functions. */
typedef struct wf_map {
    wf_frame frame;
    wf_allocator *allocator;
    wf_allocator storage; /* for what edits add: `allocator`, within the limit of `undo` */
    size_t references;

    wf_terrain *terrain; /* by index */
    wf_names terrain_names;
    WF_VECTOR(uint32_t) terrain_counts; /* cells by terrain, holes included */
    uint32_t last_reused;

    wf_overlays layers, edges, links;
    wf_undo undo;

    /* Counters by which whatever is derived from the map notices that it is out of date. */
    uint64_t edits;               /* of any kind */
    uint64_t terrain_set_changes; /* a terrain came onto the map, or left it */
    uint64_t renames;             /* a terrain's number was given to another name */
    uint64_t overlay_names;       /* a layer, edge or link got a block, new or from another name */
    wf_journal *journal;          /* of the terrain */

    struct wf_graph *graphs; /* a list, through which movers with equal rules share one */
} wf_map;

/* A map of holes with one reference. The frame has at most WF_MAX_CELLS tiles. NULL if memory runs
 * out. */
wf_map *wf_map_new(wf_allocator *allocator, const wf_frame *frame);

/* Likewise, but the caller must write every terrain and the counts. */
wf_map *wf_map_allocate(wf_allocator *allocator, const wf_frame *frame);

/* A map lives until its last reference is released. */
wf_map *wf_map_retain(wf_map *map);
void wf_map_release(wf_map *map);

/* The number of a terrain, added if new, for building a map with wf_map_put. WF_TOO_LARGE past
 * WF_MAX_TERRAINS. */
wf_status wf_map_define_terrain(wf_map *map, wf_text name, wf_terrain *out);

/* Sets `count` cells from `first` on. It can fail only in a transaction, and then sets none. */
wf_status wf_map_put(wf_map *map, wf_index first, uint32_t count, wf_terrain terrain);

/* For filling a new map faster than wf_map_put can: the terrain by index, to write numbers from
 * wf_map_define_terrain into. These count as no edits, so nothing may read the map before
 * wf_map_end_fill has counted the terrains. */
wf_terrain *wf_map_begin_fill(wf_map *map);
void wf_map_end_fill(wf_map *map);

/* Sets a cell by name. When all numbers are taken it reuses that of a terrain which has left the
 * map, so WF_TOO_LARGE means that more than WF_MAX_TERRAINS would be on it at once. In a
 * transaction, whose log holds numbers, none is reused. */
wf_status wf_map_set_terrain(wf_map *map, wf_index index, wf_text name);

/* Sets the cells of some tidy runs likewise, or makes them holes if `name` is NULL. */
wf_status wf_map_fill(wf_map *map, const wf_runs *runs, const wf_text *name);

/* For an edit to call first, with what it will overwrite. Does nothing outside a transaction. */
static inline wf_status wf_map_log(wf_map *map, wf_undo_entry entry) {
    return map->undo.depth > 0 ? wf_undo_add(map->allocator, &map->undo, entry) : WF_OK;
}

/* Whether `index` is a cell of the map: neither WF_NOWHERE nor a hole. */
static inline bool wf_map_has(const wf_map *map, wf_index index) {
    return index != WF_NOWHERE && map->terrain[index] != WF_HOLE;
}

/* Finds the number of an overlay that is about to be written, and makes its block of `bytes` zeros
 * if it has none. At WF_MAX_OVERLAYS names, it takes the place of a name of edges or links that has
 * none left and that no open transaction has written. If there is no such name, WF_TOO_LARGE. */
wf_status wf_map_open_overlay(wf_map *map, wf_overlays *overlays, wf_text name, size_t bytes,
                              uint32_t *id);

#endif
