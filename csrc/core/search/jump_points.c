/* The search runs from the goal to the start, because seen from the goal the wanted route takes
 * its diagonals first, as jumps do. A *jump* is some diagonal steps and then some straight ones,
 * and ends on a *point*. Every jump that ties for a point's cost is kept, so all cheapest routes of
 * that kind are known at the end, and the first in the order of ties is picked from them. */
#include "core/search/jump_points.h"

#include <string.h>

#include "core/search/estimate.h"
#include "core/search/turns.h"

enum {
    STRETCH = 4,         /* a diagonal run asks this often whether it is heading astray */
    MOST_DIAGONALS = 64, /* of one jump */
    MOST_JUMPS = 4 + 4 * 2 * MOST_DIAGONALS, /* from one point */
    FIRST_SLOTS = 512
};

typedef struct point {
    wf_cost cost;
    wf_index cell;
    uint32_t arrivals; /* a chain of the jumps that give `cost` */
    uint32_t chosen;   /* the first jump on from here of a cheapest route */
    uint8_t directions, directions_left;
} point;

typedef struct jump {
    uint32_t from, next; /* a point, and the next jump in a chain of arrivals */
    wf_index end;
    uint32_t straights;
    uint8_t diagonals;
    uint8_t diagonal, last; /* the directions of the diagonal steps and of the last step */
} jump;

/* Point 0 and jump 0 stand for none, and point 1 is the goal. The barred cells are the members of
 * the query's `numbers`. */
typedef struct jumper {
    WF_VECTOR(point) points;
    WF_VECTOR(jump) jumps;
    WF_VECTOR(uint32_t) slots; /* a hash table of points, which lie too far apart for pages */
    wf_query *query;
    const wf_frame *frame;
    wf_jump_grid *grid;
    wf_index start, goal;
    wf_cost straight, diagonal;
    wf_estimate estimate;
    wf_cost most, best; /* `best` is `most` until a route is found */
    int64_t effort;
    int shift; /* of the queue */
} jumper;

static void release(void *part) {
    jumper *self = part;
    wf_free(self->points.items);
    wf_free(self->jumps.items);
    wf_free(self->slots.items);
}

static const wf_part jumper_part = {sizeof(jumper), release};

static wf_spot advance(wf_spot spot, int direction, uint32_t steps) {
    wf_cell vector = wf_direction_vector(WF_SQUARE, direction);
    return (wf_spot){spot.x + vector.x * (int32_t)steps, spot.y + vector.y * (int32_t)steps};
}

static inline wf_cost estimate(const jumper *self, wf_index index) {
    const wf_estimate *of = &self->estimate;
    wf_spot spot = wf_index_spot(self->frame, index);
    wf_cost by_line = wf_line_bound(of, 8, (wf_point){spot.x, spot.y}, of->targets->center, 0);
    wf_cost by_landmarks = of->distances ? wf_landmark_bound(of, of->targets, index) : 0;
    return WF_MAX(by_line, by_landmarks);
}

/* The slot of a cell's point, or the free one where it belongs, by linear probing. */
static inline uint32_t *slot_of(const jumper *self, wf_index index) {
    uint32_t *slots = self->slots.items;
    size_t at = (size_t)((uint64_t)(index * UINT32_C(0x9E3779B1)) * self->slots.count >> 32);
    while (slots[at] && self->points.items[slots[at]].cell != index) {
        at = (at + 1) & (self->slots.count - 1);
    }
    return &slots[at];
}

static wf_status rehash(jumper *self, size_t count) {
    WF_TRY(WF_RESERVE(self->query->workspace->allocator, &self->slots, count));
    memset(self->slots.items, 0, count * sizeof(uint32_t));
    self->slots.count = count;
    for (uint32_t number = 1; number < self->points.count; number++) {
        *slot_of(self, self->points.items[number].cell) = number;
    }
    return WF_OK;
}

