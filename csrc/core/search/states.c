#include "core/search/states.h"

static void release(void *part) {
    wf_states *self = part;
    wf_free(self->all.items);
    wf_free(self->starts.items);
}

static const wf_part states_part = {sizeof(wf_states), release};

static wf_state *state_of(const wf_states *self, uint32_t number) {
    return &self->all.items[number - 1];
}

/* A node's states are chained from its item of `numbers`, the latest first. */
static uint32_t latest_state(const wf_states *self, wf_index node) {
    return *(const uint32_t *)wf_pages_read(&self->query->numbers, node);
}

static int compare(const wf_state *a, const wf_state *b) {
    if (a->turn != b->turn) {
        return WF_ORDER(a->turn, b->turn);
    }
    return a->left != b->left ? WF_ORDER(b->left, a->left)
                              : WF_ORDER(a->earlier + a->spent, b->earlier + b->spent);
}

bool wf_state_is_better(const wf_state *a, const wf_state *b) {
    return compare(a, b) < 0;
}

/* Of two states of one node, whether the first has its route first in the order of ties. */
static bool comes_first(const wf_states *self, const wf_state *a, const wf_state *b) {
    if (a->order != b->order || !a->before || !b->before) {
        return a->order < b->order;
    }
    return state_of(self, a->before)->node < state_of(self, b->before)->node;
}

uint32_t wf_best_state(const wf_states *states, wf_index node) {
    uint32_t best = latest_state(states, node);
    for (uint32_t number = best; number; number = state_of(states, number)->next) {
        const wf_state *state = state_of(states, number);
        int order = compare(state, state_of(states, best));
        best = order < 0 || (order == 0 && comes_first(states, state, state_of(states, best)))
                   ? number
                   : best;
    }
    return best;
}

/* A route that goes on must have spent least. Of those that have ended, the cheapest is best. */
static bool replaces(const wf_states *self, const wf_state *fresh, const wf_state *old) {
    if (!fresh->ended && fresh->spent != old->spent) {
        return fresh->spent < old->spent;
    }
    int order = WF_ORDER(fresh->earlier + fresh->spent, old->earlier + old->spent);
    return order < 0 || (order == 0 && comes_first(self, fresh, old));
}

/* Whether a full turn before has passed the node with no more spent, and so done all that this
 * state could. */
static bool is_dominated(const wf_states *self, const wf_state *fresh) {
    for (uint32_t number = fresh->next; number; number = state_of(self, number)->next) {
        const wf_state *old = state_of(self, number);
        if (old->turn < fresh->turn && (fresh->ended || !old->ended)) {
            return fresh->ended || (old->turn > 1 && old->spent <= fresh->spent);
        }
    }
    return false;
}

/* Keeps a state, if it is the best of its node in this turn that has ended, or that has not. */
static wf_status offer(wf_states *self, wf_state state) {
    wf_query *query = self->query;
    uint32_t number = state.next = latest_state(self, state.node);
    if (is_dominated(self, &state)) {
        return WF_OK;
    }
    while (number && state_of(self, number)->turn == state.turn &&
           state_of(self, number)->ended != state.ended) {
        number = state_of(self, number)->next;
    }
    bool is_queued = false;
    if (number && state_of(self, number)->turn == state.turn) {
        wf_state *old = state_of(self, number);
        if (!replaces(self, &state, old)) {
            return WF_OK;
        }
        is_queued = old->spent == state.spent;
        state.next = old->next;
        *old = state;
    } else {
        WF_TRY(WF_PUSH(query->workspace->allocator, &self->all, state));
        number = (uint32_t)self->all.count;
        *(uint32_t *)wf_pages_write(&query->numbers, state.node) = number;
    }
    if (!state.ended && !is_queued) {
        wf_queue_push(&query->queue, state.spent, (wf_entry){state.spent, number, 0});
    }
    return WF_OK;
}

/* Whether an earlier turn has done all that can be done from a node. */
static bool is_settled(const wf_states *self, wf_index node) {
    uint32_t number = latest_state(self, node);
    return number && state_of(self, number)->turn < self->number &&
           wf_may_stop(&self->query->around, wf_cell_of(self->query->mover, node));
}

/* Takes the arcs from a state, with so much spent of the turn in hand. */
static wf_status expand(wf_states *self, uint32_t number, wf_cost spent) {
    wf_query *query = self->query;
    const wf_mover *mover = query->mover;
    wf_state from = *state_of(self, number);
    wf_rounding rounding = self->turn.rounding;
    wf_cost earlier = from.earlier;
    if (from.turn < self->number) {
        earlier += wf_counted(wf_reported(from.spent, rounding), rounding.free_bits) +
                   (from.spent & wf_free_mask(rounding.free_bits));
    }
    wf_cost allowance = wf_turn_allowance(&self->turn, spent);
    WF_TRY(earlier + spent > WF_MAX_SPENT || wf_count_is_full(earlier + spent, rounding.free_bits)
               ? WF_TOO_LARGE
               : WF_OK);
    query->mover->graph->counters.expanded++;
    query->workspace->work += 1 + mover->rules.leaps.count / 8; /* at once, as turns may be many */
    wf_arcs arcs = wf_arcs_of(mover, from.node, WF_LEAVING);
    for (wf_arc arc; wf_next_arc(&arcs, &arc);) {
        if (arc.cost > allowance || is_settled(self, arc.there)) {
            continue;
        }
        WF_TRY(wf_price_arc(&query->around, &arcs, &arc));
        if (arc.cost > 0 && wf_turn_affords(&self->turn, spent, arc.cost)) {
            bool has_gait = mover->facing_bits > 0 && arc.rank != WF_LINKED;
            WF_TRY(
                offer(self, (wf_state){earlier, spent + arc.cost,
                                       arc.ends ? 0 : wf_turn_left(&self->turn, spent + arc.cost),
                                       arc.there, number, 0, self->number,
                                       has_gait ? (uint8_t)arc.number : mover->opposites[arc.rank],
                                       arc.ends}));
        }
    }
    return wf_query_has_failed(query) ? WF_NO_MEMORY : WF_OK;
}

