/* A* from the start, and then a walk back from the goal that picks the route.
 *
 * The search settles every cell whose estimate is below the best cost, but only dives through the
 * cells whose estimate equals it, which on open ground are most. The walk back tries those itself,
 * depth first, so the route does not depend on which of them the search happened to meet.
 *
 * All costs here count from the tally's zero. */
#include "core/route/attempt.h"

enum {
    BATCH = 16
};

/* The constants for which the hot code is compiled apart. */
typedef struct mode {
    unsigned ways;
    bool flat;
} mode;

/* Bounds on the cost between one end of the trip and any cell. */
typedef struct compass {
    wf_site site;
    wf_cost price;
    wf_gauge gauge;
    bool by_line; /* the straight line is worth a look, beside the gauge or for want of one */
} compass;

static compass compass_at(const wf_attempt *search, wf_index index) {
    wf_cost price = wf_ground_price(search->ground, index);
    return (compass){wf_ground_site(search->ground, index), price,
                     wf_landmarks_gauge(price ? search->landmarks : NULL, index), true};
}

/* `toward` is 1 for the cost from the cell to the compass's, and -1 for the other way. */
WF_INLINE wf_cost estimate(const wf_ground *ground, unsigned ways, const compass *end, int toward,
                           wf_index index) {
    wf_cost bound = 0;
    if (end->by_line) {
        bound = wf_ground_bound(ground, ways, wf_ground_site(ground, index), end->site);
    }
    if (end->gauge.cells) {
        wf_cost rise = toward * (end->price - wf_ground_price(ground, index));
        wf_cost by_gauge = (wf_gauge_length(&end->gauge, index) + rise) / 2;
        bound = WF_MAX(bound, by_gauge);
    }
    return bound;
}

static wf_status write_down(wf_attempt *search, wf_index index, wf_cost number) {
    WF_TRY(wf_tally_reserve(search->workspace->allocator, search->tally, 1));
    wf_tally_set(search->tally, search->tally->is_flat, index, number);
    return WF_OK;
}

/* WF_NO_ANSWER if a flood of at most `budget` cells from the goal ends without meeting the search.
 * That spares it the whole map when the goal is walled in, or ringed by enemies. */
static wf_status probe_goal(wf_attempt *search, size_t budget) {
    const wf_tally *tally = search->tally;
    wf_allocator *allocator = search->workspace->allocator;
    wf_indices *cells = &search->out->cells;
    const wf_cost mark = tally->unreached + wf_highest_bit((uint64_t)search->effort);
    cells->count = 0;
    WF_TRY(WF_PUSH(allocator, cells, search->trip->to));
    for (size_t done = 0; done < cells->count; done++) {
        wf_index next[WF_MAX_DIRECTIONS];
        unsigned moves =
            wf_ground_moves(search->ground, search->ground->ways, cells->items[done], next);
        for (; moves; moves &= moves - 1) {
            wf_index cell = next[wf_lowest_bit(moves)];
            wf_cost number = wf_tally_get(tally, tally->is_flat, cell);
            if (done == budget || (number >= tally->zero && number < tally->unreached)) {
                return WF_OK;
            }
            if (number >= tally->unreached && number != mark) {
                WF_TRY(WF_PUSH(allocator, cells, cell));
                WF_TRY(write_down(search, cell, mark));
            }
        }
    }
    bool reached = wf_tally_get(tally, tally->is_flat, search->trip->to) < tally->unreached;
    return reached ? WF_OK : WF_NO_ANSWER;
}

/* Between batches a search makes room, and now and then asks whether it should go on. */
static wf_status take_stock(wf_attempt *search, int64_t met) {
    const size_t most = (size_t)BATCH * WF_MAX_DIRECTIONS;
    int64_t expanded = search->effort;
    if (expanded >= search->limit) {
        return WF_TOO_LARGE;
    }
    if (wf_attempt_is_thrashing(search, expanded, met)) {
        return WF_ABORTED;
    }
    if (expanded > 0 && (expanded & (expanded - 1)) == 0) {
        WF_TRY(probe_goal(search, 1 + (size_t)expanded / 64));
    }
    WF_TRY(wf_tally_reserve(search->workspace->allocator, search->tally, most));
    return wf_queue_reserve(search->workspace->allocator, search->queue, most);
}

