/* A map: a frame with a terrain for each tile, and named layers, edges and links. */
#ifndef WF_MAP_MAP_H
#define WF_MAP_MAP_H

#include "core/base/names.h"
#include "core/map/journal.h"
#include "core/map/region.h"
#include "core/map/undo.h"

/* A terrain's number in one map. It follows edit history, so no answer may depend on it. */
typedef uint16_t wf_terrain;
#define WF_HOLE 0
#define WF_MAX_TERRAINS 65535

/* The layers, the edges or the links of a map: one block for each name, from its first write. */
typedef struct wf_overlays {
    wf_names names;
    WF_VECTOR(void *) blocks;
    WF_VECTOR(wf_journal *) journals; /* one for each block */
    size_t used;                      /* blocks that are not spare: see wf_map_roll_back */
    /* The count at which a new name's journal starts. It is above that of every name that was
     * freed, so a reader of a name that has come back cannot take the new journal for the old. */
    uint64_t first_count;
} wf_overlays;

/* Read the fields freely; write only through the functions. */
typedef struct wf_map {
    wf_frame frame;
    wf_allocator *allocator;
    wf_allocator storage; /* for what edits add: the same memory, within the limit of `undo` */
    size_t holders;

    wf_terrain *terrain; /* by index */
    wf_names terrain_names;
    WF_VECTOR(uint32_t) census; /* cells by terrain, holes included; 0 once it has left the map */
    uint32_t last_reused;

    wf_overlays layers, edges, links;
    wf_undo undo;

    /* Counters by which whatever is derived from the map notices that it is out of date. */
    uint64_t edits;          /* of any kind */
    uint64_t census_changes; /* a terrain came onto the map, or left it */
    uint64_t renames;        /* a terrain's number was given to another name */
    uint64_t overlay_names;  /* a layer, edge or link got a block, new or from another name */
    wf_journal *journal;     /* of the terrain */

    struct wf_graph *graphs; /* a list, in which movers with equal rules find each other's */
} wf_map;

/* A map of holes with one holder. The frame has at most WF_MAX_CELLS tiles. NULL if memory runs
 * out. */
wf_map *wf_map_new(wf_allocator *allocator, const wf_frame *frame);

/* Likewise, with the terrain, layers, edges and links of another. */
wf_map *wf_map_copy(wf_allocator *allocator, const wf_map *map);

/* A map lives until its last holder releases it. */
wf_map *wf_map_retain(wf_map *map);
void wf_map_release(wf_map *map);

/* The number of a terrain, added if new, for building a map with wf_map_put. WF_TOO_LARGE past
 * WF_MAX_TERRAINS. */
wf_status wf_map_define_terrain(wf_map *map, wf_text name, wf_terrain *out);

/* Sets `count` cells from `first` on. It can fail only in a transaction, and then sets none. */
wf_status wf_map_put(wf_map *map, wf_index first, uint32_t count, wf_terrain terrain);

/* For filling a new map faster than wf_map_put can: the terrain by index, to write numbers from
 * wf_map_define_terrain into. These count as no edits, so nothing may have read the map, or
 * read it until wf_map_end_fill has taken the census. */
wf_terrain *wf_map_begin_fill(wf_map *map);
void wf_map_end_fill(wf_map *map);

/* Sets a cell by name. When all numbers are taken it reuses that of a terrain which has left the
 * map, so WF_TOO_LARGE means that more than WF_MAX_TERRAINS would be on it at once. In a
 * transaction, whose log holds numbers, none is reused. */
wf_status wf_map_set_terrain(wf_map *map, wf_index index, wf_text name);

/* Sets the cells of some tidy runs likewise, or makes them holes if `name` is NULL. */
wf_status wf_map_fill(wf_map *map, const wf_runs *runs, const wf_text *name);

/* Whether `index` is a cell of the map: neither WF_NOWHERE nor a hole. */
static inline bool wf_map_has(const wf_map *map, wf_index index) {
    return index != WF_NOWHERE && map->terrain[index] != WF_HOLE;
}

/* The block with this name, or NULL. It stays at its address while the map lives, but an empty
 * block of edges or links may pass to another name. */
void *wf_overlay_find(const wf_overlays *overlays, wf_text name);

/* The journal of that block, likewise. */
wf_journal *wf_overlay_journal(const wf_overlays *overlays, wf_text name);

/* The block with this name, made of `count` times `size` zero bytes if missing. At
 * WF_MAX_OVERLAYS names it frees one of edges or links that has none left, and that no open
 * transaction has written; without one, WF_TOO_LARGE. */
wf_status wf_overlay_make(wf_map *map, wf_overlays *overlays, wf_text name, size_t count,
                          size_t size, void **out);

#endif
