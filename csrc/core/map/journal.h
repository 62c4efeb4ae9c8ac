/* A journal lists the cells of the latest edits, so that whatever is derived from a map can repair
 * itself in place. The terrain has one, and so has each layer, edge name and link name: a game that
 * rewrites a layer every frame must not push the terrain's edits out before they are read. */
#ifndef WF_MAP_JOURNAL_H
#define WF_MAP_JOURNAL_H

#include "core/grid/frame.h"

#define WF_JOURNAL_SIZE 1024

/* All zeros is an empty one. A reader keeps the `count` up to which it has read. */
typedef struct wf_journal {
    uint64_t count;
    wf_index cells[WF_JOURNAL_SIZE];
} wf_journal;

static inline void wf_journal_add(wf_journal *journal, wf_index index) {
    journal->cells[journal->count++ % WF_JOURNAL_SIZE] = index;
}

/* Tells every reader that any cell may have changed. */
static inline void wf_journal_add_all(wf_journal *journal) {
    journal->count += WF_JOURNAL_SIZE + 1;
}

/* Whether it still holds every entry from number `first` on. */
static inline bool wf_journal_holds(const wf_journal *journal, uint64_t first) {
    return journal->count - first <= WF_JOURNAL_SIZE;
}

static inline wf_index wf_journal_at(const wf_journal *journal, uint64_t number) {
    return journal->cells[number % WF_JOURNAL_SIZE];
}

#endif
