#include "core/route/tally.h"

/* Zeros stay between 0 and this, so that an estimate can be added to any number. */
#define HIGHEST_ZERO (WF_COST_INFINITE / 2)

/* A flat array serves at least this many searches between clearings. */
#define FEWEST_SEARCHES 1024

static void clear(wf_tally *tally, uint32_t cells) {
    memset(tally->flat, 0x7F, cells * sizeof *tally->flat);
    tally->floor = HIGHEST_ZERO;
}

wf_status wf_tally_start(wf_allocator *allocator, wf_tally *tally, uint32_t cells, wf_cost most) {
    tally->is_flat = tally->flat && most < HIGHEST_ZERO / FEWEST_SEARCHES;
    if (!tally->is_flat) {
        tally->zero = 0;
        tally->unreached = WF_COST_INFINITE;
        return wf_labels_start(allocator, &tally->pages, cells);
    }
    if (tally->floor < most + 128) {
        clear(tally, cells);
    }
    tally->unreached = tally->floor - 64;
    tally->zero = tally->unreached - most - 1;
    tally->floor = tally->zero - 1;
    return WF_OK;
}

void wf_tally_flatten(wf_allocator *allocator, wf_tally *tally, uint32_t cells) {
    if (!tally->flat) {
        tally->flat = wf_alloc(allocator, cells, sizeof *tally->flat);
        tally->floor = 0; /* the next search clears it */
    }
}
