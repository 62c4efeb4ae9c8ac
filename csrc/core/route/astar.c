/* A* from the start, and then a walk back from the goal that picks the route.
 *
 * The search settles every cell whose estimate is below the best cost, but only dives through the
 * cells whose estimate equals it, which on open ground are most. The walk back tries those itself,
 * depth first, so the route does not depend on which of them the search happened to meet. */
#include "core/route/attempt.h"

/* Bounds on the cost between one end of the trip and any cell. */
typedef struct compass {
    wf_place place;
    wf_cost price;
    wf_gauge gauge;
} compass;

static compass compass_at(const wf_attempt *search, wf_index index) {
    const wf_ground *ground = search->ground;
    wf_cost price = wf_ground_price(ground, index);
    return (compass){wf_ground_place(ground, wf_index_spot(&ground->map->frame, index)), price,
                     wf_landmarks_gauge(price ? search->landmarks : NULL, index)};
}

/* `toward` is 1 for the cost from the cell to the compass's, and -1 for the other way. */
WF_INLINE wf_cost estimate(const wf_ground *ground, unsigned ways, const compass *end, int toward,
                           wf_index index, wf_place place) {
    wf_cost bound = wf_ground_bound(ground, ways, place, end->place);
    if (!end->gauge.cells) {
        return bound;
    }
    wf_cost rise = toward * (end->price - wf_ground_price(ground, index));
    wf_cost twice = wf_gauge_length(&end->gauge, index) + rise;
    return WF_MAX(bound, twice / 2);
}

/* WF_NO_ANSWER if a flood of at most `budget` cells from the goal ends without meeting the search.
 * That spares it the whole map when the goal is walled in, or ringed by enemies. */
static wf_status probe_goal(wf_attempt *search, int64_t budget) {
    const wf_ground *ground = search->ground;
    wf_allocator *allocator = search->workspace->allocator;
    wf_indices *cells = &search->out->cells;
    const wf_cost mark = WF_UNLABELED - budget; /* each probe's is new, and as good as unlabeled */
    cells->count = 0;
    WF_TRY(WF_PUSH(allocator, cells, search->trip->to));
    for (size_t done = 0; done < cells->count; done++) {
        if (done == (size_t)budget ||
            wf_label(search->labels, cells->items[done]) < WF_COST_INFINITE) {
            return WF_OK;
        }
        wf_index next[WF_MAX_DIRECTIONS];
        wf_spot spot = wf_index_spot(&ground->map->frame, cells->items[done]);
        for (unsigned moves = wf_ground_moves(ground, ground->ways, spot, next); moves;
             moves &= moves - 1) {
            wf_index cell = next[wf_lowest_bit(moves)];
            wf_cost label = wf_label(search->labels, cell);
            if (label != WF_BARRED && label != mark) {
                WF_TRY(WF_PUSH(allocator, cells, cell));
                WF_TRY(wf_labels_reserve(allocator, search->labels, 1));
                wf_set_label(search->labels, cell, label < WF_COST_INFINITE ? label : mark);
            }
        }
    }
    return WF_NO_ANSWER;
}

/* Now and then a search looks up from its work. */
static wf_status take_stock(wf_attempt *search, int64_t expanded, int64_t met, int64_t *due) {
    if (expanded >= search->limit) {
        return WF_TOO_LARGE;
    }
    if (wf_attempt_is_thrashing(search, expanded, met)) {
        return WF_ABORTED;
    }
    *due = WF_MIN(2 * expanded, search->limit);
    return probe_goal(search, expanded / 32);
}

