/* The overlays of one kind on a map: its layers, its edges or its links. Each has a name, and from
 * its first write a block of memory and a journal. They are numbered as their names are. */
#ifndef WF_MAP_OVERLAYS_H
#define WF_MAP_OVERLAYS_H

#include "core/base/names.h"
#include "core/map/journal.h"

/* The most layers of a map, and likewise the most names of edges and of links. */
#define WF_MAX_OVERLAYS 256

typedef struct wf_overlay_state {
    wf_journal *journal;
    size_t members; /* the edges or links that it now has */
    /* It is blank and counts toward no limit, as after the edit that made it was rolled back. It is
     * not freed, since movers and visions may point into it. */
    bool is_spare;
    uint64_t written_epoch; /* of the undo log, when it was last written */
    uint64_t logged_epoch;  /* in which the undo log got the whole layer, or 0 */
} wf_overlay_state;

/* All zeros is empty. */
typedef struct wf_overlays {
    wf_names names;
    WF_VECTOR(void *) blocks;
    WF_VECTOR(wf_overlay_state) states;
    size_t used;                  /* blocks that are not spare */
    void (*release)(void *block); /* frees what a block points to; NULL if blocks are flat */
    /* The count at which a new name's journal starts. It is above that of every name that was
     * freed, so a reader of a name that has come back cannot take the new journal for the old. */
    uint64_t first_count;
} wf_overlays;

/* Adds a spare overlay with a new name. Its block is a copy of `content`, or zeros for NULL. */
wf_status wf_overlays_add(wf_allocator *allocator, wf_overlays *overlays, const wf_frame *frame,
                          wf_text name, size_t bytes, const void *content);

void wf_overlays_free(wf_overlays *overlays);

/* The block with this name, or NULL. It stays at its address while the map lives, but an empty
 * block of edges or links may pass to another name. */
void *wf_overlay_find(const wf_overlays *overlays, wf_text name);

/* The journal of that block, likewise. */
wf_journal *wf_overlay_journal(const wf_overlays *overlays, wf_text name);

static inline wf_overlay_state *wf_overlay_at(const wf_overlays *overlays, uint32_t id) {
    return &overlays->states.items[id - 1];
}

/* `spare` is the opposite of what the overlay is now. */
static inline void wf_overlay_set_spare(wf_overlays *overlays, uint32_t id, bool spare) {
    wf_overlay_at(overlays, id)->is_spare = spare;
    overlays->used = spare ? overlays->used - 1 : overlays->used + 1;
}

#endif
