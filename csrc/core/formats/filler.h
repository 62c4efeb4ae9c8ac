/* Fills a new map from the tile layers of a file, bottom layer first. A *gid* is the number by
 * which the file names a tile's picture.
 *
 * Each gid has a *definition*: a terrain, a rank, and numbers for some of the map's layers. Its
 * terrain replaces one of the same or a lower rank. */
#ifndef WF_FORMATS_FILLER_H
#define WF_FORMATS_FILLER_H

#include "core/map/map.h"

#define WF_CACHED_GIDS 4096

typedef enum wf_gid_rank {
    WF_SKIPPED = -1, /* replaces nothing, as gid 0 */
    WF_UNNAMED,
    WF_NAMED
} wf_gid_rank;

typedef struct wf_gid_definition {
    uint32_t gid;
    wf_terrain terrain;
    int8_t rank;
    uint32_t first_number, number_count;
} wf_gid_definition;

typedef struct wf_gid_number {
    double *layer;
    double value;
} wf_gid_number;

/* All zeros can be freed. */
typedef struct wf_filler {
    wf_map *map;
    wf_terrain *terrain; /* the map's */
    int8_t *ranks;       /* by index: of the gid that shows */
    wf_names gids;       /* numbers the definitions */
    WF_VECTOR(wf_gid_definition) definitions;
    WF_VECTOR(wf_gid_number) numbers;
    wf_gid_definition cache[WF_CACHED_GIDS]; /* the latest by gid % WF_CACHED_GIDS */
} wf_filler;

/* Starts on a map of holes that nobody else uses until wf_filler_finish. */
wf_status wf_filler_start(wf_filler *filler, wf_map *map);

/* Sets every cell. */
void wf_filler_set_all(wf_filler *filler, wf_terrain terrain);

/* Defines a gid that has no definition. */
wf_status wf_filler_define(wf_filler *filler, uint32_t gid, wf_terrain terrain, wf_gid_rank rank);

/* Adds a finite number to the latest definition. WF_TOO_LARGE past WF_MAX_OVERLAYS layers. */
wf_status wf_filler_add_number(wf_filler *filler, wf_text layer, double value);

/* Drops all definitions but that of gid 0, so that the same gids can mean something else. */
wf_status wf_filler_forget(wf_filler *filler);

/* Puts up to `count` gids on the cells from `first` on, and returns how many: it stops before one
 * that has no definition. */
uint32_t wf_filler_put(wf_filler *filler, wf_index first, uint32_t count, const char *packed);

/* Counts the terrains, after which the map may be read. */
void wf_filler_finish(wf_filler *filler);

void wf_filler_free(wf_filler *filler);

#endif
