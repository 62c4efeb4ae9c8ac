#include "core/result/danger.h"

wf_status wf_danger_add(wf_query *query, const wf_region *region) {
    query->failures = query->workspace->allocator->failures;
    for (const wf_run *run = region->runs; run < region->runs + region->run_count; run++) {
        for (wf_index index = run->first; index < run->end; index++) {
            ++*(uint32_t *)wf_pages_write(&query->numbers, index);
        }
    }
    return wf_query_has_failed(query) ? WF_NO_MEMORY : WF_OK;
}

wf_status wf_danger_plan(wf_query *query, const wf_frame *frame, wf_danger *plan) {
    WF_TRY(wf_set_words_of(&query->numbers, &query->words));
    plan->set = wf_cell_set_plan(&query->words, frame, sizeof *plan);
    plan->counts_at = wf_cell_set_extend(&plan->set, plan->set.count, sizeof(uint32_t));
    return WF_OK;
}

void wf_danger_fill(wf_danger *danger, const wf_danger *plan, const wf_query *query) {
    *danger = *plan;
    wf_cell_set_fill(&danger->set, &query->words);
    wf_cell_set_gather(&danger->set, danger->counts_at, &query->numbers, sizeof(uint32_t));
}

uint32_t wf_danger_count(const wf_danger *danger, wf_index index) {
    uint32_t position = wf_cell_set_find(&danger->set, index);
    return position == WF_NOWHERE ? 0 : wf_danger_counts(danger)[position];
}

wf_status wf_danger_runs(wf_allocator *allocator, const wf_danger *danger, uint32_t least,
                         wf_runs *out) {
    for (wf_members each = {.set = &danger->set}; wf_next_member(&each);) {
        if (wf_danger_counts(danger)[each.position] >= least) {
            WF_TRY(wf_runs_add(allocator, out, (wf_run){each.index, each.index + 1}));
        }
    }
    return WF_OK;
}
