#include "core/search/astar.h"

/* What hot code is compiled apart for, and what it would otherwise have to look up at each step. */
typedef struct mode {
    int degree;
    bool flat, turns;
    bool by_landmarks, is_slow;
    bool checks_cells; /* for extra costs, or for where no move may end */
    wf_query *query;
    const wf_graph *graph;
} mode;

/* An entry's item is a node, or past those a pass. Its tag is the low half of its key. */
WF_INLINE bool is_pass(const wf_query *query, wf_entry entry) {
    return entry.node >= query->costs.cells;
}

WF_INLINE const wf_pass *pass_of(const wf_astar *search, wf_entry entry) {
    return &search->clock.passes.items[entry.node - search->query->costs.cells];
}

static wf_index node_of(const wf_astar *search, wf_entry entry) {
    return is_pass(search->query, entry) ? pass_of(search, entry)->node : entry.node;
}

/* The key of an entry of the lowest bucket. */
WF_INLINE wf_cost key_in_hand(const wf_queue *queue, wf_entry entry) {
    wf_cost floor = wf_queue_floor(queue);
    return floor + (uint32_t)(entry.tag - (uint32_t)floor);
}

WF_INLINE bool is_stale(const wf_astar *search, mode is, wf_entry entry) {
    if (is.turns && is_pass(is.query, entry)) {
        return pass_of(search, entry)->time != entry.cost;
    }
    return wf_cost_at(&is.query->costs, is.flat, entry.node) != entry.cost;
}

WF_INLINE void enqueue(wf_astar *search, mode is, uint32_t item, wf_index node, wf_cost time) {
    wf_cost key = time + wf_estimate_at(&search->goals.estimate, is.degree, is.by_landmarks, node);
    wf_queue_push(&is.query->queue, key, (wf_entry){time, item, (uint32_t)key});
}

WF_INLINE void relax(wf_astar *search, mode is, wf_index node, wf_cost time) {
    wf_pages *costs = &is.query->costs;
    if (time < wf_cost_at(costs, is.flat, node)) {
        wf_set_cost(costs, is.flat, node, time);
        enqueue(search, is, node, node, time);
    }
}

/* For code that is seldom run. */
static mode any_mode(const wf_astar *search) {
    wf_query *query = search->query;
    return (mode){query->mover->degree, .turns = search->goals.request.in_turns, .query = query};
}

/* A move that ends on an ally's cell is no move. */
static void relax_pass(wf_astar *search, wf_index node, wf_span span, wf_cost time) {
    wf_pages *costs = &search->query->costs;
    uint32_t number =
        time < span.end ? wf_clock_add_pass(&search->clock, costs, node, span, time) : 0;
    if (number) {
        enqueue(search, any_mode(search), costs->cells + number - 1, node, time);
    }
}

/* The time after a priced arc that is taken in this turn, or if the unit cannot pay and can wait
 * where it is, in the next. */
WF_INLINE wf_cost arrival(const wf_astar *search, mode is, wf_entry entry, wf_span span,
                          wf_arc arc) {
    if (!is.turns) {
        return entry.cost + arc.cost;
    }
    wf_cost time = wf_time_after(span, entry.cost, arc);
    return time == WF_UNREACHED && !is_pass(is.query, entry)
               ? wf_time_after(wf_next_span(&search->clock, span), span.end, arc)
               : time;
}

WF_INLINE void take(wf_astar *search, mode is, wf_entry entry, wf_span span, wf_arc arc) {
    if (!is.turns || wf_may_stop(&is.query->around, wf_cell_of(is.query->mover, arc.there))) {
        relax(search, is, arc.there, arrival(search, is, entry, span, arc));
        return;
    }
    relax_pass(search, arc.there, span, wf_time_after(span, entry.cost, arc));
    if (!is_pass(is.query, entry)) {
        wf_span next = wf_next_span(&search->clock, span);
        relax_pass(search, arc.there, next, wf_time_after(next, next.start, arc));
    }
}

/* Takes a node's links and its steps of these ranks, whatever they need. */
static wf_status take_slowly(wf_astar *search, wf_entry entry, wf_index node, unsigned ranks) {
    wf_query *query = search->query;
    mode is = any_mode(search);
    wf_span span = is.turns ? wf_span_at(&search->clock, entry.cost) : (wf_span){0};
    wf_arcs arcs = wf_arcs_of(query->mover, node, WF_LEAVING);
    arcs.left.ranks &= arcs.flags & WF_STANDS ? ranks : ~0U;
    for (wf_arc arc; wf_next_arc(&arcs, &arc);) {
        WF_TRY(wf_price_arc(&query->around, &arcs, &arc));
        if (arc.cost > 0) {
            take(search, is, entry, span, arc);
        }
    }
    return WF_OK;
}

