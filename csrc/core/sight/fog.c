#include "core/sight/fog.h"

enum {
    PAGE = 256
};

wf_status wf_fog_init(wf_fog *fog, wf_allocator *allocator, const wf_frame *frame) {
    size_t count = (wf_frame_size(frame) + PAGE - 1) / PAGE;
    uint32_t **pages = (uint32_t **)wf_alloc_zeroed(allocator, count, sizeof(uint32_t *));
    *fog = (wf_fog){*frame, allocator, pages, pages ? count : 0};
    return pages ? WF_OK : WF_NO_MEMORY;
}

void wf_fog_free(wf_fog *fog) {
    for (size_t i = 0; i < fog->page_count; i++) {
        wf_free(fog->pages[i]);
    }
    wf_free((void *)fog->pages);
}

/* The cell's page must exist. */
static uint32_t *count_at(const wf_fog *fog, wf_index index) {
    return &fog->pages[index / PAGE][index % PAGE];
}

wf_fog_state wf_fog_state_at(const wf_fog *fog, wf_index index) {
    if (index == WF_NOWHERE || !fog->pages[index / PAGE]) {
        return WF_HIDDEN;
    }
    return (wf_fog_state)WF_MIN(*count_at(fog, index), (uint32_t)WF_VISIBLE);
}

static wf_status make_pages(wf_fog *fog, wf_run run) {
    for (size_t page = run.first / PAGE; page <= (run.end - 1) / PAGE; page++) {
        if (!fog->pages[page]) {
            fog->pages[page] = wf_alloc_zeroed(fog->allocator, PAGE, sizeof(uint32_t));
        }
        if (!fog->pages[page]) {
            return WF_NO_MEMORY;
        }
    }
    return WF_OK;
}

/* Appends the cells of a run whose counts are from `least` to `most`. */
static wf_status collect_run(const wf_fog *fog, wf_run run, uint32_t least, uint32_t most,
                             wf_runs *out) {
    for (wf_index index = run.first; index < run.end; index++) {
        wf_index first = index;
        while (index < run.end && *count_at(fog, index) - least <= most - least) {
            index++;
        }
        if (first < index) {
            WF_TRY(wf_runs_add(fog->allocator, out, (wf_run){first, index}));
        }
    }
    return WF_OK;
}

wf_status wf_fog_plan_change(wf_fog *fog, const wf_region *before, const wf_region *after,
                             wf_fog_plan *plan) {
    static const wf_region nothing;
    before = before ? before : &nothing;
    after = after ? after : &nothing;
    WF_TRY(wf_region_combine(fog->allocator, after, WF_DIFFERENCE, before, &plan->gained));
    WF_TRY(wf_region_combine(fog->allocator, before, WF_DIFFERENCE, after, &plan->lost));
    plan->revealed.count = plan->concealed.count = plan->discovered.count = 0;
    for (size_t i = 0; i < plan->gained.count; i++) {
        wf_run run = plan->gained.items[i];
        WF_TRY(make_pages(fog, run));
        WF_TRY(collect_run(fog, run, WF_HIDDEN, WF_EXPLORED, &plan->revealed));
        WF_TRY(collect_run(fog, run, WF_HIDDEN, WF_HIDDEN, &plan->discovered));
    }
    for (size_t i = 0; i < plan->lost.count; i++) {
        WF_TRY(collect_run(fog, plan->lost.items[i], WF_VISIBLE, WF_VISIBLE, &plan->concealed));
    }
    return WF_OK;
}

static void add(wf_fog *fog, const wf_runs *runs, int32_t change) {
    for (size_t i = 0; i < runs->count; i++) {
        wf_run run = runs->items[i];
        for (wf_index index = run.first; index < run.end; index++) {
            *count_at(fog, index) += (uint32_t)change;
        }
    }
}

void wf_fog_discover(wf_fog *fog, const wf_fog_plan *plan) {
    add(fog, &plan->discovered, 1);
}

void wf_fog_apply(wf_fog *fog, const wf_fog_plan *plan) {
    wf_fog_discover(fog, plan);
    add(fog, &plan->gained, 1);
    add(fog, &plan->lost, -1);
}

void wf_fog_plan_free(wf_fog_plan *plan) {
    wf_free(plan->gained.items);
    wf_free(plan->lost.items);
    wf_free(plan->revealed.items);
    wf_free(plan->concealed.items);
    wf_free(plan->discovered.items);
}

wf_status wf_fog_collect(const wf_fog *fog, wf_fog_state least, wf_runs *out, uint64_t *work) {
    out->count = 0;
    for (wf_index page = 0; page < fog->page_count; page++) {
        if (fog->pages[page]) {
            WF_TRY(
                collect_run(fog, (wf_run){page * PAGE, (page + 1) * PAGE}, least, UINT32_MAX, out));
            *work += PAGE;
        }
    }
    *work += fog->page_count;
    return WF_OK;
}
