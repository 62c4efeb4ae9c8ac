#include "core/search/ties.h"

WF_INLINE wf_cost estimate(const wf_estimate *of, int degree, wf_index node) {
    return wf_estimate_at(of, degree, wf_is_by_landmarks(of), node);
}

WF_INLINE wf_status begin_trial(wf_ties *ties, wf_index node, wf_cost time, bool on_plateau) {
    const wf_query *query = ties->goals->query;
    WF_TRY(WF_RESERVE(query->workspace->allocator, &ties->trials, ties->trials.count + 1));
    wf_trial *trial = &ties->trials.items[ties->trials.count++];
    trial->time = time;
    trial->node = node;
    trial->left = wf_all_arcs(query->mover);
    trial->on_plateau = on_plateau;
    ties->tried++;
    return WF_OK;
}

static wf_trial *latest_trial(const wf_ties *ties) {
    return &ties->trials.items[ties->trials.count - 1];
}

static wf_arcs arcs_left(const wf_query *query, const wf_trial *trial) {
    wf_arcs arcs = wf_arcs_of(query->mover, trial->node, WF_ARRIVING);
    arcs.starts = &query->costs;
    arcs.left = trial->left;
    return arcs;
}

/* Goes on from a trial to the far node of an arc, at a time that is `known` or only possible. No
 * best route returns to a node, unless it `is_pass`: a unit may step aside to end a turn. */
WF_INLINE wf_status step_back(wf_ties *ties, int degree, wf_arc arc, wf_cost time, bool known,
                              bool is_pass) {
    bool on_plateau =
        latest_trial(ties)->on_plateau &&
        (!known || time + estimate(&ties->goals->estimate, degree, arc.there) >= ties->best);
    WF_TRY(begin_trial(ties, arc.there, time, on_plateau));
    if (!is_pass) {
        latest_trial(ties)->left.ranks &= ~(1U << ties->goals->query->mover->opposites[arc.rank]);
    }
    return WF_OK;
}

WF_INLINE bool is_possible(const wf_ties *ties, int degree, wf_index node, wf_cost time) {
    return estimate(&ties->from_start, degree, node) <= time &&
           !(wf_marks_at(&ties->goals->query->around, wf_cell_of(ties->from_start.mover, node)) &
             WF_BARRED);
}

/* A step whose cost is refused is an error only if the search itself needs it. */
WF_INLINE wf_status price(wf_query *query, const wf_arcs *arcs, wf_arc *arc) {
    wf_status status = wf_price_arc(&query->around, arcs, arc);
    arc->cost = status == WF_OK ? arc->cost : 0;
    return status == WF_INVALID ? WF_OK : status;
}

/* What the walk without turns is compiled apart for. */
typedef struct mode {
    int degree;
    bool flat, by_landmarks;
} mode;

/* Whether a best route may leave a node at this time. A dead end is a member of `numbers`. */
WF_INLINE bool may_leave(const wf_ties *ties, const wf_query *query, mode is, bool on_plateau,
                         wf_index node, wf_cost time) {
    wf_cost known = wf_cost_at(&query->costs, is.flat, node);
    if (known <= time || !on_plateau) {
        return known == time;
    }
    return time > 0 &&
           time + wf_estimate_at(&ties->goals->estimate, is.degree, is.by_landmarks, node) ==
               ties->best &&
           !wf_pages_has(&query->numbers, node) && is_possible(ties, is.degree, node, time);
}

/* Moves a trial on to its next arc by which a best route may arrive, whatever its arcs need, and
 * prices that. WF_NO_ANSWER after the last. */
static wf_status next_arc_slowly(const wf_ties *ties, wf_trial *trial, wf_arc *arc) {
    wf_query *query = ties->goals->query;
    mode is = {query->mover->degree, false, false};
    wf_arcs arcs = arcs_left(query, trial);
    while (wf_next_arc(&arcs, arc)) {
        bool on_plateau = trial->on_plateau && wf_stands(query->mover, arc->there);
        if (on_plateau || wf_cost_at(&query->costs, false, arc->there) <= trial->time - arc->cost) {
            WF_TRY(price(query, &arcs, arc));
            trial->left = arcs.left;
            if (arc->cost > 0 &&
                may_leave(ties, query, is, on_plateau, arc->there, trial->time - arc->cost)) {
                return WF_OK;
            }
        }
    }
    return WF_NO_ANSWER;
}

