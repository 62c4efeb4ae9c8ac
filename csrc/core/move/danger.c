#include "core/move/danger.h"

wf_status wf_danger_tally(wf_sheet *sheet, const wf_region *region) {
    for (const wf_run *run = region->runs; run < region->runs + region->run_count; run++) {
        for (wf_index index = run->first; index < run->end; index++) {
            wf_page *page = wf_sheet_touch(sheet, index);
            if (!page) {
                return WF_NO_MEMORY;
            }
            uint32_t *count = &page->link[index % WF_PAGE_SIZE];
            *count = page->settled & wf_page_bit(index) ? *count + 1 : 1;
            page->settled |= wf_page_bit(index);
        }
    }
    return WF_OK;
}

wf_danger wf_danger_plan(wf_sheet *sheet, const wf_frame *frame) {
    wf_danger plan = {.roster = wf_roster_plan(sheet, frame, sizeof plan)};
    plan.counts_at = wf_roster_extend(&plan.roster, plan.roster.count, sizeof(uint32_t));
    return plan;
}

void wf_danger_fill(wf_danger *danger, const wf_danger *plan, const wf_sheet *sheet) {
    *danger = *plan;
    wf_roster_fill(&danger->roster, sheet);
    uint32_t *counts = wf_roster_array(&danger->roster, danger->counts_at);
    for (wf_roll_call call = {.roster = &danger->roster}; wf_roll_call_next(&call);) {
        counts[call.position] = wf_sheet_find(sheet, call.index)->link[call.index % WF_PAGE_SIZE];
    }
}

uint32_t wf_danger_count(const wf_danger *danger, wf_index index) {
    uint32_t position = wf_roster_find(&danger->roster, index);
    return position == WF_NOWHERE ? 0 : wf_danger_counts(danger)[position];
}

wf_status wf_danger_runs(wf_allocator *allocator, const wf_danger *danger, uint32_t least,
                         wf_runs *out) {
    for (wf_roll_call call = {.roster = &danger->roster}; wf_roll_call_next(&call);) {
        if (wf_danger_counts(danger)[call.position] >= least) {
            WF_TRY(wf_runs_add(allocator, out, (wf_run){call.index, call.index + 1}));
        }
    }
    return WF_OK;
}
