#include "core/result/field.h"

wf_field wf_field_plan(const wf_dijkstra *dijkstra) {
    const wf_query *query = dijkstra->query;
    const wf_mover *mover = query->mover;
    wf_field plan = {.set = wf_cell_set_plan(&query->words, &mover->map->frame, sizeof plan),
                     .rounding = wf_rounding_of(&query->around),
                     .footprint_count = mover->rules.footprint.count};
    wf_cell_set *set = &plan.set;
    plan.costs_at = wf_cell_set_extend(set, set->count, sizeof(wf_cost));
    plan.nodes_at = wf_cell_set_extend(set, set->count, sizeof(wf_node));
    plan.extras_at =
        query->around.has_extra ? wf_cell_set_extend(set, set->count, sizeof(wf_cost)) : 0;
    plan.strides_at = wf_cell_set_extend(set, 1, sizeof mover->graph->key.strides);
    plan.prices_at = wf_cell_set_extend(set, mover->graph->price_count + 1U, sizeof(wf_cost));
    plan.steps = wf_dijkstra_plan_steps(dijkstra, set);
    plan.footprint_at = wf_cell_set_extend(set, plan.footprint_count, sizeof(wf_cell));
    plan.ranges =
        (wf_goal_ranges){NULL, query->ranges.count, 0, query->ranges.steps, query->ranges.metric};
    plan.ranges_at = wf_cell_set_extend(set, plan.ranges.count, sizeof(wf_goal_range));
    return plan;
}

void wf_field_fill(wf_field *field, const wf_field *plan, const wf_dijkstra *dijkstra) {
    const wf_query *query = dijkstra->query;
    const wf_graph *graph = query->mover->graph;
    wf_cell_set *set = &field->set;
    *field = *plan;
    wf_cell_set_fill(set, &query->words);
    wf_dijkstra_copy(dijkstra, wf_cell_set_array(set, field->costs_at));
    wf_cell_set_gather(set, field->nodes_at, &graph->nodes, sizeof(wf_node));
    wf_cell_set_copy(set, field->strides_at, graph->key.strides, sizeof graph->key.strides);
    wf_cell_set_copy(set, field->prices_at, graph->key.prices,
                     field->steps.steps_at - field->prices_at);
    wf_dijkstra_copy_steps(dijkstra, set, field->steps);
    wf_cell_set_copy(set, field->footprint_at, query->mover->rules.footprint.items,
                     field->footprint_count * sizeof(wf_cell));
    wf_cell_set_copy(set, field->ranges_at, query->ranges.items,
                     field->ranges.count * sizeof(wf_goal_range));
    wf_node *nodes = wf_cell_set_array(set, field->nodes_at);
    for (size_t i = 0; i < dijkstra->steps.count; i++) {
        const wf_kept_step *step = &dijkstra->steps.items[i];
        uint32_t position = step->cost == 0 ? wf_cell_set_find(set, step->here) : WF_NOWHERE;
        if (position != WF_NOWHERE) {
            nodes[position].steps[step->rank] = WF_FORBIDDEN;
        }
    }
    wf_cost *extras = wf_cell_set_array(set, field->extras_at);
    for (wf_members each = {.set = set}; field->extras_at && wf_next_member(&each);) {
        wf_index cause = WF_NOWHERE;
        double points = wf_may_add_extra(&query->around, each.index)
                            ? wf_extra_points(&query->around, each.index, &cause)
                            : 0;
        extras[each.position] = points > 0 ? WF_MIN(wf_cost_from(points), WF_MAX_STEP_COST) : 0;
    }
}

static wf_cost item_at(const wf_field *field, size_t array, uint32_t position) {
    return ((const wf_cost *)wf_cell_set_array(&field->set, array))[position];
}

wf_cost wf_field_cost(const wf_field *field, uint32_t position) {
    return wf_reported(item_at(field, field->costs_at, position), field->rounding);
}

/* The search for one step among those from a cell. */
typedef struct choice {
    const wf_field *field;
    wf_cost own;                /* the cell's cost */
    const wf_field_step *after; /* or NULL */
    wf_field_step best;
} choice;

WF_INLINE void weigh(choice *self, wf_index to, int rank, wf_cost cost, size_t extras_at) {
    uint32_t position = wf_cell_set_find(&self->field->set, to);
    if (position == WF_NOWHERE) {
        return;
    }
    wf_cost beyond = item_at(self->field, self->field->costs_at, position);
    cost += extras_at ? item_at(self->field, extras_at, position) : 0;
    wf_field_step step = {beyond + cost, to, position, rank};
    if (beyond < self->own && wf_step_is_before(&step, &self->best) &&
        (!self->after || wf_step_is_before(self->after, &step))) {
        self->best = step;
    }
}

static bool next_from(const wf_field *field, wf_index from, uint32_t position, bool first,
                      wf_field_step *step) {
    const wf_cell_set *set = &field->set;
    const wf_node *node = (const wf_node *)wf_cell_set_array(set, field->nodes_at) + position;
    const int32_t *strides = wf_cell_set_array(set, field->strides_at);
    choice self = {field,
                   item_at(field, field->costs_at, position),
                   first ? NULL : step,
                   {.total = WF_COST_INFINITE}};
    int ranks = field->rounding.free_bits > 0 ? 0 : WF_MAX_DIRECTIONS; /* then all are kept */
    for (int rank = 0; rank < ranks && !(first && self.best.total == self.own); rank++) {
        uint8_t byte = node->steps[rank];
        if (byte != WF_FORBIDDEN && byte != WF_ASK) {
            weigh(&self, from + (wf_index)strides[node->shape * WF_MAX_DIRECTIONS + rank], rank,
                  item_at(field, field->prices_at, byte), field->extras_at);
        }
    }
    for (const wf_kept_step *kept = NULL;
         (kept = wf_next_kept(set, field->steps, position, kept));) {
        if (kept->cost > 0) {
            weigh(&self, kept->there, kept->rank, kept->cost, 0);
        }
    }
    *step = self.best;
    return first ? self.best.total == self.own : self.best.total < WF_COST_INFINITE;
}

bool wf_field_next(const wf_field *field, wf_index from, bool first, wf_field_step *step) {
    uint32_t position = wf_cell_set_find(&field->set, from);
    return position != WF_NOWHERE && next_from(field, from, position, first, step);
}

wf_status wf_field_route(wf_allocator *allocator, const wf_field *field, wf_index from,
                         wf_route *out) {
    wf_field_step step = {.to = from, .position = wf_cell_set_find(&field->set, from)};
    WF_TRY(wf_route_append(allocator, out, from, 0));
    while (next_from(field, step.to, step.position, true, &step)) {
        wf_cost beyond = item_at(field, field->costs_at, step.position);
        WF_TRY(wf_route_append(allocator, out, step.to, step.total - beyond));
    }
    return wf_route_add_up(allocator, out, field->rounding, NULL, false);
}
