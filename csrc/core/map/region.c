#include "core/map/region.h"

#include <stdlib.h>
#include <string.h>

int wf_compare_indices(const void *a, const void *b) {
    return WF_ORDER(*(const wf_index *)a, *(const wf_index *)b);
}

bool wf_indices_have(const wf_indices *indices, wf_index index) {
    return indices->count > 0 &&
           bsearch(&index, indices->items, indices->count, sizeof index, wf_compare_indices);
}

void wf_indices_tidy(wf_indices *indices) {
    wf_index *items = indices->items;
    size_t kept = 1;
    while (kept < indices->count && items[kept - 1] < items[kept]) {
        kept++;
    }
    if (kept >= indices->count) {
        return;
    }
    qsort(items, indices->count, sizeof *items, wf_compare_indices);
    kept = 1;
    for (size_t i = 1; i < indices->count; i++) {
        items[kept] = items[i];
        kept += items[kept] != items[kept - 1];
    }
    indices->count = kept;
}

uint32_t wf_runs_size(const wf_runs *runs) {
    uint32_t size = 0;
    for (size_t i = 0; i < runs->count; i++) {
        size += runs->items[i].end - runs->items[i].first;
    }
    return size;
}

void wf_runs_tidy(wf_runs *runs) {
    if (runs->count < 2) {
        return;
    }
    qsort(runs->items, runs->count, sizeof *runs->items, wf_compare_indices);
    wf_run *last = runs->items;
    for (size_t i = 1; i < runs->count; i++) {
        wf_run run = runs->items[i];
        if (run.first <= last->end) {
            last->end = WF_MAX(last->end, run.end);
        } else {
            *++last = run;
        }
    }
    runs->count = (size_t)(last - runs->items) + 1;
}

void wf_region_init(wf_region *region, const wf_frame *frame, const wf_runs *runs) {
    uint32_t *totals = (uint32_t *)(region->runs + runs->count);
    uint32_t count = 0;
    for (size_t i = 0; i < runs->count; i++) {
        region->runs[i] = runs->items[i];
        count += runs->items[i].end - runs->items[i].first;
        if ((i + 1) % WF_RUNS_IN_GROUP == 0) {
            *totals++ = count;
        }
    }
    region->frame = *frame;
    region->count = count;
    region->run_count = (uint32_t)runs->count;
}

wf_index wf_region_next(const wf_region *region, wf_index index) {
    uint32_t low = 0;
    uint32_t high = region->run_count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (region->runs[middle].end <= index) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < region->run_count ? WF_MAX(index, region->runs[low].first) : WF_NOWHERE;
}

wf_index wf_region_at(const wf_region *region, uint32_t position) {
    const uint32_t *totals = (const uint32_t *)(region->runs + region->run_count);
    size_t group = 0;
    for (size_t span = region->run_count / WF_RUNS_IN_GROUP; span > 0; span /= 2) {
        group += totals[group + span / 2] <= position ? (span + 1) / 2 : 0;
    }
    position -= group > 0 ? totals[group - 1] : 0;
    const wf_run *run = region->runs + group * WF_RUNS_IN_GROUP;
    for (; position >= run->end - run->first; run++) {
        position -= run->end - run->first;
    }
    return run->first + position;
}

wf_status wf_region_list(wf_allocator *allocator, const wf_region *region, wf_indices *out) {
    WF_TRY(WF_RESERVE(allocator, out, region->count));
    wf_index *next = out->items;
    for (uint32_t n = 0; n < region->run_count; n++) {
        wf_run run = region->runs[n];
        for (wf_index index = run.first; index < run.end; index++) {
            *next++ = index;
        }
    }
    out->count = region->count;
    return WF_OK;
}

bool wf_region_equal(const wf_region *a, const wf_region *b) {
    return wf_frame_equal(&a->frame, &b->frame) && a->run_count == b->run_count &&
           memcmp(a->runs, b->runs, a->run_count * sizeof *a->runs) == 0;
}

/* The ends of the runs in order: an even `n` enters the region, an odd one leaves it. */
static wf_index boundary(const wf_region *region, uint32_t n) {
    if (n / 2 >= region->run_count) {
        return WF_NOWHERE;
    }
    return n & 1 ? region->runs[n / 2].end : region->runs[n / 2].first;
}

static bool keeps(wf_set_operation operation, bool in_a, bool in_b) {
    return operation == WF_UNION ? in_a || in_b : in_a && in_b == (operation == WF_INTERSECTION);
}

wf_status wf_region_combine(wf_allocator *allocator, const wf_region *a, wf_set_operation operation,
                            const wf_region *b, wf_runs *out) {
    uint32_t passed_a = 0;
    uint32_t passed_b = 0;
    out->count = 0;
    for (wf_index at = 0; at != WF_NOWHERE;) {
        passed_a += boundary(a, passed_a) == at;
        passed_b += boundary(b, passed_b) == at;
        wf_index next = WF_MIN(boundary(a, passed_a), boundary(b, passed_b));
        if (keeps(operation, passed_a & 1, passed_b & 1)) {
            WF_TRY(wf_runs_add(allocator, out, (wf_run){at, next}));
        }
        at = next;
    }
    return WF_OK;
}