/* Whether the steps onto a cell are as the graph has them, and a move may end there. */
WF_INLINE bool is_usual(mode is, wf_index cell) {
    const wf_around *around = &is.query->around;
    return !(wf_marks_at(around, cell) & (is.turns ? WF_REPRICES | WF_SHARED : WF_REPRICES)) &&
           !(is.checks_cells &&
             (wf_may_add_extra(around, cell) || (is.turns && !wf_may_stop(around, cell))));
}

/* Which neighbors may gain cannot be predicted, so that is worked out first and without a branch,
 * from the graph's prices alone. Mostly those times are the true ones too. */
WF_INLINE wf_status expand(wf_astar *search, mode is, wf_entry entry, wf_index node) {
    const wf_query *query = is.query;
    const wf_graph *graph = is.graph;
    wf_span span = is.turns ? wf_span_at(&search->clock, entry.cost) : (wf_span){0};
    if (is.turns && WF_SELDOM(span.end - span.start == search->clock.longest) &&
        (entry.cost + span.turn->dearest >= span.end || span.end > WF_UNREACHED / 2)) {
        return WF_TOO_LARGE; /* the turn was cut too short, or the clock has run out */
    }
    if (WF_SELDOM(is.is_slow)) {
        bool overflows = query->around.free_bits > 0 &&
                         (entry.cost > WF_UNREACHED / 2 ||
                          wf_count_is_full(entry.cost - span.start, query->around.free_bits));
        return overflows ? WF_TOO_LARGE : take_slowly(search, entry, node, ~0U);
    }
    if (is.flat) {
        wf_prefetch_near(query, &search->goals.estimate, node);
    }
    const wf_node *from = wf_node_at(query->mover, is.flat, node);
    const int32_t *strides = graph->key.strides[from->shape];
    wf_overrun overrun = is.turns ? wf_overrun_at(&search->clock, span, entry.cost, graph->dearest)
                                  : (wf_overrun){0};
    wf_cost times[WF_MAX_DIRECTIONS];
    unsigned gains = 0;
    WF_UNROLL
    for (int rank = is.degree - 1; rank >= 0; rank--) {
        wf_cost price = graph->key.prices[from->steps[rank]];
        times[rank] = is.turns ? wf_soonest_after(overrun, entry.cost, price) : entry.cost + price;
        gains += gains +
                 (times[rank] < wf_cost_at(&query->costs, is.flat, node + (wf_index)strides[rank]));
    }
    if (WF_SELDOM((from->flags & (WF_STANDS | WF_HAS_OTHER_ARCS | WF_HAS_ASKS)) != WF_STANDS)) {
        return take_slowly(search, entry, node, gains);
    }
    bool are_true = !is.turns ||
                    (overrun.is_exact && !(from->flags & WF_HAS_ENDINGS) && !is_pass(query, entry));
    for (; gains; gains &= gains - 1) {
        int rank = wf_lowest_bit(gains);
        wf_index there = node + (wf_index)strides[rank];
        if (WF_SELDOM(!is_usual(is, there))) {
            return take_slowly(search, entry, node, gains);
        }
        uint8_t byte = from->steps[rank];
        relax(search, is, there,
              WF_SELDOM(!are_true)
                  ? arrival(search, is, entry, span,
                            (wf_arc){graph->key.prices[byte], .ends = graph->ends[byte]})
                  : times[rank]);
    }
    return WF_OK;
}

/* Weighs a node as the end of the path. */
static void consider_end(wf_astar *search, wf_index node, wf_cost time) {
    wf_goals *goals = &search->goals;
    wf_index cell = wf_cell_of(search->query->mover, node);
    int64_t distance = goals->request.near;
    if (!wf_may_stop(&search->query->around, cell) || !wf_goals_accept_facing(goals, node)) {
        return;
    }
    if (goals->request.partial || !goals->listed) {
        int64_t steps = wf_goals_distance(goals, cell, search->best_distance + 1);
        distance = WF_MAX(distance, steps);
    } else if (goals->ends.count == 0 || !bsearch(&node, goals->ends.items, goals->ends.count,
                                                  sizeof node, wf_compare_indices)) {
        return;
    }
    if (distance < search->best_distance ||
        (distance == search->best_distance && time < search->best)) {
        search->best_distance = distance;
        search->best = time;
        search->ends.count = 0;
    }
    if (distance == search->best_distance && time == search->best) {
        (void)WF_PUSH(search->query->workspace->allocator, &search->ends, node);
    }
}

/* Keys from this on need not be expanded. If the ends are not listed, all that tie must be met; and
 * so must all routes that tie, if their bends count. */
static wf_cost bound_of(const wf_astar *search) {
    bool meets_all = !search->goals.listed || search->goals.request.ties == WF_TIES_BENDS;
    wf_cost best = wf_astar_has_arrived(search) ? search->best + meets_all : search->cutoff;
    return WF_MIN(best, search->goals.horizon);
}

