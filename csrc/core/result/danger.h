/* A danger: for each cell, how many of some regions hold it. One flat block. */
#ifndef WF_RESULT_DANGER_H
#define WF_RESULT_DANGER_H

#include "core/search/query.h"

typedef struct wf_danger {
    wf_cell_set set;
    size_t counts_at;
} wf_danger;

/* Counts one more region in the query's `numbers`, which must have been started. */
wf_status wf_danger_add(wf_query *query, const wf_region *region);

/* Makes the header of the block, whose size is set.bytes. */
wf_status wf_danger_plan(wf_query *query, const wf_frame *frame, wf_danger *plan);
void wf_danger_fill(wf_danger *danger, const wf_danger *plan, const wf_query *query);

/* By position in the set. */
static inline const uint32_t *wf_danger_counts(const wf_danger *danger) {
    return wf_cell_set_array(&danger->set, danger->counts_at);
}

uint32_t wf_danger_count(const wf_danger *danger, wf_index index);

/* Appends the tidy runs of the cells that count `least` or more. */
wf_status wf_danger_runs(wf_allocator *allocator, const wf_danger *danger, uint32_t least,
                         wf_runs *out);

#endif
