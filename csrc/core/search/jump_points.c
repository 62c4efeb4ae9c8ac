/* The search runs from the goal to the start, because seen from the goal the wanted route takes
 * its diagonals first, as jumps do. A *jump* is some diagonal steps and then some straight ones,
 * and ends on a *point*. Every jump that ties for a point's cost is kept, so all cheapest routes of
 * that kind are known at the end, and the first in the order of ties is picked from them. */
#include "core/search/jump_points.h"

#include <string.h>

#include "core/search/estimate.h"
#include "core/search/turns.h"

enum {
    STRAIGHT = 0x55, /* a mask of directions */
    STRETCH = 4,     /* a diagonal run asks this often whether it is heading astray */
    FIRST_SLOTS = 512,
    ROOM = 32 /* for the points and jumps of one stretch */
};

typedef struct point {
    wf_cost cost, ahead;
    wf_spot spot;
    uint32_t arrivals; /* a chain of the jumps that give `cost` */
    uint32_t chosen;   /* the first jump on from here of a cheapest route */
    uint8_t directions, directions_left;
} point;

typedef struct jump {
    uint32_t from, to, next;
    uint32_t diagonals, straights;
    uint8_t diagonal, straight; /* their directions */
} jump;

typedef struct slot {
    wf_index cell; /* plus 1, or 0 if it is free */
    uint32_t point;
} slot;

/* Point 0 is the goal, and jump 0 stands for none. The barred cells are the members of the query's
 * `numbers`. */