/* Labels cells with their cost from the start until the goal's is final. */
WF_INLINE wf_status settle(wf_attempt *search, unsigned ways, const compass *goal) {
    const wf_ground *ground = search->ground;
    wf_allocator *allocator = search->workspace->allocator;
    wf_labels *labels = search->labels;
    wf_queue *queue = search->queue;
    wf_index to = search->trip->to;
    wf_cost best = WF_COST_INFINITE;
    int64_t met = 0;
    int64_t due = WF_MIN(512, search->limit);
    for (wf_entry entry; wf_queue_pop(queue, best - 1, &entry);) {
        if (entry.key >= best || wf_label(labels, entry.item) != entry.cost) {
            continue;
        }
        if (++search->effort == due) {
            WF_TRY(take_stock(search, search->effort, met, &due));
        }
        WF_TRY(wf_labels_reserve(allocator, labels, WF_MAX_DIRECTIONS));
        WF_TRY(wf_queue_reserve(allocator, queue, WF_MAX_DIRECTIONS));
        wf_spot spot = wf_index_spot(&ground->map->frame, entry.item);
        wf_index next[WF_MAX_DIRECTIONS];
        wf_cost costs[WF_MAX_DIRECTIONS];
        unsigned moves = wf_ground_moves(ground, ways, spot, next);
        unsigned better = 0;
        WF_UNROLL
        for (int way = 0; way < WF_MAX_DIRECTIONS; way++) {
            if (ways >> way & 1) {
                costs[way] = entry.cost + wf_ground_step(ground, ways, way, next[way]);
                better |= (unsigned)(costs[way] < wf_label(labels, next[way])) << way;
            }
        }
        wf_place place = wf_ground_place(ground, spot);
        for (moves &= better; moves; moves &= moves - 1) {
            int way = wf_lowest_bit(moves);
            wf_cost old = wf_label(labels, next[way]);
            if (costs[way] < old) { /* on a narrow wrapped map two steps may lead to one cell */
                met += old > WF_COST_INFINITE;
                wf_set_label(labels, next[way], costs[way]);
                best = next[way] == to ? costs[way] : best;
                wf_cost ahead = estimate(ground, ways, goal, 1, next[way],
                                         wf_ground_stride(ground, place, way));
                wf_queue_push(queue, costs[way] + ahead, next[way], costs[way]);
            }
        }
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

/* Finds the first neighbour from which a cheapest route might arrive, given that the cell at the
 * trail's end costs `cost`. One that turns out to be a dead end is barred, and not found again. */
WF_INLINE bool step_back(const walk *self, unsigned ways, wf_index *index, wf_cost *cost) {
    const wf_ground *ground = self->search->ground;
    wf_spot spot = wf_index_spot(&ground->map->frame, *index);
    wf_place place = wf_ground_place(ground, spot);
    wf_index next[WF_MAX_DIRECTIONS];
    unsigned open = wf_ground_look(ground, ways, spot, next);
    unsigned uncut = ways & ground->uncut[open];
    for (int turn = 0; turn < (ways == WF_SIX_WAYS ? 6 : 8); turn++) {
        int way = self->order[turn];
        if (!(uncut >> way & 1)) {
            continue;
        }
        wf_cost needed = *cost - wf_ground_step(ground, ways, way, *index);
        wf_cost label = wf_label(self->search->labels, next[way]);
        wf_place there = wf_ground_stride(ground, place, way);
        if (needed >= 0 &&
            (label == needed ||
             ((open >> way & 1) && label > needed &&
              needed + estimate(ground, ways, self->goal, 1, next[way], there) == self->total &&
              estimate(ground, ways, self->start, -1, next[way], there) <= needed))) {
            *index = next[way];
            *cost = needed;
            return true;
        }
    }
    return false;
}

WF_INLINE wf_status walk_back(const walk *self, unsigned ways) {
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
        while (!step_back(self, ways, &index, &cost)) {
            WF_TRY(wf_labels_reserve(allocator, search->labels, 1));
            wf_set_label(search->labels, index, WF_BARRED);
            out->steps.count = --out->cells.count;
            index = out->cells.items[out->cells.count - 1];
            cost = out->steps.items[out->steps.count - 1];
        }
    }
}

/* Turns the trail round, and its running costs into those of single steps. */
static void finish_route(wf_route *out) {
    wf_index *cells = out->cells.items;
    wf_cost *steps = out->steps.items;
    size_t count = out->cells.count;
    out->cost = steps[0];
    for (size_t i = 0; i + 1 < count; i++) {
        steps[i] -= steps[i + 1];
    }
    for (size_t low = 0, high = count - 1; low < high; low++, high--) {
        wf_index cell = cells[low];
        wf_cost step = steps[low];
        cells[low] = cells[high];
        steps[low] = steps[high];
        cells[high] = cell;
        steps[high] = step;
    }
}

WF_INLINE wf_status find(wf_attempt *search, unsigned ways) {
    const wf_ground *ground = search->ground;
    const wf_trip *trip = search->trip;
    compass start = compass_at(search, trip->from);
    compass goal = compass_at(search, trip->to);
    wf_cost least = start.price ? estimate(ground, ways, &goal, 1, trip->from, start.place)
                                : wf_ground_bound(ground, ways, start.place, goal.place);
    wf_queue_start(search->queue, least, search->shift);
    WF_TRY(wf_queue_reserve(search->workspace->allocator, search->queue, 1));
    WF_TRY(wf_labels_reserve(search->workspace->allocator, search->labels, 1));
    wf_set_label(search->labels, trip->from, 0);
    wf_queue_push(search->queue, least, trip->from, 0);
    WF_TRY(settle(search, ways, &goal));

    walk back = {search, &start, &goal,
                 wf_back_order(ground->map->frame.grid, ground->prices.straight_first),
                 wf_label(search->labels, trip->to)};
    WF_TRY(walk_back(&back, ways));
    finish_route(search->out);
    return WF_OK;
}

wf_status wf_attempt_astar(wf_attempt *search) {
    switch (search->ground->ways) {
    case WF_FOUR_WAYS:
        return find(search, WF_FOUR_WAYS);
    case WF_SIX_WAYS:
        return find(search, WF_SIX_WAYS);
    default:
        return find(search, WF_EIGHT_WAYS);
    }
}