/* Offers a cell's neighbors the way through it, and returns how many were met for the first time.
 * Which of them gain is worked out without a branch, as it cannot be predicted. */
WF_INLINE int expand(const wf_attempt *search, mode is, const compass *goal, wf_queued entry) {
    const wf_ground *ground = search->ground;
    wf_tally *tally = search->tally;
    wf_index next[WF_MAX_DIRECTIONS];
    wf_cost costs[WF_MAX_DIRECTIONS];
    unsigned moves = wf_ground_moves(ground, is.ways, entry.item, next);
    unsigned better = 0;
    if (is.flat) {
        wf_gauge_prefetch(&goal->gauge, entry.item, ground->map->frame.width);
    }
    WF_UNROLL
    for (int way = WF_MAX_DIRECTIONS - 1; way >= 0; way--) {
        better += better;
        if (is.ways >> way & 1) {
            costs[way] = entry.cost + wf_ground_step(ground, is.ways, way, next[way]);
            better += costs[way] < wf_tally_get(tally, is.flat, next[way]);
        }
    }
    int met = 0;
    for (moves &= better; moves; moves &= moves - 1) {
        wf_index index = next[wf_lowest_bit(moves)];
        wf_cost cost = costs[wf_lowest_bit(moves)];
        wf_cost old = wf_tally_get(tally, is.flat, index);
        if (cost < old) { /* on a narrow wrapped map two steps may lead to one cell */
            met += old >= tally->unreached;
            wf_tally_set(tally, is.flat, index, cost);
            wf_cost key = cost + estimate(ground, is.ways, goal, 1, index);
            wf_queue_push(search->queue, key, index, cost);
        }
    }
    return met;
}

/* Tallies cells with their cost from the start until the goal's is final. */
WF_INLINE wf_status settle(wf_attempt *search, mode is, const compass *goal) {
    wf_cost best = WF_COST_INFINITE;
    int64_t met = 0;
    for (wf_queued entry; wf_queue_pop(search->queue, best - 1, &entry);) {
        if (entry.key >= best || wf_tally_get(search->tally, is.flat, entry.item) != entry.cost) {
            continue;
        }
        if (entry.item == search->trip->to) {
            best = entry.cost;
            continue;
        }
        if ((uint64_t)search->effort % BATCH == 0) {
            WF_TRY(take_stock(search, met));
        }
        search->effort++;
        met += expand(search, is, goal, entry);
    }
    return best < WF_COST_INFINITE ? WF_OK : WF_NO_ANSWER;
}

/* The walk back keeps its trail in the route: each cell, and the cost that it must have. */
typedef struct walk {
    wf_attempt *search;
    const compass *start, *goal;
    const uint8_t *order;
    wf_cost total;
} walk;

/* Whether a cell that the search has not settled could still cost `needed`. */
WF_INLINE bool may_cost(const walk *self, unsigned ways, wf_index index, wf_cost needed) {
    const wf_ground *ground = self->search->ground;
    return needed + estimate(ground, ways, self->goal, 1, index) == self->total &&
           self->search->tally->zero + estimate(ground, ways, self->start, -1, index) <= needed;
}

/* Finds the first neighbor from which a cheapest route might arrive, given that the cell at the
 * trail's end costs `cost`. One that turns out to be a dead end is barred, and not found again. */
WF_INLINE bool step_back(const walk *self, mode is, wf_index *index, wf_cost *cost) {
    const wf_ground *ground = self->search->ground;
    wf_index next[WF_MAX_DIRECTIONS];
    unsigned moves = wf_ground_moves(ground, is.ways, *index, next);
    unsigned arrivals = moves;
    if (self->start->price == 0) { /* the start can be left, though not entered */
        arrivals = is.ways & ground->uncut[wf_ground_look(ground, is.ways, *index, next)];
    }
    for (int turn = 0; turn < (is.ways == WF_EIGHT_WAYS ? 8
                               : is.ways == WF_SIX_WAYS ? 6
                                                        : 4);
         turn++) {
        int way = self->order[turn];
        if (arrivals >> way & 1) {
            wf_cost needed = *cost - wf_ground_step(ground, is.ways, way, *index);
            wf_cost known = wf_tally_get(self->search->tally, is.flat, next[way]);
            if (known >= needed && needed >= self->search->tally->zero &&
                (known == needed ||
                 (moves >> way & 1 && may_cost(self, is.ways, next[way], needed)))) {
                *index = next[way];
                *cost = needed;
                return true;
            }
        }
    }
    return false;
}