typedef struct jumper {
    WF_VECTOR(point) points;
    WF_VECTOR(jump) jumps;
    WF_VECTOR(slot) slots; /* points lie far apart, so a hash table finds them quicker than pages */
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

static inline wf_cost estimate(const jumper *self, wf_spot spot, wf_index index) {
    const wf_estimate *of = &self->estimate;
    wf_cost by_line = wf_line_bound(of, 8, (wf_point){spot.x, spot.y}, of->targets->center, 0);
    wf_cost by_landmarks = of->distances ? wf_landmark_bound(of, of->targets, index) : 0;
    return WF_MAX(by_line, by_landmarks);
}

/* The slot of a cell's point, or the free one where it belongs, by linear probing. */
static inline slot *slot_of(const jumper *self, wf_index index) {
    size_t at = (size_t)((uint64_t)(index * UINT32_C(0x9E3779B1)) * self->slots.count >> 32);
    while (self->slots.items[at].cell && self->slots.items[at].cell != index + 1) {
        at = (at + 1) & (self->slots.count - 1);
    }
    return &self->slots.items[at];
}

static wf_status rehash(jumper *self, size_t count) {
    WF_TRY(WF_RESERVE(self->query->workspace->allocator, &self->slots, count));
    memset(self->slots.items, 0, count * sizeof(slot));
    self->slots.count = count;
    for (uint32_t number = 0; number < self->points.count; number++) {
        wf_index index = wf_spot_index(self->frame, self->points.items[number].spot);
        *slot_of(self, index) = (slot){index + 1, number};
    }
    return WF_OK;
}

/* A flagged cell takes every legal step. */
static unsigned all_directions(const jumper *self, wf_spot spot) {
    const wf_mover *mover = self->query->mover;
    unsigned open = wf_open_neighbors(mover, spot);
    open &= wf_uncut_steps(mover->rules.corners, open);
    for (unsigned rest = open; rest; rest &= rest - 1) {
        int direction = wf_lowest_bit(rest);
        wf_index next = wf_frame_step(self->frame, spot, direction);
        open &= ~((unsigned)wf_pages_has(&self->query->numbers, next) << direction);
    }
    return open;
}

static inline wf_status make_room(jumper *self) {
    wf_allocator *allocator = self->query->workspace->allocator;
    WF_TRY(3 * self->points.count > self->slots.count ? rehash(self, 4 * self->slots.count)
                                                      : WF_OK);
    WF_TRY(WF_RESERVE(allocator, &self->points, self->points.count + ROOM));
    return WF_RESERVE(allocator, &self->jumps, self->jumps.count + ROOM);
}

WF_INLINE void enqueue(jumper *self, uint32_t number) {
    const point *it = &self->points.items[number];
    wf_queue_push(&self->query->queue, it->cost + it->ahead, (wf_entry){it->cost, number, 0});
}

/* Records a jump that ends on `spot`, if it is no dearer than the others that do. */
WF_INLINE void arrive(jumper *self, jump by, wf_spot spot, wf_cost cost) {
    wf_index index = wf_spot_index(self->frame, spot);
    slot *found = slot_of(self, index);
    if (!found->cell) {
        *found = (slot){index + 1, (uint32_t)self->points.count++};
        self->points.items[found->point] =
            (point){.cost = WF_COST_INFINITE, .ahead = estimate(self, spot, index), .spot = spot};
    }
    point *end = &self->points.items[found->point];
    if (cost > end->cost) {
        return;
    }
    if (cost < end->cost) {
        end->cost = cost;
        end->arrivals = 0;
        end->directions = end->directions_left = 0;
    }
    by.to = found->point;
    by.next = end->arrivals;
    end->arrivals = (uint32_t)self->jumps.count++;
    self->jumps.items[end->arrivals] = by;
    if (index == self->start) {
        self->best = WF_MIN(self->best, cost);
        return;
    }
    unsigned open = self->grid->around[index];
    unsigned onward = open ? self->grid->onward[by.straights ? by.straight : by.diagonal][open]
                           : all_directions(self, spot);
    onward &= ~(unsigned)end->directions;
    if (onward && !end->directions_left) {
        enqueue(self, by.to);
    }
    end->directions |= (uint8_t)onward;
    end->directions_left |= (uint8_t)onward;
}

/* Ends the jump `by`, which has come as far as `spot`, with a straight run. */
WF_INLINE void run_straight(jumper *self, jump by, wf_spot spot, wf_cost cost, int direction) {
    const wf_scan_lines *lines = &self->grid->lines[direction / 2];
    by.straights = wf_line_run(lines, wf_line_bit(lines, spot));
    if (by.straights) {
        by.straight = (uint8_t)direction;
        arrive(self, by, advance(spot, direction, by.straights),
               cost + by.straights * self->straight);
    }
}

/* Runs straight to both sides from each cell of a diagonal. It stops on a point where routes turn,
 * and also where it has strayed past `bound`, to go on only if the search comes to need it. */
WF_INLINE wf_status run_diagonal(jumper *self, uint32_t from, int direction, wf_cost bound) {
    const wf_jump_grid *grid = self->grid;
    const int left = direction - 1;
    const int right = (direction + 1) % 8;
    const unsigned usual = 1U << left | 1U << direction | 1U << right;
    const wf_index stride = wf_spot_index(self->frame, advance((wf_spot){0, 0}, direction, 1));
    wf_spot spot = self->points.items[from].spot;
    wf_cost cost = self->points.items[from].cost;
    wf_index index = wf_spot_index(self->frame, spot);
    jump by = {.from = from, .diagonal = (uint8_t)direction};
    for (unsigned onward = usual; onward >> direction & 1;) {
        spot = advance(spot, direction, 1);
        index += stride;
        cost += self->diagonal;
        unsigned open = grid->around[index];
        onward = grid->onward[direction][open];
        bool strayed = false;
        if (++by.diagonals % STRETCH == 0) {
            WF_TRY(make_room(self));
            self->effort++;
            strayed = cost + estimate(self, spot, index) > bound;
        }
        if (!open || (onward & ~usual) || strayed) {
            arrive(self, by, spot, cost);
            break;
        }
        if (onward >> left & 1) {
            run_straight(self, by, spot, cost, left);
        }
        if (onward >> right & 1) {
            run_straight(self, by, spot, cost, right);
        }
    }
    return WF_OK;
}

/* A step across a seam is a jump of its own, since the cells at both its ends are flagged. Gives
 * the directions that are left. */
static unsigned cross_seams(jumper *self, uint32_t from, point here) {
    unsigned rest = 0;
    for (unsigned left = here.directions_left; left; left &= left - 1) {
        uint8_t direction = (uint8_t)wf_lowest_bit(left);
        wf_spot beyond = advance(here.spot, direction, 1);
        wf_spot spot = beyond;
        bool diagonal = direction & 1;
        wf_frame_wrap(self->frame, &spot);
        if (spot.x == beyond.x && spot.y == beyond.y) {
            rest |= 1U << direction;
        } else {
            arrive(self, (jump){from, 0, 0, diagonal, !diagonal, direction, direction}, spot,
                   here.cost + (diagonal ? self->diagonal : self->straight));
        }
    }
    return rest;
}

static wf_status expand(jumper *self, uint32_t from) {
    point here = self->points.items[from];
    unsigned directions = here.directions_left;
    self->points.items[from].directions_left = 0;
    WF_TRY(make_room(self));
    if (wf_frame_has_seam(self->frame) &&
        !self->grid->around[wf_spot_index(self->frame, here.spot)]) {
        directions = cross_seams(self, from, here);
    }
    for (unsigned rest = directions & STRAIGHT; rest; rest &= rest - 1) {
        run_straight(self, (jump){.from = from}, here.spot, here.cost, wf_lowest_bit(rest));
    }
    for (unsigned rest = directions & ~(unsigned)STRAIGHT; rest; rest &= rest - 1) {
        WF_TRY(make_room(self));
        WF_TRY(
            run_diagonal(self, from, wf_lowest_bit(rest), here.cost + here.ahead + self->straight));
    }
    return WF_OK;
}

/* WF_ABORTED if it must be run again with a shift of 0. */
static wf_status settle(jumper *self) {
    wf_query *query = self->query;
    wf_spot spot = wf_index_spot(self->frame, self->goal);
    point goal = {.ahead = estimate(self, spot, self->goal), .spot = spot};
    goal.directions = goal.directions_left = (uint8_t)all_directions(self, spot);
    self->points.count = 0;
    self->jumps.count = 1;
    WF_TRY(WF_PUSH(query->workspace->allocator, &self->points, goal));
    WF_TRY(rehash(self, FIRST_SLOTS));
    self->best = self->most;
    wf_queue_start(&query->queue, query->workspace->allocator, goal.ahead, self->shift,
                   WF_COST_INFINITE);
    enqueue(self, 0);
    int64_t expanded = 0;
    for (wf_entry entry; wf_queue_pop(&query->queue, self->best + 1, &entry);) {
        const point *next = &self->points.items[entry.node];
        if (next->cost == entry.cost && next->cost + next->ahead <= self->best) {
            if (wf_query_has_failed(query)) {
                break;
            }
            if (self->shift > 0 && wf_is_thrashing(++expanded, (int64_t)self->points.count)) {
                return WF_ABORTED;
            }
            self->effort += 2;
            WF_TRY(expand(self, entry.node));
        }
    }
    if (wf_query_has_failed(query)) {
        return WF_NO_MEMORY;
    }
    const slot *start = slot_of(self, self->start);
    return start->cell && self->points.items[start->point].cost == self->best ? WF_OK
                                                                              : WF_NO_ANSWER;
}

/* Whether the steps of `a` rank before those of `b`. Both leave the same point, and on an octile
 * graph diagonals rank first, each kind by its direction. */
static bool precedes(const jump *a, const jump *b) {
    if (a->diagonals && b->diagonals && a->diagonal != b->diagonal) {
        return a->diagonal < b->diagonal;
    }
    return a->diagonals != b->diagonals ? a->diagonals > b->diagonals : a->straight < b->straight;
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

static wf_status write_route(const jumper *self) {
    const point *points = self->points.items;
    const jump *jumps = self->jumps.items;
    wf_route *out = &self->query->route;
    size_t count = 1;
    for (uint32_t by = points[0].chosen; by; by = points[jumps[by].to].chosen) {
        count += jumps[by].diagonals + jumps[by].straights;
    }
    wf_route_clear(out);
    WF_TRY(WF_RESERVE(self->query->workspace->allocator, &out->cells, count));
    out->cells.count = count;
    wf_index *end = out->cells.items + count - 1;
    *end = self->goal;
    for (uint32_t by = points[0].chosen; by; by = points[jumps[by].to].chosen) {
        end = write_steps(self->frame, end, jumps[by].diagonal, jumps[by].diagonals);
        end = write_steps(self->frame, end, jumps[by].straight, jumps[by].straights);
        *end = wf_spot_index(self->frame, points[jumps[by].to].spot); /* it may be across a seam */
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
    WF_TRY(choose(self, slot_of(self, self->start)->point));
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
    if (self->points.capacity * (sizeof(point) + sizeof(jump) + 8 * sizeof(slot)) >
        65536 + (size_t)2 * query->numbers.cells) {
        wf_workspace_drop(query->workspace, &jumper_part);
    }
    return status;
}