/* The same. Mostly the graph's prices are enough, if the start has its own there. */
WF_INLINE wf_status next_arc(const wf_ties *ties, mode is, bool trusts_graph, wf_trial *trial,
                             wf_arc *arc) {
    const wf_query *query = ties->goals->query;
    const wf_node_key *key = &query->mover->graph->key;
    const wf_index here = trial->node;
    const wf_node *node = wf_node_at(query->mover, is.flat, wf_cell_of(query->mover, here));
    const int32_t *strides = key->strides[node->shape];
    bool usual =
        trusts_graph && !(node->flags & WF_HAS_OTHER_ARCS) && wf_is_untouched(&query->around, here);
    if (is.flat) {
        wf_prefetch_near(query, &ties->goals->estimate, here);
    }
    unsigned ranks = trial->left.ranks;
    for (; usual && ranks; ranks &= ranks - 1) {
        int rank = wf_lowest_bit(ranks);
        wf_index there = here + (wf_index)strides[rank];
        uint8_t byte =
            wf_node_at(query->mover, is.flat, there)->steps[query->mover->opposites[rank]];
        if (byte == WF_ASK) {
            break;
        }
        if (may_leave(ties, query, is, trial->on_plateau, there, trial->time - key->prices[byte])) {
            trial->left.ranks = ranks & (ranks - 1);
            *arc = (wf_arc){key->prices[byte], there, .rank = rank};
            return WF_OK;
        }
    }
    trial->left.ranks = ranks;
    return usual && !ranks ? WF_NO_ANSWER : next_arc_slowly(ties, trial, arc);
}

/* Without turns all best routes cost the same, so the first is the answer. This leaves it in the
 * trials, or gives WF_NO_ANSWER. */
WF_INLINE wf_status find_first(wf_ties *ties, mode is, wf_index end) {
    wf_query *query = ties->goals->query;
    const wf_index from = ties->goals->request.from;
    const bool trusts_graph = wf_stands(query->mover, from) && query->around.free_bits == 0;
    WF_TRY(begin_trial(ties, end, ties->best, ties->has_plateau));
    for (wf_trial *trial; (trial = latest_trial(ties))->node != from;) {
        wf_arc arc = {0};
        wf_status status = next_arc(ties, is, trusts_graph, trial, &arc);
        if (status == WF_NO_ANSWER) {
            wf_pages_add(&query->numbers, false, trial->node);
            WF_TRY(wf_query_has_failed(query) ? WF_NO_MEMORY : WF_OK);
            if (--ties->trials.count == 0 || ties->tried > ties->most_tried) {
                return WF_NO_ANSWER;
            }
            continue;
        }
        WF_TRY(status);
        wf_cost time = trial->time - arc.cost;
        WF_TRY(step_back(ties, is.degree, arc, time,
                         wf_cost_at(&query->costs, is.flat, arc.there) == time, false));
    }
    return WF_OK;
}

WF_INLINE wf_status find_first_of(wf_ties *ties, int degree, wf_index end) {
    if (!wf_query_is_flat(ties->goals->query)) {
        return find_first(ties, (mode){degree, false, false}, end);
    }
    return wf_is_by_landmarks(&ties->goals->estimate)
               ? find_first(ties, (mode){degree, true, true}, end)
               : find_first(ties, (mode){degree, true, false}, end);
}

static wf_status size_route(wf_query *query, size_t count, bool in_turns) {
    wf_allocator *allocator = query->workspace->allocator;
    wf_route *route = &query->route;
    wf_route_clear(route);
    WF_TRY(WF_RESERVE(allocator, &route->cells, count));
    WF_TRY(WF_RESERVE(allocator, &route->steps, count));
    WF_TRY(WF_RESERVE(allocator, &route->moments, in_turns ? count : 0));
    route->free_bits = query->around.free_bits;
    route->cells.count = route->steps.count = count;
    route->moments.count = in_turns ? count : 0;
    return WF_OK;
}