/* Buckets are no wider than the cheapest arc, so a state is final when it is taken. */
static wf_status search_turn(wf_states *self) {
    wf_query *query = self->query;
    const wf_mover *mover = query->mover;
    wf_cost least = WF_MIN(mover->by_rules.least[0], mover->by_rules.least[1]);
    wf_queue_start(&query->queue, query->workspace->allocator, 0,
                   wf_highest_bit((uint64_t)WF_MIN(least, mover->graph->least_step)),
                   mover->graph->range.most);
    for (size_t i = 0; i < self->starts.count; i++) {
        WF_TRY(expand(self, self->starts.items[i], 0));
    }
    for (wf_entry entry; wf_queue_pop(&query->queue, WF_COST_INFINITE, &entry);) {
        if (state_of(self, entry.node)->spent == entry.cost) {
            WF_TRY(expand(self, entry.node, entry.cost));
        }
    }
    return WF_OK;
}

/* Lists the best state of each node where a move can end, among those after the first `old`. */
static wf_status list_starts(wf_states *self, uint32_t old) {
    const wf_query *query = self->query;
    self->starts.count = 0;
    for (uint32_t number = old + 1; number <= self->all.count; number++) {
        wf_index node = state_of(self, number)->node;
        if (wf_may_stop(&query->around, wf_cell_of(query->mover, node)) &&
            wf_best_state(self, node) == number) {
            WF_TRY(WF_PUSH(query->workspace->allocator, &self->starts, number));
        }
    }
    return WF_OK;
}

static wf_status search_turns(wf_states *self, wf_index from, const wf_cost points[2],
                              int32_t count) {
    wf_allocator *allocator = self->query->workspace->allocator;
    wf_state start = {.left = points[0], .node = from, .turn = 1};
    WF_TRY(wf_query_start_numbers(self->query, &self->query->mover->map->frame));
    self->all.count = self->starts.count = 0;
    WF_TRY(WF_PUSH(allocator, &self->all, start));
    WF_TRY(WF_PUSH(allocator, &self->starts, 1));
    *(uint32_t *)wf_pages_write(&self->query->numbers, from) = 1;
    uint32_t old = 0;
    for (int32_t done = 0; done < count && self->starts.count > 0; done++) {
        self->turn = wf_turn_of(&self->query->around, points[done > 0], points[1]);
        self->number = done + 1;
        WF_TRY(search_turn(self));
        WF_TRY(list_starts(self, old));
        old = (uint32_t)self->all.count;
    }
    return WF_OK;
}

static wf_status list_cells(const wf_states *self) {
    wf_query *query = self->query;
    wf_pages *nodes = &query->numbers;
    wf_pages_sort(nodes);
    query->words.count = 0;
    for (size_t i = 0; i < nodes->used.count; i++) {
        uint32_t page = nodes->used.items[i];
        for (uint64_t rest = wf_pages_members(nodes, page); rest; rest &= rest - 1) {
            wf_index node = page * WF_PAGE_SIZE + (wf_index)wf_lowest_bit(rest);
            WF_TRY(wf_set_words_add(query->workspace->allocator, &query->words,
                                    wf_cell_of(query->mover, node), 1));
        }
    }
    return WF_OK;
}

wf_status wf_dijkstra_states(wf_query *query, wf_index from, wf_cost budget, wf_cost per_turn,
                             int32_t count, wf_states **out) {
    wf_states *self = *out = wf_workspace_part(query->workspace, &states_part);
    wf_index cell = wf_cell_of(query->mover, from);
    WF_TRY(self ? wf_query_begin(query) : WF_NO_MEMORY);
    WF_TRY(wf_around_mark(&query->around, &cell, 1, true));
    self->query = query;
    wf_status status = WF_OK;
    do {
        status = search_turns(self, from, (wf_cost[]){budget, per_turn}, count);
    } while (wf_count_free_steps(&query->around, status));
    WF_TRY(wf_query_finish(query, status, 0));
    return list_cells(self);
}

void wf_states_end(wf_states *states) {
    WF_TRIM(&states->all);
    WF_TRIM(&states->starts);
}

wf_status wf_state_route(wf_allocator *allocator, const wf_state *all, uint32_t number,
                         wf_rounding rounding, wf_route *out) {
    out->free_bits = rounding.free_bits;
    out->cost = wf_state_cost(&all[number - 1], rounding);
    for (; number; number = all[number - 1].before) {
        const wf_state *state = &all[number - 1];
        const wf_state *before = state->before ? &all[state->before - 1] : state;
        wf_cost step = state->spent - (before->turn == state->turn ? before->spent : 0);
        WF_TRY(wf_route_append(allocator, out, state->node, step));
        WF_TRY(WF_PUSH(allocator, &out->moments, (wf_moment){state->left, state->turn}));
    }
    wf_route_reverse(out);
    return WF_OK;
}
