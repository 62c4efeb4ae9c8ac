/* A danger: for each cell, how many of some regions hold it. One flat block. */
#ifndef WF_MOVE_DANGER_H
#define WF_MOVE_DANGER_H

#include "core/move/roster.h"

typedef struct wf_danger {
    wf_roster roster;
    size_t counts_at;
} wf_danger;

/* Counts one more region on a started sheet. */
wf_status wf_danger_tally(wf_sheet *sheet, const wf_region *region);

/* The header of the block, whose size is roster.bytes. */
wf_danger wf_danger_plan(wf_sheet *sheet, const wf_frame *frame);
void wf_danger_fill(wf_danger *danger, const wf_danger *plan, const wf_sheet *sheet);

/* By position in the roster. */
static inline const uint32_t *wf_danger_counts(const wf_danger *danger) {
    return wf_roster_array(&danger->roster, danger->counts_at);
}

uint32_t wf_danger_count(const wf_danger *danger, wf_index index);

/* Appends the tidy runs of the cells that count `least` or more. */
wf_status wf_danger_runs(wf_allocator *allocator, const wf_danger *danger, uint32_t least,
                         wf_runs *out);

#endif
