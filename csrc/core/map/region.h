/* A region: a set of a map's cells, held as runs of consecutive indices. */
#ifndef WF_MAP_REGION_H
#define WF_MAP_REGION_H

#include "core/base/bits.h"
#include "core/base/memory.h"
#include "core/grid/frame.h"

/* The indices from `first` up to, but not including, `end`. It may go on into the next row. */
typedef struct wf_run {
    wf_index first, end;
} wf_run;

/* Runs are *tidy* when they ascend, and none is empty or touches the next. */
typedef WF_VECTOR(wf_run) wf_runs;
typedef WF_VECTOR(wf_index) wf_indices;

/* One flat block of wf_region_bytes, which can be copied and needs no freeing. */
typedef struct wf_region {
    wf_frame frame;
    uint32_t count; /* of cells */
    uint32_t run_count;
    wf_run runs[]; /* tidy */
} wf_region;

typedef enum wf_set_operation {
    WF_UNION,
    WF_DIFFERENCE,
    WF_INTERSECTION
} wf_set_operation;

/* Appends a run that is not empty, joining it to the last if it starts in or just after that one.
 * Runs added in order of `first` are tidy. */
static inline wf_status wf_runs_add(wf_allocator *allocator, wf_runs *runs, wf_run run) {
    wf_run *last = runs->count ? &runs->items[runs->count - 1] : NULL;
    if (last && run.first >= last->first && run.first <= last->end) {
        last->end = WF_MAX(last->end, run.end);
        return WF_OK;
    }
    return WF_PUSH(allocator, runs, run);
}

/* Likewise for the cell `first` + n for each bit n. They lie after all that were added before. */
static inline wf_status wf_runs_add_bits(wf_allocator *allocator, wf_runs *runs, wf_index first,
                                         uint64_t bits) {
    if (bits == 0) {
        return WF_OK;
    }
    WF_TRY(WF_RESERVE(allocator, runs, runs->count + 32));
    uint64_t firsts = bits & ~(bits << 1);
    uint64_t lasts = bits & ~(bits >> 1);
    wf_run *run = runs->items + runs->count;
    if (runs->count > 0 && run[-1].end == first + (wf_index)wf_lowest_bit(bits)) {
        run[-1].end = first + (wf_index)wf_lowest_bit(lasts) + 1;
        firsts &= firsts - 1;
        lasts &= lasts - 1;
    }
    for (; firsts; firsts &= firsts - 1, lasts &= lasts - 1) {
        *run++ = (wf_run){first + (wf_index)wf_lowest_bit(firsts),
                          first + (wf_index)wf_lowest_bit(lasts) + 1};
    }
    runs->count = (size_t)(run - runs->items);
    return WF_OK;
}

/* Likewise for an array's bits from number `from` up to `end`. Bit `from` is the cell `first`. */
WF_INLINE wf_status wf_runs_add_words(wf_allocator *allocator, wf_runs *runs, wf_index first,
                                      const uint64_t *words, uint32_t from, uint32_t end) {
    while (from < end) {
        uint32_t count = WF_MIN(end - from, 64 - from % 64);
        uint64_t bits = words[from / 64] >> from % 64 & UINT64_MAX >> (64 - count);
        WF_TRY(wf_runs_add_bits(allocator, runs, first, bits));
        from += count;
        first += count;
    }
    return WF_OK;
}

/* How many consecutive cells from `index` on are in some ascending runs: 0 if `index` is not. */
static inline uint32_t wf_runs_extent(const wf_run *runs, size_t count, wf_index index) {
    for (; count > 1; count -= count / 2) {
        runs += runs[count / 2].first <= index ? count / 2 : 0;
    }
    return count > 0 && runs->first <= index && index < runs->end ? runs->end - index : 0;
}

/* The number of cells in tidy runs. */
uint32_t wf_runs_size(const wf_runs *runs);

/* Sorts and joins runs that were added in any order. */
void wf_runs_tidy(wf_runs *runs);

/* For qsort and bsearch, on items that start with an index. */
int wf_compare_indices(const void *a, const void *b);

/* Sorts, and drops repeats. Quick if they are in order already. */
void wf_indices_tidy(wf_indices *indices);

/* Whether tidy indices hold one, by binary search. */
bool wf_indices_have(const wf_indices *indices, wf_index index);

/* After its runs a region holds a running total of its cells for each full group of this many runs,
 * which wf_region_at searches. */
#define WF_RUNS_IN_GROUP 16

static inline size_t wf_region_bytes(size_t run_count) {
    return sizeof(wf_region) + run_count * sizeof(wf_run) +
           run_count / WF_RUNS_IN_GROUP * sizeof(uint32_t);
}

/* Fills a block of wf_region_bytes(runs->count) from tidy runs. */
void wf_region_init(wf_region *region, const wf_frame *frame, const wf_runs *runs);

/* The first member at or after `index`, or WF_NOWHERE. */
wf_index wf_region_next(const wf_region *region, wf_index index);

static inline bool wf_region_has(const wf_region *region, wf_index index) {
    return index != WF_NOWHERE && wf_region_next(region, index) == index;
}

/* The member that has `position` others before it, which is less than `count`. */
wf_index wf_region_at(const wf_region *region, uint32_t position);

/* Replaces `out` with its members, in order. */
wf_status wf_region_list(wf_allocator *allocator, const wf_region *region, wf_indices *out);

bool wf_region_equal(const wf_region *a, const wf_region *b);

/* Replaces `out` with the tidy runs of the result. The regions have equal frames. */
wf_status wf_region_combine(wf_allocator *allocator, const wf_region *a, wf_set_operation operation,
                            const wf_region *b, wf_runs *out);

#endif
