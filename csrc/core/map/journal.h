/* A journal lists the cells of the latest edits, so that whatever is derived from a map can repair
 * itself in place. The terrain has one, and so has each layer, edge name and link name: a game that
 * rewrites a layer every frame must not push the terrain's edits out before they are read. */
#ifndef WF_MAP_JOURNAL_H
#define WF_MAP_JOURNAL_H

#include "core/base/memory.h"
#include "core/grid/frame.h"

/* A reader keeps the `count` up to which it has read. */
typedef struct wf_journal {
    uint64_t count;
    uint64_t oldest; /* no entry before this one is held, however large the ring */
    uint32_t mask;   /* the size of the ring of cells, less 1 */
    wf_index *cells;
} wf_journal;

/* An empty one with room for 1,024 entries, or NULL if memory runs out. A small map gets a shorter
 * one, since starting afresh then costs a reader no more than catching up would. */
wf_journal *wf_journal_new(wf_allocator *allocator, const wf_frame *frame);
void wf_journal_free(wf_journal *journal);

/* For a bulk edit: makes room for at least 1/32 of the map. An edit that overflows it then costs
 * readers, who start afresh, no more than a constant times the cells that it changed. */
wf_status wf_journal_grow(wf_allocator *allocator, wf_journal *journal, const wf_frame *frame);

static inline void wf_journal_add(wf_journal *journal, wf_index index) {
    journal->cells[journal->count++ & journal->mask] = index;
}

/* Tells every reader that any cell may have changed. */
static inline void wf_journal_add_all(wf_journal *journal) {
    journal->oldest = ++journal->count;
}

/* Whether it still holds every entry from number `first` on. */
static inline bool wf_journal_holds(const wf_journal *journal, uint64_t first) {
    return first >= journal->oldest && journal->count - first <= journal->mask + 1;
}

static inline wf_index wf_journal_at(const wf_journal *journal, uint64_t number) {
    return journal->cells[number & journal->mask];
}

#endif