/* The steps on from a flagged cell, after a step in the direction `last`. The goal has no such
 * step, which is -1; it takes every legal step, as does a cell beside a unit. */
static unsigned flagged_directions(const jumper *self, wf_index index, int last) {
    const wf_mover *mover = self->query->mover;
    wf_spot spot = wf_index_spot(self->frame, index);
    unsigned open = wf_open_neighbors(mover, spot);
    unsigned barred = 0;
    for (unsigned rest = open; rest; rest &= rest - 1) {
        int direction = wf_lowest_bit(rest);
        wf_index next = wf_frame_step(self->frame, spot, direction);
        barred |= (unsigned)wf_pages_has(&self->query->numbers, next) << direction;
    }
    return barred || last < 0 ? open & wf_uncut_steps(mover->rules.corners, open) & ~barred
                              : self->grid->onward[last][open];
}

/* Records a jump, if it is no dearer than the others that end on its cell. */
WF_INLINE void arrive(jumper *self, uint32_t from, const jump *by, wf_cost cost) {
    uint32_t *slot = slot_of(self, by->end);
    if (!*slot) {
        *slot = (uint32_t)self->points.count++;
        self->points.items[*slot].cost = WF_COST_INFINITE;
    }
    point *end = &self->points.items[*slot];
    if (cost > end->cost) {
        return;
    }
    if (cost < end->cost) {
        *end = (point){.cost = cost, .cell = by->end};
    }
    self->jumps.items[self->jumps.count] =
        (jump){from, end->arrivals, by->end, by->straights, by->diagonals, by->diagonal, by->last};
    end->arrivals = (uint32_t)self->jumps.count++;
    if (by->end == self->start) {
        self->best = WF_MIN(self->best, cost);
        return;
    }
    unsigned open = self->grid->around[by->end];
    unsigned onward =
        open ? self->grid->onward[by->last][open] : flagged_directions(self, by->end, by->last);
    onward &= ~(unsigned)end->directions;
    if (onward && !end->directions_left) {
        wf_cost key = cost + estimate(self, by->end);
        wf_queue_push(&self->query->queue, key, (wf_entry){key, *slot, 0});
    }
    end->directions |= (uint8_t)onward;
    end->directions_left |= (uint8_t)onward;
}

/* Ends the jump `by`, which has come as far as `spot`, with a straight run. Like the next two
 * functions, it lists what it finds at `out` and gives the end of the list. */
WF_INLINE jump *run_straight(const jumper *self, jump *out, jump by, wf_spot spot, int direction) {
    const wf_scan_lines *lines = &self->grid->lines[direction / 2];
    by.straights = wf_line_run(lines, wf_line_bit(lines, spot));
    if (by.straights) {
        by.last = (uint8_t)direction;
        by.end = wf_spot_index(self->frame, advance(spot, direction, by.straights));
        *out++ = by;
    }
    return out;
}

/* Runs straight to both sides from each cell of a diagonal. It stops on a point where routes turn.
 * It also pauses, to go on only if the search comes to need it, once it is long or the cost of its
 * steps and the estimate add up to more than `bound`. */
WF_INLINE jump *run_diagonal(jumper *self, jump *out, wf_spot spot, int direction, wf_cost bound) {
    const int left = direction - 1;
    const int right = (direction + 1) % 8;
    const unsigned usual = 1U << left | 1U << direction | 1U << right;
    jump by = {.diagonal = (uint8_t)direction, .last = (uint8_t)direction};
    for (unsigned onward = usual; onward >> direction & 1;) {
        spot = advance(spot, direction, 1);
        by.end = wf_spot_index(self->frame, spot);
        unsigned open = self->grid->around[by.end];
        onward = self->grid->onward[direction][open];
        bool pauses = false;
        if (++by.diagonals % STRETCH == 0) {
            self->effort++;
            pauses = by.diagonals >= MOST_DIAGONALS ||
                     by.diagonals * self->diagonal + estimate(self, by.end) > bound;
        }
        if (!open || (onward & ~usual) || pauses) {
            *out++ = by;
            break;
        }
        out = onward >> left & 1 ? run_straight(self, out, by, spot, left) : out;
        out = onward >> right & 1 ? run_straight(self, out, by, spot, right) : out;
    }
    return out;
}

