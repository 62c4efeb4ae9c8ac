/* The tally: what A* knows each cell to cost.
 *
 * It starts out in pages, which cost nothing on a huge map. A map that sees hard queries gets a
 * flat array instead, which is quicker. That is never cleared: each search counts from a *zero* so
 * far below the last one's that every old number passes for unreached. */
#ifndef WF_ROUTE_TALLY_H
#define WF_ROUTE_TALLY_H

#include <stdbool.h>

#include "core/base/bits.h"
#include "core/base/labels.h"

typedef struct wf_tally {
    wf_labels pages;
    wf_cost *flat; /* or NULL */
    wf_cost floor; /* no number in `flat` is lower */

    /* For the search in hand. */
    bool is_flat;
    wf_cost zero;      /* the number of the start; one less bars a cell */
    wf_cost unreached; /* this and above; the search may use the first 64 as marks */
} wf_tally;

/* Makes every cell unreached, for a search in which none costs more than `most`. */
wf_status wf_tally_start(wf_allocator *allocator, wf_tally *tally, uint32_t cells, wf_cost most);

/* Gives the tally its flat array, if there is memory for it. */
void wf_tally_flatten(wf_allocator *allocator, wf_tally *tally, uint32_t cells);

/* `flat` is the tally's is_flat, passed apart so that it can be a constant. */
WF_INLINE wf_cost wf_tally_get(const wf_tally *tally, bool flat, uint32_t cell) {
    return flat ? tally->flat[cell] : wf_label(&tally->pages, cell);
}

WF_INLINE void wf_tally_set(wf_tally *tally, bool flat, uint32_t cell, wf_cost number) {
    if (flat) {
        tally->flat[cell] = number;
    } else {
        wf_set_label(&tally->pages, cell, number);
    }
}

/* Makes room for `more` writes. */
static inline wf_status wf_tally_reserve(wf_allocator *allocator, wf_tally *tally, size_t more) {
    return tally->is_flat ? WF_OK : wf_labels_reserve(allocator, &tally->pages, more);
}

#endif