/* Writes the route to an end, or gives WF_NO_ANSWER if that is not reached at the best cost. */
static wf_status walk_back(wf_ties *ties, wf_index end) {
    wf_query *query = ties->goals->query;
    int degree = query->mover->degree;
    WF_TRY(degree == 6   ? find_first_of(ties, 6, end)
           : degree == 8 ? find_first_of(ties, 8, end)
                         : find_first_of(ties, 4, end));
    WF_TRY(size_route(query, ties->trials.count, false));
    const wf_trial *trial = latest_trial(ties);
    for (size_t i = 0, count = ties->trials.count; i < count; i++) {
        query->route.cells.items[i] = (trial - i)->node;
        query->route.steps.items[i] = i ? (trial - i)->time - (trial - i + 1)->time : 0;
    }
    query->route.cost = wf_reported(ties->best, wf_rounding_of(&query->around));
    return WF_OK;
}

/* Sets the time at which a best route can leave the far node of an arc, or WF_UNREACHED, and the
 * time that the search knows for it. */
WF_INLINE wf_status departure(const wf_ties *ties, const wf_arcs *arcs, wf_arc *arc, wf_cost *time,
                              wf_cost *known) {
    wf_query *query = ties->goals->query;
    const wf_trial *trial = latest_trial(ties);
    bool can_wait = wf_may_stop(&query->around, wf_cell_of(query->mover, arc->there));
    wf_span span = can_wait ? (wf_span){.start = -1} : wf_span_at(ties->clock, trial->time - 1);
    *known = can_wait ? wf_cost_at(&query->costs, false, arc->there)
                      : wf_clock_find_pass(ties->clock, &query->costs, arc->there, span);
    wf_cost possible = WF_UNREACHED;
    if (trial->on_plateau && (!arc->ask || wf_stands(query->mover, arc->there))) {
        possible = ties->best - estimate(&ties->goals->estimate, query->mover->degree, arc->there);
    }
    possible = possible > span.start && possible < *known ? possible : WF_UNREACHED;
    *time = WF_UNREACHED;
    if (WF_MIN(possible, *known) < trial->time) {
        WF_TRY(price(query, arcs, arc));
        if (wf_arrives(ties->clock, *arc, can_wait, *known, trial->time)) {
            *time = *known;
        } else if (wf_arrives(ties->clock, *arc, can_wait, possible, trial->time) &&
                   is_possible(ties, query->mover->degree, arc->there, possible)) {
            *time = possible;
        }
    }
    return WF_OK;
}

static uint32_t find_finished(const wf_ties *ties, wf_index node, wf_cost time) {
    uint32_t number = *(const uint32_t *)wf_pages_read(&ties->goals->query->numbers, node);
    while (number && ties->finished.items[number - 1].time != time) {
        number = ties->finished.items[number - 1].next;
    }
    return number;
}

/* Lets a finished trial lead on to the latest by a step of this cost, if that is its best yet. */
static void offer(const wf_ties *ties, uint32_t number, wf_cost step) {
    wf_trial *trial = latest_trial(ties);
    wf_cost total = ties->finished.items[number - 1].total + step;
    trial->before = total < trial->total ? number : trial->before;
    trial->total = WF_MIN(total, trial->total);
}

static void start_total(const wf_ties *ties, wf_cost least, wf_cost step) {
    wf_trial *trial = latest_trial(ties);
    bool is_start = trial->node == ties->goals->request.from;
    trial->total = is_start && trial->time == 0 ? 0 : WF_UNREACHED;
    trial->least = is_start ? WF_UNREACHED : least;
    trial->before = 0;
    trial->step = step;
}

/* In turns every best route must be weighed, so each trial's total is kept. This takes one step
 * back, or finishes the latest trial. */
