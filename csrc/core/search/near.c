#include "core/search/near.h"

#include <stdlib.h>

#include "core/map/spread.h"
#include "core/sight/range.h"

struct wf_near {
    wf_query *query;
    wf_vision *vision;
    int32_t steps;
    bool has_costs;
    WF_VECTOR(wf_goal_range) goals; /* cheapest first */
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
        self->goals.items[self->goals.count] = (wf_goal_range){index, index, cost};
    }
    wf_goal_ranges *ranges = &query->ranges;
    ranges->count = 0;
    ranges->steps = vision ? 0 : steps;
    ranges->metric = wf_mover_metric(query->mover);
    for (size_t i = 0; i < count && !vision; i++) {
        WF_TRY(WF_PUSH(query->workspace->allocator, ranges, self->goals.items[i]));
    }
    if (self->has_costs && count > 1) {
        qsort(self->goals.items, count, sizeof(wf_goal_range), wf_compare_goal_ranges);
    }
    query->goals.count = 0;
    wf_pages_clear(&query->start_costs);
    WF_TRY(wf_query_start_numbers(query, &query->mover->map->frame));
    return wf_around_mark(&query->around, NULL, 0, false);
}

static wf_status add_end(wf_near *self, wf_goal_range range, wf_index index) {
    wf_query *query = self->query;
    query->workspace->work++;
    if (wf_pages_has(&query->numbers, index) || (wf_marks_at(&query->around, index) & WF_BARRED) ||
        !wf_may_stop(&query->around, index) ||
        (self->vision && !wf_sees_goal(query, self->vision, index, range.goal))) {
        return WF_OK;
    }
    wf_pages_add(&query->numbers, query->numbers.flat, index);
    if (self->has_costs) {
        *(double *)wf_pages_write(&query->start_costs, index) = range.start_cost;
    }
    range.center = index;
    WF_TRY(self->vision ? WF_PUSH(query->workspace->allocator, &query->ranges, range) : WF_OK);
    return WF_PUSH(query->workspace->allocator, &query->goals, index);
}

/* Goals of one cost spread together, unless it matters which of them a cell sees. */
wf_status wf_near_step(wf_near *self) {
    wf_allocator *allocator = self->query->workspace->allocator;
    const wf_mover *mover = self->query->mover;
    wf_goal_ranges *ranges = &self->query->ranges;
    if (self->done == self->goals.count) {
        if (self->vision && ranges->count > 1) {
            qsort(ranges->items, ranges->count, sizeof *ranges->items, wf_compare_indices);
        }
        WF_TRIM(&self->goals);
        WF_TRIM(&self->runs);
        return WF_NO_ANSWER;
    }
    uint64_t failures = allocator->failures;
    wf_goal_range first = self->goals.items[self->done];
    self->runs.count = 0;
    do {
        wf_index index = self->goals.items[self->done++].goal;
        WF_TRY(wf_runs_add(allocator, &self->runs, (wf_run){index, index + 1}));
    } while (!self->vision && self->done < self->goals.count &&
             self->goals.items[self->done].start_cost == first.start_cost);
    wf_spread spread = {mover->map, ranges->metric, .most = self->steps};
    WF_TRY(wf_spread_runs(&spread, self->query->workspace, &self->runs));
    for (size_t i = 0; i < self->runs.count; i++) {
        for (wf_index index = self->runs.items[i].first; index < self->runs.items[i].end; index++) {
            WF_TRY(add_end(self, first, index));
        }
    }
    return allocator->failures == failures ? WF_OK : WF_NO_MEMORY;
}