/* A step across a seam is a jump of its own, since the cells at both its ends are flagged. Takes
 * such steps out of `directions`. */
static jump *cross_seams(const jumper *self, jump *out, wf_spot spot, unsigned *directions) {
    for (unsigned rest = *directions; rest; rest &= rest - 1) {
        uint8_t direction = (uint8_t)wf_lowest_bit(rest);
        wf_index next = wf_frame_step(self->frame, spot, direction);
        bool diagonal = direction & 1;
        if (next != wf_spot_index(self->frame, advance(spot, direction, 1))) {
            *out++ = (jump){0, 0, next, !diagonal, diagonal, direction, direction};
            *directions &= ~(1U << direction);
        }
    }
    return out;
}

/* Lists the jumps from a point in its directions that are left, and gives their number. */
static size_t list_jumps(jumper *self, point from, wf_cost bound, jump found[MOST_JUMPS]) {
    wf_spot spot = wf_index_spot(self->frame, from.cell);
    unsigned directions = from.directions_left;
    jump *out = found;
    if (wf_frame_has_seam(self->frame) && !self->grid->around[from.cell]) {
        out = cross_seams(self, out, spot, &directions);
    }
    WF_UNROLL
    for (int direction = 0; direction < WF_MAX_DIRECTIONS; direction++) {
        if (directions >> direction & 1) {
            out = direction & 1 ? run_diagonal(self, out, spot, direction, bound)
                                : run_straight(self, out, (jump){0}, spot, direction);
        }
    }
    return (size_t)(out - found);
}

/* All jumps are listed before any arrives, so that the landmark distances of their ends are fetched
 * together. Waiting for each in turn would take nearly half of the time on a cluttered map. */
static wf_status expand(jumper *self, uint32_t from, wf_cost key) {
    wf_allocator *allocator = self->query->workspace->allocator;
    point here = self->points.items[from];
    self->points.items[from].directions_left = 0;
    jump found[MOST_JUMPS];
    size_t count = list_jumps(self, here, key - here.cost + self->straight, found);
    for (size_t i = 0; i < count && self->estimate.distances; i++) {
        wf_prefetch(&self->estimate.distances[found[i].end], 0);
    }
    size_t most_points = self->points.count + count;
    WF_TRY(4 * most_points > self->slots.count ? rehash(self, 4 * self->slots.count) : WF_OK);
    WF_TRY(WF_RESERVE(allocator, &self->points, most_points));
    WF_TRY(WF_RESERVE(allocator, &self->jumps, self->jumps.count + count));
    for (const jump *by = found; by < found + count; by++) {
        arrive(self, from, by,
               here.cost + by->diagonals * self->diagonal + by->straights * self->straight);
    }
    return WF_OK;
}

