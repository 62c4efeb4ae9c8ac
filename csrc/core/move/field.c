#include "core/move/field.h"

#include "core/move/turn.h"
#include "core/move/ways.h"

static wf_cost exact_cost(const wf_field *field, uint32_t position) {
    return ((const wf_cost *)wf_roster_array(&field->roster, field->costs_at))[position];
}

wf_cost wf_field_cost(const wf_field *field, uint32_t position) {
    return wf_reported(exact_cost(field, position), field->rounds_down);
}

static bool is_before(const wf_hop *a, const wf_hop *b) {
    return a->cost != b->cost ? a->cost < b->cost
                              : wf_outranks(a->rank, a->there, b->rank, b->there);
}

/* The search for one step among those from a cell. */
typedef struct choice {
    wf_cost own;         /* the cell's cost */
    const wf_hop *after; /* or NULL */
    wf_hop best;
} choice;

static void weigh(choice *self, wf_hop hop, wf_cost beyond) {
    hop.cost += beyond;
    if (beyond < self->own && (!self->after || is_before(self->after, &hop)) &&
        is_before(&hop, &self->best)) {
        self->best = hop;
    }
}

bool wf_field_step(const wf_field *field, wf_index from, bool first, wf_hop *step) {
    const wf_roster *roster = &field->roster;
    const wf_frame *frame = &roster->frame;
    const double *points = wf_roster_array(roster, field->points_at);
    const uint8_t *ways = wf_roster_array(roster, field->ways_at);
    const wf_hop *hops = wf_roster_array(roster, field->hops_at);
    uint32_t position = wf_roster_find(roster, from);
    choice self = {exact_cost(field, position), first ? NULL : step, {.cost = WF_COST_INFINITE}};
    for (unsigned rest = ways[position]; rest; rest &= rest - 1) {
        int direction = wf_lowest_bit(rest);
        wf_index to = wf_frame_step(frame, wf_index_spot(frame, from), direction);
        uint32_t there = wf_roster_find(roster, to);
        double paid = there == WF_NOWHERE ? WF_IMPASSABLE : points[field->is_even ? 0 : there];
        if (paid == WF_IMPASSABLE) {
            continue;
        }
        double factor = wf_is_diagonal(frame->grid, direction) ? field->diagonal : 1;
        wf_hop hop = {wf_cost_from(paid * factor), from, to, field->ranks.ahead[direction]};
        weigh(&self, hop, exact_cost(field, there));
    }
    size_t at = wf_hops_find(hops, field->hop_count, from);
    for (; at < field->hop_count && hops[at].here == from; at++) {
        weigh(&self, hops[at], exact_cost(field, wf_roster_find(roster, hops[at].there)));
    }
    *step = self.best;
    return first ? self.best.cost == self.own : self.best.cost < WF_COST_INFINITE;
}

wf_status wf_field_route(wf_allocator *allocator, const wf_field *field, wf_index from,
                         wf_route *out) {
    wf_hop step = {.there = from};
    WF_TRY(wf_route_append(allocator, out, from, 0));
    while (wf_field_step(field, step.there, true, &step)) {
        wf_cost beyond = exact_cost(field, wf_roster_find(&field->roster, step.there));
        WF_TRY(wf_route_append(allocator, out, step.there, step.cost - beyond));
    }
    return wf_route_add_up(allocator, out, field->rounds_down, NULL, false);
}
