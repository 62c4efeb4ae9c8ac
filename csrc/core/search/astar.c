#include "core/search/astar.h"

#include "core/search/path_ties.h"

enum {
    FIRST_BUDGET = 512,    /* cells that aiming may look at before the search has done any work */
    LOOKOUT = 1 << 14,     /* the same, if no cell near a goal can be an end */
    FIRST_REVIEW = 256,    /* expanded nodes; then at every doubling */
    BATCH = 1024,          /* nodes between checks for thrashing and for lack of memory */
    WIDEST = 16,           /* of a group: see wf_astar's `width` */
    FIRST_GUESS = 16,      /* expanded nodes */
    LONG_TRIP = 24,        /* steps, beside which a look for a small pocket costs little */
    SMALL_POCKET = 64,     /* nodes */
    LONGEST_TURN_BITS = 40 /* at first: 300,000 points, so that four million turns fit */
};

/* What hot code is compiled apart for, and what it would otherwise have to look up at each step. */
typedef struct mode {
    int degree;
    bool flat, turns;
    bool by_lanes, has_around, is_slow;
    wf_query *query;
} mode;

static void release(void *part) {
    wf_astar *search = part;
    wf_goals_trim(&search->goals, true);
    wf_free(search->clock.passes.items);
    wf_free(search->ties.trials.items);
    wf_free(search->ties.finished.items);
    wf_free(search->ends.items);
    wf_free(search->open.items);
}

static const wf_part astar_part = {sizeof(wf_astar), release};

/* An entry's item is a node, or past those a pass. Its tag is the low half of its key. */
static wf_index node_of(const wf_astar *search, wf_entry entry) {
    uint32_t cells = search->query->costs.cells;
    return entry.node < cells ? entry.node : search->clock.passes.items[entry.node - cells].node;
}

/* The key of an entry of the lowest bucket. */
WF_INLINE wf_cost key_in_hand(const wf_queue *queue, wf_entry entry) {
    wf_cost floor = wf_queue_floor(queue);
    return floor + (uint32_t)(entry.tag - (uint32_t)floor);
}

WF_INLINE bool is_stale(const wf_astar *search, mode is, wf_entry entry) {
    const wf_pages *costs = &is.query->costs;
    if (is.turns && entry.node >= costs->cells) {
        return search->clock.passes.items[entry.node - costs->cells].time != entry.cost;
    }
    return wf_cost_at(costs, is.flat, entry.node) != entry.cost;
}

WF_INLINE void enqueue(wf_astar *search, mode is, uint32_t item, wf_index node, wf_cost time) {
    wf_cost key = time + wf_estimate_at(&search->goals.estimate, is.degree, is.by_lanes, node);
    wf_queue_push(&is.query->queue, key, (wf_entry){time, item, (uint32_t)key});
}

WF_INLINE void relax(wf_astar *search, mode is, wf_index node, wf_cost time) {
    wf_pages *costs = &is.query->costs;
    wf_cost known = wf_cost_at(costs, is.flat, node);
    if (time < known) {
        search->reached += known == WF_UNREACHED;
        wf_set_cost(costs, is.flat, node, time);
        enqueue(search, is, node, node, time);
    }
}

/* For code that is seldom run. */
static mode any_mode(const wf_astar *search) {
    wf_query *query = search->query;
    return (mode){
        query->mover->degree, false, search->goals.request.in_turns, false, true, true, query};
}

/* A move that ends on an ally's cell is no move. */
static void relax_pass(wf_astar *search, wf_index node, wf_span span, wf_cost time) {
    wf_pages *costs = &search->query->costs;
    uint32_t number =
        time < span.end ? wf_clock_add_pass(&search->clock, costs, node, span, time) : 0;
    if (number) {
        search->reached++;
        enqueue(search, any_mode(search), costs->cells + number - 1, node, time);
    }
}