/* An entry's `cost` is its key. WF_ABORTED if it must be run again with a shift of 0. */
static wf_status settle(jumper *self) {
    wf_query *query = self->query;
    point goal = {.cell = self->goal};
    goal.directions = goal.directions_left = (uint8_t)flagged_directions(self, self->goal, -1);
    wf_cost least = estimate(self, self->goal);
    self->points.count = self->jumps.count = 1;
    WF_TRY(WF_PUSH(query->workspace->allocator, &self->points, goal));
    WF_TRY(rehash(self, FIRST_SLOTS));
    self->best = self->most;
    wf_queue_start(&query->queue, query->workspace->allocator, least, self->shift,
                   WF_COST_INFINITE);
    wf_queue_push(&query->queue, least, (wf_entry){least, 1, 0});
    int64_t expanded = 0;
    for (wf_entry entry; wf_queue_pop(&query->queue, self->best + 1, &entry);) {
        if (self->points.items[entry.node].directions_left && entry.cost <= self->best) {
            if (wf_query_has_failed(query)) {
                break;
            }
            if (self->shift > 0 && wf_is_thrashing(++expanded, (int64_t)self->points.count)) {
                return WF_ABORTED;
            }
            self->effort += 2;
            WF_TRY(expand(self, entry.node, entry.cost));
        }
    }
    if (wf_query_has_failed(query)) {
        return WF_NO_MEMORY;
    }
    uint32_t start = *slot_of(self, self->start);
    return start && self->points.items[start].cost == self->best ? WF_OK : WF_NO_ANSWER;
}

/* Whether the steps of `a` rank before those of `b`. Both leave the same point, and on an octile
 * graph diagonals rank first, each kind by its direction. */
static bool precedes(const jump *a, const jump *b) {
    if (a->diagonals && b->diagonals && a->diagonal != b->diagonal) {
        return a->diagonal < b->diagonal;
    }
    return a->diagonals != b->diagonals ? a->diagonals > b->diagonals : a->last < b->last;
}

/* Gives each point on a cheapest route its first jump along one. The route's cells are scratch. */
static wf_status choose(jumper *self, uint32_t start) {
    wf_allocator *allocator = self->query->workspace->allocator;
    wf_indices *pending = &self->query->route.cells;
    point *points = self->points.items;
    const jump *jumps = self->jumps.items;
    pending->count = 0;
    WF_TRY(WF_PUSH(allocator, pending, start));
    while (pending->count > 0) {
        uint32_t to = pending->items[--pending->count];
        for (uint32_t by = points[to].arrivals; by; by = jumps[by].next) {
            point *from = &points[jumps[by].from];
            if (!from->chosen) {
                WF_TRY(WF_PUSH(allocator, pending, jumps[by].from));
            }
            if (!from->chosen || precedes(&jumps[by], &jumps[from->chosen])) {
                from->chosen = by;
            }
        }
    }
    return WF_OK;
}

/* Writes the `count` cells before `end`, which lead to the one there against a direction. */
static wf_index *write_steps(const wf_frame *frame, wf_index *end, int direction, uint32_t count) {
    wf_index stride = wf_spot_index(frame, advance((wf_spot){0, 0}, direction, 1));
    wf_index index = *end;
    for (uint32_t i = 0; i < count; i++) {
        index += stride;
        *--end = index;
    }
    return end;
}

/* The jump by which the route goes on from a cell that is a point, or NULL at the start. */
static const jump *chosen_at(const jumper *self, wf_index index) {
    uint32_t chosen = self->points.items[*slot_of(self, index)].chosen;
    return chosen ? &self->jumps.items[chosen] : NULL;
}

static wf_status write_route(const jumper *self) {
    wf_route *out = &self->query->route;
    size_t count = 1;
    for (const jump *by = chosen_at(self, self->goal); by; by = chosen_at(self, by->end)) {
        count += by->diagonals + by->straights;
    }
    wf_route_clear(out);
    WF_TRY(WF_RESERVE(self->query->workspace->allocator, &out->cells, count));
    out->cells.count = count;
    wf_index *end = out->cells.items + count - 1;
    *end = self->goal;
    for (const jump *by = chosen_at(self, self->goal); by; by = chosen_at(self, by->end)) {
        end = write_steps(self->frame, end, by->diagonal, by->diagonals);
        end = write_steps(self->frame, end, by->last, by->straights);
        *end = by->end; /* it may be across a seam */
    }
    out->straight = self->straight;
    out->diagonal = self->diagonal;
    out->cost = wf_reported(self->best, wf_rounding_of(&self->query->around));
    return WF_OK;
}