WF_INLINE wf_status expand_best(wf_astar *search, mode is, int64_t *effort) {
    wf_queue *queue = &is.query->queue;
    wf_cost bound = bound_of(search);
    wf_entry group[WF_WIDEST_GROUP];
    for (int64_t next = 0, count = 0;;) {
        if (next == count) {
            next = 0;
            count = wf_queue_take(queue, bound, WF_MIN(search->width, WF_MAX(*effort, 1)), group);
            if (count == 0) {
                return WF_NO_ANSWER;
            }
        }
        wf_entry entry = group[next++];
        wf_cost key = key_in_hand(queue, entry);
        if (is_stale(search, is, entry)) {
            continue;
        }
        if (WF_SELDOM(key >= bound)) { /* it waits a bucket on, in case the estimate changes */
            wf_queue_push(queue, wf_queue_floor(queue) + (INT64_C(1) << queue->shift), entry);
            continue;
        }
        if (WF_SELDOM(*effort == 0)) {
            wf_queue_push(queue, key, entry);
            return WF_OK;
        }
        --*effort;
        wf_index node = is.turns ? node_of(search, entry) : entry.node;
        if (WF_SELDOM(key == entry.cost || search->goals.request.partial)) {
            if (entry.cost > search->latest) {
                continue;
            }
            consider_end(search, node, entry.cost);
            bound = bound_of(search);
        }
        WF_TRY(expand(search, is, entry, node));
    }
}

WF_INLINE wf_status expand_in(wf_astar *search, int degree, bool flat, bool turns,
                              int64_t *effort) {
    wf_query *query = search->query;
    return expand_best(search,
                       (mode){degree, flat, turns, wf_is_by_landmarks(&search->goals.estimate),
                              query->mover->facing_bits + query->around.free_bits > 0,
                              query->around.has_extra || (turns && query->around.has_no_stop),
                              query, query->mover->graph},
                       effort);
}

WF_INLINE wf_status expand_degree(wf_astar *search, int degree, int64_t *effort) {
    bool flat = wf_query_is_flat(search->query);
    if (search->goals.request.in_turns) {
        return flat ? expand_in(search, degree, true, true, effort)
                    : expand_in(search, degree, false, true, effort);
    }
    return flat ? expand_in(search, degree, true, false, effort)
                : expand_in(search, degree, false, false, effort);
}

wf_status wf_astar_expand(wf_astar *search, int64_t *effort) {
    switch (search->query->mover->degree) {
    case 4:
        return expand_degree(search, 4, effort);
    case 6:
        return expand_degree(search, 6, effort);
    default:
        return expand_degree(search, 8, effort);
    }
}

static wf_cost key_of(const wf_astar *search, wf_entry entry) {
    const wf_mover *mover = search->query->mover;
    wf_index node = node_of(search, entry);
    return entry.cost +
           (wf_stands(mover, node) ? wf_estimate_of(&search->goals.estimate, node) : 0);
}

void wf_astar_fill_queue(wf_astar *search) {
    wf_query *query = search->query;
    const wf_graph *graph = query->mover->graph;
    wf_cost least = WF_COST_INFINITE;
    for (size_t i = 0; i < search->open.count; i++) {
        wf_cost key = key_of(search, search->open.items[i]);
        least = WF_MIN(least, key);
    }
    wf_queue_start(
        &query->queue, query->workspace->allocator, least, search->shift,
        (search->goals.request.in_turns ? 4 : 2) *
            wf_counted(WF_MAX(graph->range.most, graph->dearest), query->around.free_bits));
    for (size_t i = 0; i < search->open.count; i++) {
        wf_entry entry = search->open.items[i];
        wf_cost key = search->open.count == 1 ? least : key_of(search, entry);
        wf_queue_push(&query->queue, key, (wf_entry){entry.cost, entry.node, (uint32_t)key});
    }
    query->workspace->work += search->open.count;
}

wf_status wf_astar_reorder_queue(wf_astar *search) {
    wf_query *query = search->query;
    mode is = any_mode(search);
    search->open.count = 0;
    for (wf_entry entry; wf_queue_pop(&query->queue, WF_COST_INFINITE, &entry);) {
        WF_TRY(is_stale(search, is, entry)
                   ? WF_OK
                   : WF_PUSH(query->workspace->allocator, &search->open, entry));
    }
    wf_astar_fill_queue(search);
    return WF_OK;
}

wf_cost wf_astar_least_key(wf_astar *search) {
    wf_queue *queue = &search->query->queue;
    wf_cost least = WF_COST_INFINITE;
    size_t count =
        wf_queue_advance(queue, search->goals.horizon) ? wf_queue_bucket(queue)->count : 0;
    for (size_t i = 0; i < count; i++) {
        least = WF_MIN(least, key_in_hand(queue, wf_queue_bucket(queue)->items[i]));
    }
    return least;
}