/* Takes an arc in this turn, or if the unit can wait where it is, in the next. */
WF_INLINE void relax_in_turns(wf_astar *search, mode is, wf_entry entry, wf_span span, wf_arc arc) {
    wf_span next = wf_next_span(&search->clock, span);
    bool can_wait = entry.node < search->query->costs.cells;
    wf_cost now = wf_time_after(span, entry.cost, arc);
    wf_cost later = can_wait ? wf_time_after(next, next.start, arc) : WF_UNREACHED;
    if (!wf_may_stop(&is.query->around, wf_cell_of(is.query->mover, arc.there))) {
        relax_pass(search, arc.there, span, now);
        relax_pass(search, arc.there, next, later);
    } else {
        relax(search, is, arc.there, WF_MIN(now, later));
    }
}

WF_INLINE void take(wf_astar *search, mode is, wf_entry entry, wf_span span, wf_arc arc) {
    if (is.turns) {
        relax_in_turns(search, is, entry, span, arc);
    } else {
        relax(search, is, arc.there, entry.cost + arc.cost);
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

/* Which neighbors may gain cannot be predicted, so that is worked out first and without a branch,
 * from the graph's prices alone. Mostly those are the true ones too. */
WF_INLINE wf_status expand(wf_astar *search, mode is, wf_entry entry, wf_index node) {
    const wf_query *query = is.query;
    const wf_graph *graph = query->mover->graph;
    wf_span span = is.turns ? wf_span_at(&search->clock, entry.cost) : (wf_span){0};
    if (is.turns && span.end - span.start == search->clock.longest &&
        (entry.cost + span.turn->dearest >= span.end || span.end > WF_UNREACHED / 2)) {
        return WF_TOO_LARGE; /* the turn was cut too short, or the clock has run out */
    }
    if (is.is_slow) {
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
    unsigned gains = 0;
    WF_UNROLL
    for (int rank = is.degree - 1; rank >= 0; rank--) {
        wf_cost price = graph->key.prices[from->steps[rank]];
        wf_cost time = is.turns ? wf_soonest_after(&search->clock, span, entry.cost, price)
                                : entry.cost + price;
        gains +=
            gains + (time < wf_cost_at(&query->costs, is.flat, node + (wf_index)strides[rank]));
    }
    gains &= is.turns ? wf_allowed_steps(from) : gains;
    if ((from->flags & (WF_STANDS | WF_HAS_OTHER_ARCS | WF_HAS_ASKS)) != WF_STANDS) {
        return take_slowly(search, entry, node, gains);
    }
    for (; gains; gains &= gains - 1) {
        int rank = wf_lowest_bit(gains);
        uint8_t byte = from->steps[rank];
        wf_arc arc = {graph->key.prices[byte], node + (wf_index)strides[rank],
                      .ends = graph->ends[byte]};
        if (is.has_around && !wf_is_untouched(&query->around, arc.there)) {
            return take_slowly(search, entry, node, gains);
        }
        take(search, is, entry, span, arc);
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

static bool has_arrived(const wf_astar *search) {
    return search->ends.count > 0 && search->best_distance <= search->goals.near;
}

/* Keys from this on need not be expanded. If the ends are not listed, all that tie must be met; and
 * so must all routes that tie, if their bends count. */
static wf_cost bound_of(const wf_astar *search) {
    bool meets_all = !search->goals.listed || search->goals.request.ties == WF_TIES_BENDS;
    wf_cost best = has_arrived(search) ? search->best + meets_all : search->cutoff;
    return WF_MIN(best, search->goals.horizon);
}

/* Expands `*effort` nodes, or gives WF_NO_ANSWER once there is none below the bound. */
WF_INLINE wf_status settle(wf_astar *search, mode is, int64_t *effort) {
    wf_queue *queue = &is.query->queue;
    wf_cost bound = bound_of(search);
    wf_entry group[WIDEST];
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
        if (key >= bound) { /* it waits in the next bucket, in case the estimate changes */
            wf_queue_push(queue, wf_queue_floor(queue) + (INT64_C(1) << queue->shift), entry);
            continue;
        }
        if (*effort == 0) {
            wf_queue_push(queue, key, entry);
            return WF_OK;
        }
        --*effort;
        wf_index node = is.turns ? node_of(search, entry) : entry.node;
        if (key == entry.cost || search->goals.request.partial) {
            if (entry.cost > search->latest) {
                continue;
            }
            consider_end(search, node, entry.cost);
            bound = bound_of(search);
        }
        WF_TRY(expand(search, is, entry, node));
    }
}

WF_INLINE wf_status settle_in(wf_astar *search, int degree, bool flat, bool turns,
                              int64_t *effort) {
    wf_query *query = search->query;
    return settle(search,
                  (mode){degree, flat, turns, wf_is_by_lanes(&search->goals.estimate),
                         query->around.has_extra || query->around.marks.used.count > 0,
                         query->mover->facing_bits + query->around.free_bits > 0, query},
                  effort);
}

WF_INLINE wf_status settle_degree(wf_astar *search, int degree, int64_t *effort) {
    bool flat = wf_query_is_flat(search->query);
    if (search->goals.request.in_turns) {
        return flat ? settle_in(search, degree, true, true, effort)
                    : settle_in(search, degree, false, true, effort);
    }
    return flat ? settle_in(search, degree, true, false, effort)
                : settle_in(search, degree, false, false, effort);
}

static wf_status settle_any(wf_astar *search, int64_t *effort) {
    switch (search->query->mover->degree) {
    case 4:
        return settle_degree(search, 4, effort);
    case 6:
        return settle_degree(search, 6, effort);
    default:
        return settle_degree(search, 8, effort);
    }
}

static wf_cost key_of(const wf_astar *search, wf_entry entry) {
    const wf_mover *mover = search->query->mover;
    wf_index node = node_of(search, entry);
    return entry.cost +
           (wf_stands(mover, node) ? wf_estimate_of(&search->goals.estimate, node) : 0);
}

/* Starts the queue with the entries of `open`, under the estimate as it now is. */
static void fill_queue(wf_astar *search) {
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

static wf_status reorder_queue(wf_astar *search) {
    wf_query *query = search->query;
    mode is = any_mode(search);
    search->open.count = 0;
    for (wf_entry entry; wf_queue_pop(&query->queue, WF_COST_INFINITE, &entry);) {
        WF_TRY(is_stale(search, is, entry)
                   ? WF_OK
                   : WF_PUSH(query->workspace->allocator, &search->open, entry));
    }
    fill_queue(search);
    return WF_OK;
}

/* What looking at the goals may cost grows with what the search has cost. */
static int64_t budget_of(const wf_astar *search) {
    return FIRST_BUDGET + 4 * search->since_start;
}

static bool has_islands(const wf_astar *search) {
    return search->goals.landmarks && (search->goals.landmarks->valid & WF_ISLAND_LANE);
}

/* Islands show most pockets, but not those of units, cliffs or new walls. A game that asks for a
 * partial path expects one. */
static int64_t flood_of(const wf_astar *search) {
    int64_t share = has_islands(search) ? 64 : 16;
    return search->since_start / (search->goals.request.partial ? share / 4 : share);
}

/* Aims at the goals, or as near to them as can be. */
static wf_status aim(wf_astar *search) {
    wf_goals *goals = &search->goals;
    int64_t near = goals->near;
    WF_TRY(wf_goals_aim(goals, budget_of(search), search->since_start == 0));
    if (goals->estimate.count == 0) {
        int64_t budget = LOOKOUT + budget_of(search) + (int64_t)search->query->goals.count;
        WF_TRY(wf_goals_rule_out(goals, budget, flood_of(search)));
    } else if (search->since_start == 0 && !has_islands(search) &&
               search->query->goals.count == 1 &&
               wf_estimate_of(&goals->estimate, goals->request.from) >
                   LONG_TRIP * goals->estimate.straight &&
               wf_goals_look_enclosed(goals)) {
        WF_TRY(wf_goals_rule_out(goals, FIRST_BUDGET, SMALL_POCKET));
    }
    if (goals->near == near || wf_goals_are_hopeless(goals)) {
        return WF_OK;
    }
    return wf_goals_aim(goals, LOOKOUT + budget_of(search), false);
}

/* The longer it takes, the harder it looks for a reason. */
static wf_status review(wf_astar *search) {
    wf_goals *goals = &search->goals;
    int64_t near = goals->near;
    search->next_review *= 2;
    if (!search->pauses) {
        wf_query_flatten(search->query, search->since_start);
    }
    if (has_arrived(search)) {
        return WF_OK;
    }
    WF_TRY(wf_goals_rule_out(goals, budget_of(search), flood_of(search)));
    if (wf_goals_are_hopeless(goals) ||
        (goals->near == near && goals->listed && !goals->is_provisional)) {
        return WF_OK;
    }
    WF_TRY(aim(search));
    return reorder_queue(search);
}

/* A turn that can take a step on credit must be long enough for the dearest, if landmarks are to
 * guide it. That weakens them, and past a point the straight line is better. */
static void start_clock(wf_astar *search, const wf_request *request) {
    const wf_mover *mover = search->query->mover;
    wf_clock *clock = &search->clock;
    const wf_around *around = &search->query->around;
    wf_cost stride = wf_line_stride(around);
    wf_cost dearest = mover->graph->range.most;
    if (search->goals.landmarks && dearest / 8 <= request->per_turn) {
        stride = WF_MAX(stride, wf_counted(dearest, around->free_bits));
    }
    wf_clock_start(clock, around, request, stride);
    search->goals.stride = clock->stride;
    search->goals.dearest =
        WF_MAX(wf_turn_allowance(&clock->turns[0], 0), wf_turn_allowance(&clock->turns[1], 0));
}

/* The request's `limit` or `turns` as a time. */
static wf_cost latest_time(const wf_astar *search, const wf_request *request) {
    if (!request->in_turns) {
        return wf_most_within(request->limit, wf_rounding_of(&search->query->around));
    }
    const wf_cost *lengths = search->clock.lengths;
    bool fits = request->turns > 0 && request->turns <= WF_COST_INFINITE / 2 / lengths[1];
    return fits ? lengths[0] + (request->turns - 1) * lengths[1] : WF_COST_INFINITE;
}

static void note_versions(wf_astar *search, const wf_landmarks *landmarks) {
    search->goals.landmarks = landmarks;
    search->landmark_version = landmarks ? landmarks->version : 0;
    if (search->pauses) {
        search->seen = wf_seen_now(search->query);
    }
}

static wf_status set_out(wf_astar *search, wf_request request) {
    wf_query *query = search->query;
    const wf_cost *least = query->mover->graph->range.least;
    wf_allocator *allocator = query->workspace->allocator;
    wf_index start = wf_cell_of(query->mover, request.from);
    WF_TRY(wf_around_mark(&query->around, &start, 1, request.in_turns));
    WF_TRY(wf_query_start_costs(query));
    WF_TRY(wf_around_keep_answers(&query->around));
    wf_goals_start(&search->goals, query, &request);
    search->goals.stride = search->goals.dearest = WF_COST_INFINITE;
    if (request.in_turns) {
        start_clock(search, &request);
    }
    search->latest = latest_time(search, &request);
    search->cutoff =
        request.partial ? WF_COST_INFINITE : WF_MIN(search->latest + 1, WF_COST_INFINITE);
    search->since_start = search->reached = 0;
    search->next_review = FIRST_REVIEW;
    search->width = 1;
    bool guesses = !search->pauses && !request.in_turns && !query->around.function.call &&
                   request.ties != WF_TIES_BENDS;
    search->next_guess = guesses ? 0 : INT64_MAX;
    /* A bucket is an eighth of a step wide, but no wider than an entry's tag can tell. */
    int step_bits = wf_highest_bit((uint64_t)WF_MAX(WF_MIN(least[0], least[1]), 8));
    search->shift = WF_MIN(step_bits + query->around.free_bits - 3, 32);
    search->ends.count = search->open.count = 0;
    search->best = WF_COST_INFINITE;
    search->best_distance = request.partial ? INT32_MAX : request.near;
    wf_set_cost(&query->costs, false, request.from, 0);
    WF_TRY(aim(search));
    WF_TRY(WF_PUSH(allocator, &search->open, (wf_entry){0, request.from, 0}));
    fill_queue(search);
    return WF_OK;
}

wf_status wf_astar_start(wf_query *query, const wf_request *request, const wf_landmarks *landmarks,
                         bool pauses, wf_astar **out) {
    wf_astar *search = *out = wf_workspace_part(query->workspace, &astar_part);
    if (!search) {
        return WF_NO_MEMORY;
    }
    search->query = query;
    search->pauses = pauses;
    search->expanded = 0;
    search->clock.longest = INT64_C(1) << LONGEST_TURN_BITS;
    note_versions(search, landmarks);
    return set_out(search, *request);
}

static wf_status walk_back(wf_astar *search, wf_cost best, bool has_plateau, int64_t most_tried) {
    wf_goals *goals = &search->goals;
    wf_ties *ties = &search->ties;
    ties->goals = goals;
    ties->clock = goals->request.in_turns ? &search->clock : NULL;
    ties->best = best;
    ties->has_plateau = has_plateau;
    ties->most_tried = most_tried;
    wf_status status = wf_break_ties(ties, has_plateau ? &goals->ends : &search->ends);
    search->expanded += ties->tried;
    wf_route *route = &search->query->route;
    route->complete = (has_plateau ? goals->near : search->best_distance) <= goals->request.near;
    WF_TRY(status == WF_OK ? wf_route_to_cells(search->query->workspace->allocator, route,
                                               search->query->mover->facing_bits)
                           : WF_OK);
    if (status == WF_OK && route->complete && goals->request.near > 0) {
        route->goal = wf_goals_first_near(goals, route->cells.items[route->cells.count - 1]);
    }
    if (status != WF_OK || goals->request.ties == WF_TIES_ORDER) {
        return status;
    }
    return goals->request.ties == WF_TIES_BENDS
               ? wf_unbend_path(search->query, ties->clock, best)
               : wf_straighten_path(search->query, &goals->request);
}

/* The least key is mostly the cost of the answer, at the start and when it has stayed the same for
 * long. The walk back can show that by itself, which spares A* the plateau: with landmarks, about
 * 40% of all work. WF_NO_ANSWER if the guess is wrong, or takes too long. */
static wf_status guess(wf_astar *search) {
    const wf_mover *mover = search->query->mover;
    const wf_goals *goals = &search->goals;
    wf_queue *queue = &search->query->queue;
    wf_cost before = search->level;
    search->level = WF_COST_INFINITE;
    search->next_guess = search->since_start + search->since_start / 2 + FIRST_GUESS;
    if (has_arrived(search) || !goals->listed || !wf_stands(mover, goals->request.from) ||
        !wf_queue_advance(queue, goals->horizon)) {
        return WF_NO_ANSWER;
    }
    const wf_bucket *bucket = wf_queue_bucket(queue);
    for (size_t i = 0; i < bucket->count; i++) {
        search->level = WF_MIN(search->level, key_in_hand(queue, bucket->items[i]));
    }
    search->width = search->since_start > 0 && search->level != before ? WIDEST : 1;
    if (search->width > 1 || search->level >= goals->horizon || search->level > search->latest) {
        return WF_NO_ANSWER;
    }
    int64_t steps = (search->level >> search->query->around.free_bits) /
                        WF_MAX(mover->by_terrain.least[0], WF_MIN_STEP_COST) +
                    4;
    wf_status status =
        walk_back(search, search->level, true,
                  (goals->estimate.lanes ? 16 : 2) * steps + 2 * search->since_start);
    search->next_guess += search->ties.tried / 4;
    return status;
}

/* Gives back what a large search took. */
static wf_status finish(wf_astar *search, wf_status status, bool *done) {
    WF_TRIM(&search->ties.trials);
    WF_TRIM(&search->ties.finished);
    WF_TRIM(&search->open);
    if (!search->pauses) {
        WF_TRIM(&search->clock.passes);
        wf_goals_trim(&search->goals, false);
    }
    *done = true;
    return status;
}

/* Sees to whatever made settle() stop, short of the answer. */
static wf_status carry_on(wf_astar *search, wf_status stop) {
    if (wf_query_has_failed(search->query) && stop != WF_ABORTED) {
        return WF_NO_MEMORY;
    }
    if (wf_count_free_steps(&search->query->around, stop)) {
        search->clock.longest = WF_MAX_SPENT / 8; /* a few of the dearest steps */
        return set_out(search, search->goals.request);
    }
    if (stop == WF_TOO_LARGE && search->clock.longest < WF_MAX_SPENT) {
        search->clock.longest *= 16;
        return set_out(search, search->goals.request);
    }
    if (stop == WF_NO_ANSWER) { /* it is at the horizon: farther goals may be as good */
        search->goals.threshold = search->goals.horizon + search->goals.horizon / 2;
        WF_TRY(aim(search));
        return reorder_queue(search);
    }
    WF_TRY(stop);
    if (search->shift > 0 && wf_is_thrashing(search->since_start, search->reached)) {
        search->shift = 0;
        WF_TRY(reorder_queue(search));
    }
    return search->since_start >= search->next_review ? review(search) : WF_OK;
}

wf_status wf_astar_advance(wf_astar *search, int64_t effort, bool *done) {
    *done = false;
    while (!wf_goals_are_hopeless(&search->goals)) {
        wf_status stop = search->since_start >= search->next_guess ? guess(search) : WF_NO_ANSWER;
        if (stop != WF_NO_ANSWER) {
            return finish(search, stop, done);
        }
        int64_t next_stop = WF_MIN(search->next_review, search->next_guess);
        int64_t batch = WF_MIN(WF_MIN(effort, BATCH), next_stop - search->since_start);
        int64_t unused = batch;
        stop = settle_any(search, &unused);
        effort -= batch - unused;
        search->expanded += batch - unused;
        search->since_start += batch - unused;
        if (stop == WF_NO_ANSWER &&
            (search->goals.horizon >= search->cutoff ||
             (has_arrived(search) && search->best < search->goals.horizon))) {
            break;
        }
        WF_TRY(carry_on(search, stop));
        if (effort == 0 && stop == WF_OK) {
            return WF_OK;
        }
    }
    wf_status status = wf_query_has_failed(search->query) ? WF_NO_MEMORY : WF_NO_ANSWER;
    if (status == WF_NO_ANSWER && search->ends.count > 0) {
        wf_indices_tidy(&search->ends);
        status =
            walk_back(search, search->best, has_arrived(search) && search->goals.listed, INT64_MAX);
    }
    return finish(search, status, done);
}

wf_status wf_astar_resume(wf_astar *search, const wf_landmarks *landmarks) {
    wf_goals *goals = &search->goals;
    bool edited = search->seen.edits != search->query->mover->map->edits;
    if (!edited && landmarks == goals->landmarks &&
        (!landmarks || landmarks->version == search->landmark_version)) {
        return WF_OK;
    }
    bool outdated = edited && wf_is_outdated(&search->seen, search->query, &goals->request);
    note_versions(search, landmarks);
    if (outdated) {
        return set_out(search, goals->request);
    }
    wf_around_find_extra(&search->query->around);
    if (edited && goals->near > goals->request.near) { /* a way in may have been opened */
        goals->near = goals->request.near;
        WF_TRY(
            wf_goals_rule_out(goals, LOOKOUT + budget_of(search), SMALL_POCKET + flood_of(search)));
    }
    WF_TRY(aim(search));
    return reorder_queue(search);
}
