/* A bit for each opaque cell of a map, by rows and by columns. It is kept in patches of 64 x 64
 * cells, each made when a view first looks into it and updated from the map's journal. */
#ifndef WF_SIGHT_OPACITY_H
#define WF_SIGHT_OPACITY_H

#include "core/map/map.h"
#include "core/sight/bitmap.h"

typedef struct wf_opacity_patch {
    uint64_t lines[2][WF_BLOCK]; /* by wf_lines */
    uint64_t generation;         /* out of date unless it is the owner's */
} wf_opacity_patch;

/* All zeros is one with no patches. */
typedef struct wf_opacity {
    const wf_map *map;
    const uint8_t *opaque; /* by terrain: 0 or 1 */
    wf_allocator *allocator;
    wf_opacity_patch **patches; /* row by row; NULL until needed */
    size_t across, count;
    uint64_t terrain_edits, generation;
} wf_opacity;

/* Catches up with the map. `opaque` must stay in place until the query ends. */
wf_status wf_opacity_refresh(wf_opacity *opacity, wf_allocator *allocator, const wf_map *map,
                             const uint8_t *opaque);

void wf_opacity_free(wf_opacity *opacity);

/* The slow half of wf_opacity_at. */
const wf_opacity_patch *wf_opacity_build(wf_opacity *opacity, size_t x, size_t y);

/* The patch at this place among the patches, or NULL if memory runs out. */
static inline const wf_opacity_patch *wf_opacity_at(wf_opacity *opacity, size_t x, size_t y) {
    const wf_opacity_patch *patch = opacity->patches[y * opacity->across + x];
    return patch && patch->generation == opacity->generation ? patch
                                                             : wf_opacity_build(opacity, x, y);
}

#endif
