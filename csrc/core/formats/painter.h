/* Fills a new map from rectangles of packed gids, bottom layer first.
 *
 * Each gid has an *ink*: a terrain, and numbers for some of the map's layers. An ink covers the
 * terrain below it, unless that one has a name and it has none. Gid 0 paints nothing. */
#ifndef WF_FORMATS_PAINTER_H
#define WF_FORMATS_PAINTER_H

#include "core/map/map.h"

#define WF_INK_SLOTS 4096

typedef struct wf_ink {
    uint32_t gid;
    wf_terrain terrain;
    int8_t rank; /* 1 with a name, 0 without, -1 for gid 0 */
    uint32_t first_number, number_count;
} wf_ink;

typedef struct wf_ink_number {
    double *layer;
    double value;
} wf_ink_number;

/* All zeros can be freed. */
typedef struct wf_painter {
    wf_map *map;
    wf_terrain *terrain; /* the map's */
    int8_t *ranks;       /* by index: of the ink that shows */
    wf_names gids;       /* numbers the inks */
    WF_VECTOR(wf_ink) inks;
    WF_VECTOR(wf_ink_number) numbers;
    wf_ink slots[WF_INK_SLOTS]; /* the latest ink by gid % WF_INK_SLOTS */
} wf_painter;

/* Starts on a map that nobody else uses until wf_painter_finish, and fills it with `empty`. */
wf_status wf_painter_start(wf_painter *painter, wf_map *map, wf_terrain empty);

/* Gives an ink to a gid that has none. */
wf_status wf_painter_add_ink(wf_painter *painter, uint32_t gid, wf_terrain terrain, bool named);

/* Adds a finite number to the latest ink. WF_TOO_LARGE past WF_MAX_OVERLAYS layers. */
wf_status wf_painter_add_number(wf_painter *painter, wf_text layer, double value);

/* Paints up to `count` cells from `first` on, and returns how many: it stops before a gid that has
 * no ink. */
uint32_t wf_paint(wf_painter *painter, wf_index first, uint32_t count, const char *packed);

/* Makes the map fit to use. */
void wf_painter_finish(wf_painter *painter);

void wf_painter_free(wf_painter *painter);

#endif