static wf_status try_arcs_in_turns(wf_ties *ties) {
    wf_query *query = ties->goals->query;
    wf_trial *trial = latest_trial(ties);
    wf_arcs arcs = arcs_left(query, trial);
    for (wf_arc arc; trial->total > trial->least && wf_next_arc(&arcs, &arc);) {
        wf_cost time = 0;
        wf_cost known = 0;
        WF_TRY(departure(ties, &arcs, &arc, &time, &known));
        if (time == WF_UNREACHED) {
            continue;
        }
        uint32_t number = find_finished(ties, arc.there, time);
        wf_cost least = number ? 0 : wf_estimate_of(&ties->from_start, arc.there);
        if (number) {
            offer(ties, number, arc.cost);
        } else if (least + arc.cost < trial->total) {
            trial->left = arcs.left;
            bool is_pass = !wf_may_stop(&query->around, wf_cell_of(query->mover, trial->node));
            WF_TRY(step_back(ties, query->mover->degree, arc, time, time == known, is_pass));
            start_total(ties, least, arc.cost);
            return WF_OK;
        }
    }
    uint32_t *latest = wf_pages_write(&query->numbers, trial->node);
    trial->next = *latest;
    WF_TRY(WF_PUSH(query->workspace->allocator, &ties->finished, *trial));
    *latest = (uint32_t)ties->finished.count;
    if (--ties->trials.count > 0) {
        offer(ties, *latest, trial->step);
    }
    return wf_query_has_failed(query) ? WF_NO_MEMORY : WF_OK;
}

static wf_status write_turns(const wf_ties *ties, uint32_t last) {
    wf_query *query = ties->goals->query;
    const wf_trial *trials = ties->finished.items;
    wf_route *route = &query->route;
    size_t count = 0;
    for (uint32_t number = last; number; number = trials[number - 1].before) {
        count++;
    }
    WF_TRY(size_route(query, count, true));
    wf_cost turn_total = trials[last - 1].total; /* at the end of the turn in hand */
    for (const wf_trial *at = &trials[last - 1]; count-- > 0;) {
        const wf_trial *before = at->before ? &trials[at->before - 1] : at;
        wf_moment *moment = &route->moments.items[count];
        route->cells.items[count] = at->node;
        route->steps.items[count] = at->total - before->total;
        *moment = wf_clock_moment(ties->clock, at->time);
        if (count + 1 < route->cells.count && moment->turn != moment[1].turn) {
            route->cost += wf_reported(turn_total - at->total, wf_rounding_of(&query->around));
            turn_total = at->total;
        }
        at = before;
    }
    route->cost += wf_reported(turn_total, wf_rounding_of(&query->around));
    return WF_OK;
}

static wf_status walk_back_in_turns(wf_ties *ties, const wf_indices *ends) {
    wf_cost lowest = WF_UNREACHED;
    uint32_t chosen = 0;
    for (size_t i = 0; i < ends->count; i++) {
        wf_cost least = wf_estimate_of(&ties->from_start, ends->items[i]);
        if (least > ties->best || least >= lowest) {
            continue;
        }
        WF_TRY(begin_trial(ties, ends->items[i], ties->best, ties->has_plateau));
        start_total(ties, least, 0);
        while (ties->trials.count > 0) {
            WF_TRY(try_arcs_in_turns(ties));
        }
        if (ties->finished.items[ties->finished.count - 1].total < lowest) {
            chosen = (uint32_t)ties->finished.count;
            lowest = ties->finished.items[chosen - 1].total;
        }
    }
    return chosen ? write_turns(ties, chosen) : WF_NO_ANSWER;
}

wf_status wf_break_ties(wf_ties *ties, const wf_indices *ends) {
    const wf_goals *goals = ties->goals;
    wf_query *query = goals->query;
    ties->trials.count = ties->finished.count = 0;
    ties->tried = 0;
    WF_TRY(wf_query_start_numbers(query, &query->mover->map->frame));
    wf_estimate_start(&ties->from_start, &query->around,
                      goals->is_provisional ? NULL : goals->landmarks, WF_LEAVING, goals->stride);
    if (wf_stands(query->mover, goals->request.from)) {
        wf_estimate_aim(&ties->from_start, goals->request.from);
        ties->from_start.by_line &= goals->estimate.by_line;
    }
    if (ties->clock) {
        return walk_back_in_turns(ties, ends);
    }
    wf_status status = WF_NO_ANSWER;
    for (size_t i = 0; i < ends->count && status == WF_NO_ANSWER && ties->trials.count == 0; i++) {
        wf_index end = ends->items[i];
        if (ends->count == 1 || (wf_estimate_of(&ties->from_start, end) <= ties->best &&
                                 wf_cost_at(&query->costs, false, end) >= ties->best)) {
            status = walk_back(ties, end);
        }
    }
    return status;
}