/* Makes `cells` the only barred ones, but for the start. */
static wf_status bar(jumper *self, const wf_index *cells, size_t count) {
    WF_TRY(wf_query_start_numbers(self->query, self->frame));
    for (size_t i = 0; i < count; i++) {
        if (cells[i] != self->start) {
            wf_pages_add(&self->query->numbers, false, cells[i]);
        }
    }
    return wf_query_has_failed(self->query) ? WF_NO_MEMORY : WF_OK;
}

/* Finds the route as if these were the only barred cells. */
static wf_status find(jumper *self, const wf_index *cells, size_t count) {
    const wf_mover *mover = self->query->mover;
    wf_status status = WF_ABORTED;
    for (self->shift = wf_highest_bit((uint64_t)self->straight) - 3; status == WF_ABORTED;
         self->shift = 0) {
        WF_TRY(bar(self, cells, count));
        status = wf_jump_grid_flag(self->grid, mover, wf_index_spot(self->frame, self->start), 0);
        for (size_t i = 0; i < count && status == WF_OK; i++) {
            status = wf_jump_grid_flag(self->grid, mover, wf_index_spot(self->frame, cells[i]), 1);
        }
        status = status == WF_OK ? settle(self) : status;
        wf_jump_grid_unflag(self->grid);
    }
    WF_TRY(status);
    WF_TRY(choose(self, *slot_of(self, self->start)));
    return write_route(self);
}

/* Most barred cells are nowhere near the route, and each makes eight points. So the search first
 * ignores them, and then heeds those that its route runs into. A route that is the first of the
 * cheapest with fewer cells barred, and avoids the rest, is still that. WF_TOO_LARGE if the route
 * keeps running into more. */
static wf_status find_lazily(jumper *self, const wf_indices *barred) {
    const wf_indices *route = &self->query->route.cells;
    wf_index heeded[8];
    size_t count = 0;
    for (int round = 0; round < 3; round++) {
        WF_TRY(find(self, heeded, count));
        WF_TRY(bar(self, barred->items, barred->count));
        size_t before = count;
        for (size_t i = 0; i < route->count; i++) {
            if (wf_pages_has(&self->query->numbers, route->items[i])) {
                if (count == WF_COUNT(heeded)) {
                    return WF_TOO_LARGE;
                }
                heeded[count++] = route->items[i];
            }
        }
        if (count == before) {
            return WF_OK;
        }
    }
    return WF_TOO_LARGE;
}

wf_status wf_jump(wf_query *query, wf_jump_grid *grid, const wf_landmarks *landmarks,
                  const wf_request *request, int64_t *effort) {
    const wf_indices *barred = &query->around.barred;
    jumper *self = wf_workspace_part(query->workspace, &jumper_part);
    if (!self) {
        return WF_NO_MEMORY;
    }
    self->query = query;
    self->frame = &query->mover->map->frame;
    self->grid = grid;
    self->start = request->from;
    self->most = WF_MIN(wf_most_within(request->limit, wf_rounding_of(&query->around)),
                        WF_COST_INFINITE - 1);
    self->goal = query->goals.items[0];
    self->straight = query->mover->by_terrain.least[0];
    self->diagonal = query->mover->by_terrain.least[1];
    self->effort = 0;
    wf_estimate_start(&self->estimate, &query->around, landmarks, WF_ARRIVING, WF_COST_INFINITE);
    wf_estimate_aim(&self->estimate, self->start);
    wf_status status = barred->count > 0 ? find_lazily(self, barred) : WF_TOO_LARGE;
    status = status == WF_TOO_LARGE ? find(self, barred->items, barred->count) : status;
    *effort += self->effort;
    if (self->points.capacity * (sizeof(point) + sizeof(jump) + 16 * sizeof(uint32_t)) >
        65536 + (size_t)2 * query->numbers.cells) {
        wf_workspace_drop(query->workspace, &jumper_part);
    }
    return status;
}
