#include "core/search/near.h"

#include <stdlib.h>

#include "core/map/spread.h"
#include "core/sight/range.h"

typedef struct source {
    double cost;
    wf_index index;
} source;

struct wf_near {
    wf_query *query;
    wf_vision *vision;
    int32_t steps;
    bool has_costs;
    WF_VECTOR(source) goals; /* cheapest first */
    size_t done;
    wf_runs runs;
};

static void release(void *part) {
    wf_near *self = part;
    wf_free(self->goals.items);
    wf_free(self->runs.items);
}

static const wf_part near_part = {sizeof(wf_near), release};

bool wf_sees_goal(const wf_query *query, wf_vision *vision, wf_index stand, wf_index goal) {
    const wf_mover *mover = query->mover;
    wf_range anywhere = {0, INFINITY, vision->metric, vision};
    wf_shooter unit = {stand, mover->rules.footprint.items, mover->rules.footprint.count};
    bool seen = false;
    return wf_range_hits(&anywhere, query->workspace, &mover->map->frame, unit, goal, &seen) ==
               WF_OK &&
           seen;
}

static int compare_goals(const void *a, const void *b) {
    const source *left = a;
    const source *right = b;
    return left->cost != right->cost ? WF_ORDER(left->cost, right->cost)
                                     : WF_ORDER(left->index, right->index);
}

wf_status wf_near_start(wf_query *query, int32_t steps, wf_vision *vision, wf_near **out) {
    wf_near *self = *out = wf_workspace_part(query->workspace, &near_part);
    wf_indices_tidy(&query->goals);
    size_t count = query->goals.count;
    WF_TRY(self ? WF_RESERVE(query->workspace->allocator, &self->goals, count) : WF_NO_MEMORY);
    *self = (wf_near){query,       vision, steps,     query->start_costs.used.count > 0,
                      self->goals, 0,      self->runs};
    for (self->goals.count = 0; self->goals.count < count; self->goals.count++) {
        wf_index index = query->goals.items[self->goals.count];
        double cost =
            self->has_costs ? *(const double *)wf_pages_read(&query->start_costs, index) : 0;
        self->goals.items[self->goals.count] = (source){cost, index};
    }
    if (self->has_costs && count > 1) {
        qsort(self->goals.items, count, sizeof(source), compare_goals);
    }
    query->goals.count = 0;
    wf_pages_clear(&query->start_costs);
    WF_TRY(wf_query_start_numbers(query, &query->mover->map->frame));
    return wf_around_mark(&query->around, NULL, 0, false);
}

/* Replaces the runs with the cells within the steps of them. */
static wf_status spread_runs(wf_near *self) {
    const wf_mover *mover = self->query->mover;
    wf_workspace *workspace = self->query->workspace;
    wf_region *region = wf_alloc(workspace->allocator, 1, wf_region_bytes(self->runs.count));
    if (!region) {
        return WF_NO_MEMORY;
    }
    wf_region_init(region, &mover->map->frame, &self->runs);
    self->runs.count = 0;
    wf_spread spread = {.map = mover->map, .metric = wf_mover_metric(mover), .most = self->steps};
    wf_status status = wf_spread_start(&spread, workspace, region);
    while (status == WF_OK && !wf_spread_done(&spread)) {
        status = wf_spread_step(&spread, &self->runs);
    }
    wf_free(region);
    return status;
}

static wf_status add_end(wf_near *self, source goal, wf_index index) {
    wf_query *query = self->query;
    query->workspace->work++;
    if (wf_pages_has(&query->numbers, index) || (wf_marks_at(&query->around, index) & WF_BARRED) ||
        !wf_may_stop(&query->around, index) ||
        (self->vision && !wf_sees_goal(query, self->vision, index, goal.index))) {
        return WF_OK;
    }
    wf_pages_add(&query->numbers, query->numbers.flat, index);
    if (self->has_costs) {
        *(double *)wf_pages_write(&query->start_costs, index) = goal.cost;
    }
    return WF_PUSH(query->workspace->allocator, &query->goals, index);
}

/* Goals of one cost spread together, unless it matters which of them a cell sees. */
wf_status wf_near_step(wf_near *self) {
    wf_allocator *allocator = self->query->workspace->allocator;
    if (self->done == self->goals.count) {
        WF_TRIM(&self->goals);
        WF_TRIM(&self->runs);
        return WF_NO_ANSWER;
    }
    uint64_t failures = allocator->failures;
    source first = self->goals.items[self->done];
    self->runs.count = 0;
    do {
        wf_index index = self->goals.items[self->done++].index;
        WF_TRY(wf_runs_add(allocator, &self->runs, (wf_run){index, index + 1}));
    } while (!self->vision && self->done < self->goals.count &&
             self->goals.items[self->done].cost == first.cost);
    WF_TRY(spread_runs(self));
    for (size_t i = 0; i < self->runs.count; i++) {
        for (wf_index index = self->runs.items[i].first; index < self->runs.items[i].end; index++) {
            WF_TRY(add_end(self, first, index));
        }
    }
    return allocator->failures == failures ? WF_OK : WF_NO_MEMORY;
}
