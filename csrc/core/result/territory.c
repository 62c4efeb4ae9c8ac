#include "core/result/territory.h"

#include "core/map/spread.h"

/* Marks on the members of the field. */
enum {
    ENDS_AT_GOAL = 1, /* a route that ended here would */
    INSIDE = 2,
    OUTSIDE = 4
};

typedef struct territory {
    wf_workspace *workspace;
    const wf_field *field;
    uint8_t *marks;   /* by position */
    wf_indices route; /* of positions */
    wf_runs runs;
} territory;

static void mark(const territory *self, wf_index index, uint8_t marks) {
    uint32_t position = wf_cell_set_find(&self->field->set, index);
    if (position != WF_NOWHERE) {
        self->marks[position] = marks;
    }
    self->workspace->work++;
}

/* Marks all members within range of the runs, and empties those. */
static wf_status mark_range(territory *self, const wf_map *map, uint8_t marks) {
    const wf_goal_ranges *ranges = &self->field->ranges;
    wf_spread spread = {map, ranges->metric, .most = ranges->steps, .keeps_holes = true};
    WF_TRY(self->runs.count > 0 ? wf_spread_runs(&spread, self->workspace, &self->runs) : WF_OK);
    for (size_t i = 0; i < self->runs.count; i++) {
        for (wf_index index = self->runs.items[i].first; index < self->runs.items[i].end; index++) {
            mark(self, index, marks);
        }
    }
    self->runs.count = 0;
    return WF_OK;
}

static wf_status add_center(territory *self, const wf_goal_range *range) {
    return wf_runs_add(self->workspace->allocator, &self->runs,
                       (wf_run){range->center, range->center + 1});
}

/* The ends of a goal are the cells in its range, less those in a range that comes before it. */
static wf_status mark_ends(territory *self, const wf_map *map, wf_index goal) {
    wf_goal_ranges ranges = wf_field_ranges(self->field);
    const wf_goal_range *own = NULL;
    if (ranges.count == 0) {
        mark(self, goal, ENDS_AT_GOAL);
        return WF_OK;
    }
    self->workspace->work += ranges.count;
    for (size_t i = 0; i < ranges.count; i++) {
        if (ranges.items[i].goal == goal) {
            own = &ranges.items[i];
            WF_TRY(add_center(self, own));
        }
    }
    WF_TRY(mark_range(self, map, ENDS_AT_GOAL));
    for (size_t i = 0; i < ranges.count && own && ranges.steps > 0; i++) {
        if (wf_compare_goal_ranges(&ranges.items[i], own) < 0) {
            WF_TRY(add_center(self, &ranges.items[i]));
        }
    }
    return mark_range(self, map, 0);
}

/* Follows a member's route to its end or to a cell that is decided, and decides all on the way. So
 * no step is taken twice. */
static wf_status decide(territory *self, wf_index index, uint32_t position) {
    wf_field_step step = {.to = index, .position = position};
    self->route.count = 0;
    while (self->marks[position] < INSIDE) {
        WF_TRY(WF_PUSH(self->workspace->allocator, &self->route, position));
        if (wf_field_next(self->field, step.to, true, &step)) {
            position = step.position;
        } else {
            self->marks[position] = self->marks[position] == ENDS_AT_GOAL ? INSIDE : OUTSIDE;
        }
    }
    for (size_t i = 0; i < self->route.count; i++) {
        self->marks[self->route.items[i]] = self->marks[position];
    }
    return WF_OK;
}

static wf_status collect(territory *self, wf_runs *out) {
    for (wf_members each = {.set = &self->field->set}; wf_next_member(&each);) {
        WF_TRY(decide(self, each.index, each.position));
        if (self->marks[each.position] == INSIDE) {
            WF_TRY(
                wf_runs_add(self->workspace->allocator, out, (wf_run){each.index, each.index + 1}));
        }
    }
    self->workspace->work += self->field->set.count;
    return WF_OK;
}

wf_status wf_find_territory(wf_workspace *workspace, const wf_map *map, const wf_field *field,
                            wf_index goal, wf_runs *out) {
    territory self = {workspace, field,
                      .marks = wf_alloc_zeroed(workspace->allocator, field->set.count + 1, 1)};
    wf_status status = self.marks ? mark_ends(&self, map, goal) : WF_NO_MEMORY;
    status = status == WF_OK ? collect(&self, out) : status;
    wf_free(self.marks);
    wf_free(self.route.items);
    wf_free(self.runs.items);
    return status;
}