WF_INLINE wf_status walk_back(const walk *self, mode is) {
    wf_attempt *search = self->search;
    wf_allocator *allocator = search->workspace->allocator;
    wf_route *out = search->out;
    wf_index index = search->trip->to;
    wf_cost cost = self->total;
    for (out->cells.count = 0;; search->effort++) {
        WF_TRY(WF_PUSH(allocator, &out->cells, index));
        WF_TRY(WF_PUSH(allocator, &out->steps, cost));
        if (index == search->trip->from) {
            return WF_OK;
        }
        while (!step_back(self, is, &index, &cost)) {
            WF_TRY(write_down(search, index, search->tally->zero - 1));
            out->steps.count = --out->cells.count;
            index = out->cells.items[out->cells.count - 1];
            cost = out->steps.items[out->steps.count - 1];
        }
    }
}

/* Turns the trail round, and its running costs into those of single steps. */
static void finish_route(wf_route *out) {
    wf_cost *steps = out->steps.items;
    size_t last = out->cells.count - 1;
    out->cost = steps[0] - steps[last];
    for (size_t i = 0; i < last; i++) {
        steps[i] -= steps[i + 1];
    }
    steps[last] = 0;
    wf_route_reverse(out);
}

/* Bars the blocked cells and queues the start. */
static wf_status set_out(wf_attempt *search, compass *start, compass *goal) {
    const wf_ground *ground = search->ground;
    const wf_trip *trip = search->trip;
    wf_allocator *allocator = search->workspace->allocator;
    WF_TRY(wf_tally_start(allocator, search->tally, wf_frame_size(&ground->map->frame),
                          ((wf_cost)ground->passable + 2) * ground->dearest));
    wf_cost zero = search->tally->zero;
    for (size_t i = 0; i < trip->blocked_count; i++) {
        WF_TRY(write_down(search, trip->blocked[i], zero - 1));
    }
    WF_TRY(write_down(search, trip->from, zero));

    wf_cost least = wf_ground_bound(ground, ground->ways, start->site, goal->site);
    if (start->gauge.cells) {
        goal->by_line = false;
        wf_cost by_gauge = estimate(ground, ground->ways, goal, 1, trip->from);
        goal->by_line = start->by_line = least > by_gauge;
        least = WF_MAX(least, by_gauge);
    }
    wf_queue_start(search->queue, zero + least, search->shift);
    WF_TRY(wf_queue_reserve(allocator, search->queue, 1));
    wf_queue_push(search->queue, zero + least, trip->from, zero);
    return WF_OK;
}

WF_INLINE wf_status find(wf_attempt *search, mode is, const compass *start, const compass *goal) {
    const wf_ground *ground = search->ground;
    WF_TRY(settle(search, is, goal));
    bool straight_first = is.ways == WF_FOUR_WAYS || ground->prices.straight_first;
    walk back = {search, start, goal, wf_back_order(ground->map->frame.grid, straight_first),
                 wf_tally_get(search->tally, is.flat, search->trip->to)};
    WF_TRY(walk_back(&back, is));
    finish_route(search->out);
    return WF_OK;
}

wf_status wf_attempt_astar(wf_attempt *search) {
    compass start = compass_at(search, search->trip->from);
    compass goal = compass_at(search, search->trip->to);
    WF_TRY(set_out(search, &start, &goal));
    bool flat = search->tally->is_flat;
    switch (search->ground->ways) {
    case WF_FOUR_WAYS:
        return flat ? find(search, (mode){WF_FOUR_WAYS, true}, &start, &goal)
                    : find(search, (mode){WF_FOUR_WAYS, false}, &start, &goal);
    case WF_SIX_WAYS:
        return flat ? find(search, (mode){WF_SIX_WAYS, true}, &start, &goal)
                    : find(search, (mode){WF_SIX_WAYS, false}, &start, &goal);
    default:
        return flat ? find(search, (mode){WF_EIGHT_WAYS, true}, &start, &goal)
                    : find(search, (mode){WF_EIGHT_WAYS, false}, &start, &goal);
    }
}
