#include "core/result/reach_ties.h"

#include <stdlib.h>

#include "core/search/bends.h"
#include "core/search/path_ties.h"

/* By position in the set and rank: a step's cost, negated if it ends the move, or 0. */
typedef WF_VECTOR(wf_cost) step_table;

static void release(void *part) {
    wf_free(((step_table *)part)->items);
}

static const wf_part table_part = {sizeof(step_table), release};

static wf_status add_steps(const wf_dijkstra *dijkstra, wf_index from, step_table *table) {
    wf_query *query = dijkstra->query;
    bool goes_on = from == query->around.start ||
                   !(wf_marks_at(&query->around, from) & dijkstra->ending_marks);
    for (int rank = 0; rank < query->mover->degree; rank++) {
        wf_arc arc = {0};
        WF_TRY(goes_on ? wf_query_step(query, from, rank, &arc) : WF_OK);
        table->items[table->count++] = arc.ends ? -arc.cost : arc.cost;
    }
    return WF_OK;
}

wf_status wf_reach_plan_ties(const wf_dijkstra *dijkstra, wf_tie_rule ties, wf_reach *plan) {
    if (ties == WF_TIES_ORDER) {
        return WF_OK;
    }
    wf_query *query = dijkstra->query;
    step_table *table = wf_workspace_part(query->workspace, &table_part);
    size_t count = (size_t)plan->set.count * (size_t)query->mover->degree;
    WF_TRY(table ? WF_RESERVE(query->workspace->allocator, table, count) : WF_NO_MEMORY);
    table->count = 0;
    for (size_t i = 0; i < query->words.count; i++) {
        wf_set_word word = query->words.items[i];
        for (uint64_t rest = word.members; rest; rest &= rest - 1) {
            WF_TRY(add_steps(dijkstra, word.page * WF_PAGE_SIZE + (wf_index)wf_lowest_bit(rest),
                             table));
        }
    }
    plan->ties = ties;
    plan->steps_at = wf_cell_set_extend(&plan->set, count, sizeof(wf_cost));
    return wf_query_finish(query, WF_OK, plan->set.count);
}

void wf_reach_fill_ties(wf_reach *reach, const wf_dijkstra *dijkstra) {
    if (reach->ties != WF_TIES_ORDER) {
        step_table *table = wf_workspace_part(dijkstra->query->workspace, &table_part);
        wf_cell_set_copy(&reach->set, reach->steps_at, table->items,
                         table->count * sizeof(wf_cost));
        WF_TRIM(table);
    }
}

/* The route in hand. */
typedef struct target {
    wf_allocator *allocator;
    const wf_reach *reach;
    wf_cost total;
    bool may_end; /* its last step may end the move */
} target;

static wf_cost kept_step(const wf_reach *reach, uint32_t position, int rank) {
    const wf_cost *table = wf_cell_set_array(&reach->set, reach->steps_at);
    return position == WF_NOWHERE ? 0
                                  : table[(size_t)position * (size_t)reach->degree + (size_t)rank];
}

static wf_status take_step(void *context, wf_index from, int rank, wf_arc *out) {
    const wf_reach *reach = ((target *)context)->reach;
    wf_cost cost = kept_step(reach, wf_cell_set_find(&reach->set, from), rank);
    *out = (wf_arc){WF_MAX(cost, -cost), wf_reach_neighbor(reach, from, rank), .ends = cost < 0};
    return WF_OK;
}

/* Appends the leaps or the links by which best routes come to a cell, by tile. */
static wf_status list_kept(const target *self, wf_index cell, wf_cost time, int rank,
                           wf_arrivals *out) {
    const wf_reach *reach = self->reach;
    bool may_end = self->may_end && time == self->total;
    size_t first = out->count;
    uint32_t position = wf_cell_set_find(&reach->set, cell);
    for (const wf_kept_step *kept = NULL;
         (kept = wf_next_kept(&reach->set, reach->links, position, kept));) {
        if (kept->rank == rank && kept->cost == time && (may_end || !kept->ends)) {
            wf_cost before =
                wf_reach_passing_cost(reach, wf_cell_set_find(&reach->set, kept->there));
            wf_arrival arrival = {kept->there, rank, before, time - before};
            WF_TRY(WF_PUSH(self->allocator, out, arrival));
        }
    }
    if (out->count > first + 1) {
        qsort(out->items + first, out->count - first, sizeof(wf_arrival), wf_compare_indices);
    }
    return WF_OK;
}

static wf_status list_arrivals(void *context, wf_index cell, wf_cost time, wf_arrivals *out) {
    const target *self = context;
    const wf_reach *reach = self->reach;
    bool may_end = self->may_end && time == self->total;
    for (int rank = 0; rank < reach->degree; rank++) {
        wf_index from = wf_reach_neighbor(reach, cell, rank);
        uint32_t position = wf_cell_set_find(&reach->set, from);
        wf_cost cost = kept_step(reach, position, wf_opposite_rank(reach->degree, rank));
        cost = cost < 0 && may_end ? -cost : cost;
        if (cost > 0 && wf_reach_passing_cost(reach, position) == time - cost &&
            wf_turn_affords(&reach->turn, time - cost, cost)) {
            WF_TRY(WF_PUSH(self->allocator, out, (wf_arrival){from, rank, time - cost, cost}));
        }
    }
    WF_TRY(list_kept(self, cell, time, WF_LEAPING, out));
    return list_kept(self, cell, time, WF_LINKED, out);
}

static wf_status write_route(const target *self, const wf_arrivals *steps, wf_index to,
                             wf_route *out) {
    wf_route_clear(out);
    for (size_t n = 0; n < steps->count; to = steps->items[n++].cell) {
        WF_TRY(wf_route_append(self->allocator, out, to, steps->items[n].cost));
    }
    WF_TRY(wf_route_append(self->allocator, out, to, 0));
    wf_route_reverse(out);
    const wf_turn *turn = &self->reach->turn;
    return wf_route_add_up(self->allocator, out, turn->rounding, turn, self->may_end);
}

static wf_status unbend(target *self, wf_index to, wf_route *route) {
    self->may_end = route->moments.items[route->moments.count - 1].left == 0;
    for (size_t n = 0; n < route->steps.count; n++) {
        self->total += route->steps.items[n];
    }
    wf_arrival_source source = {&self->reach->set.frame, list_arrivals, self};
    wf_arrivals steps = {0};
    wf_status status = wf_fewest_bends(self->allocator, &source, to, self->total, &steps);
    status = status == WF_OK ? write_route(self, &steps, to, route) : status;
    wf_free(steps.items);
    return status == WF_NO_ANSWER ? WF_OK : status; /* a step function has changed its answers */
}

wf_status wf_reach_tied_route(wf_allocator *allocator, const wf_reach *reach, wf_index to,
                              int facing, wf_route *out) {
    WF_TRY(wf_reach_route(allocator, reach, to, facing, out));
    target self = {.allocator = allocator, .reach = reach};
    if (reach->ties != WF_TIES_STRAIGHT) {
        return reach->ties == WF_TIES_BENDS ? unbend(&self, to, out) : WF_OK;
    }
    wf_step_source source = {&reach->set.frame,
                             reach->degree,
                             reach->directions,
                             {reach->turn, reach->turn},
                             take_step,
                             NULL,
                             &self};
    return wf_straighten(allocator, &source, out);
}
