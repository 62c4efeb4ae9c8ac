/* The search runs from the goal to the start, because seen from the goal the wanted route takes
 * its diagonals first, as jumps do. A *jump* is some diagonal steps and then some straight ones,
 * and ends on a *node*. Every jump that ties for a node's cost is kept, so all cheapest routes of
 * that kind are known at the end, and the first in order is picked from them. */
#include "core/route/jump.h"

enum {
    BARRED = -1,
    STRETCH = 4 /* a diagonal run asks this often whether it is heading astray */
};

typedef struct node {
    wf_cost cost, ahead;
    wf_spot spot;
    uint32_t arrivals; /* a chain of the jumps that give `cost` */
    uint32_t chosen;   /* the first jump on from here of a cheapest route */
    uint8_t ways, ways_left;
} node;

typedef struct jump {
    uint32_t from, to, next;
    uint32_t diagonals, straights;
    uint8_t diagonal_way, straight_way;
} jump;

/* Node 0 is the goal. Jump 0 stands for none. */
typedef struct graph {
    WF_VECTOR(node) nodes;
    WF_VECTOR(jump) jumps;
} graph;

static void release(void *part) {
    graph *self = part;
    wf_free(self->nodes.items);
    wf_free(self->jumps.items);
}

const wf_part wf_jump_part = {sizeof(graph), release};

typedef struct jumper {
    wf_attempt *search;
    const wf_ground *ground;
    const wf_board *board;
    graph *graph;
    wf_labels *labels; /* by cell: its node, or BARRED */
    wf_spot start;
    wf_gauge gauge;
    wf_cost best;
} jumper;

static wf_spot advance(wf_spot spot, int way, uint32_t steps) {
    wf_cell vector = wf_direction_vector(WF_SQUARE, way);
    return (wf_spot){spot.x + vector.x * (int32_t)steps, spot.y + vector.y * (int32_t)steps};
}

static inline wf_cost estimate(const jumper *self, wf_spot spot, wf_index index) {
    int32_t x = abs(spot.x - self->start.x);
    int32_t y = abs(spot.y - self->start.y);
    wf_cost bound =
        abs(x - y) * self->ground->even_straight + WF_MIN(x, y) * self->ground->even_diagonal;
    wf_cost length = self->gauge.cells ? wf_gauge_length(&self->gauge, index) / 2 : 0;
    return WF_MAX(bound, length);
}

/* Beside a unit the rules of thumb fail, so a flagged cell takes every legal step. */
static unsigned all_ways(const jumper *self, wf_index index) {
    wf_index next[WF_MAX_DIRECTIONS];
    unsigned ways = wf_ground_moves(self->ground, WF_EIGHT_WAYS, index, next);
    for (int way = 0; way < WF_MAX_DIRECTIONS; way++) {
        ways &= ~((unsigned)(wf_label(self->labels, next[way]) == BARRED) << way);
    }
    return ways;
}

static wf_status make_room(jumper *self) {
    wf_allocator *allocator = self->search->workspace->allocator;
    WF_TRY(WF_RESERVE(allocator, &self->graph->nodes, self->graph->nodes.count + 32));
    WF_TRY(WF_RESERVE(allocator, &self->graph->jumps, self->graph->jumps.count + 32));
    WF_TRY(wf_labels_reserve(allocator, self->labels, 32));
    return wf_queue_reserve(allocator, self->search->queue, 32);
}

/* Records a jump that ends on `spot`, if it is no dearer than the others that do. */
WF_INLINE void arrive(jumper *self, jump by, wf_spot spot, wf_cost cost) {
    graph *known = self->graph;
    wf_index index = wf_spot_index(&self->ground->map->frame, spot);
    wf_cost label = wf_label(self->labels, index);
    if (label == WF_UNLABELED) {
        label = (wf_cost)known->nodes.count++;
        wf_set_label(self->labels, index, label);
        known->nodes.items[label] =
            (node){.cost = WF_COST_INFINITE, .ahead = estimate(self, spot, index), .spot = spot};
    }
    node *end = &known->nodes.items[label];
    if (cost > end->cost) {
        return;
    }
    if (cost < end->cost) {
        end->cost = cost;
        end->arrivals = 0;
        end->ways = end->ways_left = 0;
    }
    by.to = (uint32_t)label;
    by.next = end->arrivals;
    end->arrivals = (uint32_t)known->jumps.count++;
    known->jumps.items[end->arrivals] = by;
    if (index == self->search->trip->from) {
        self->best = cost;
        return;
    }
    unsigned open = self->board->around[index];
    int way = by.straights ? by.straight_way : by.diagonal_way;
    unsigned ways = (open ? self->ground->onward[way][open] : all_ways(self, index)) & ~end->ways;
    if (ways && !end->ways_left) {
        wf_queue_push(self->search->queue, cost + end->ahead, by.to, cost);
    }
    end->ways |= (uint8_t)ways;
    end->ways_left |= (uint8_t)ways;
}

/* Ends the jump `by`, which has come as far as `spot`, with a straight run. */
WF_INLINE void run_straight(jumper *self, jump by, wf_spot spot, wf_cost cost, int way) {
    const wf_rail *rail = &self->board->rails[way / 2];
    by.straights = wf_rail_run(rail, wf_rail_bit(rail, spot));
    if (by.straights) {
        by.straight_way = (uint8_t)way;
        arrive(self, by, advance(spot, way, by.straights),
               cost + by.straights * self->ground->even_straight);
    }
}

/* Runs straight to both sides from each cell of a diagonal. It stops on a node where routes turn,
 * and also where it has strayed past `bound`, to go on only if the search comes to need it. */
WF_INLINE wf_status run_diagonal(jumper *self, uint32_t from, int way, wf_cost bound) {
    const wf_board *board = self->board;
    const int left = way - 1;
    const int right = (way + 1) % 8;
    const unsigned usual = 1U << left | 1U << way | 1U << right;
    wf_spot spot = self->graph->nodes.items[from].spot;
    wf_cost cost = self->graph->nodes.items[from].cost;
    wf_index index = wf_spot_index(&self->ground->map->frame, spot);
    jump by = {.from = from, .diagonal_way = (uint8_t)way};
    for (unsigned ways = usual; ways >> way & 1;) {
        spot = advance(spot, way, 1);
        index += (wf_index)self->ground->strides[0][way];
        cost += self->ground->even_diagonal;
        unsigned open = board->around[index];
        ways = self->ground->onward[way][open];
        bool strayed = false;
        if (++by.diagonals % STRETCH == 0) {
            WF_TRY(make_room(self));
            self->search->effort += STRETCH / 4;
            strayed = cost + estimate(self, spot, index) > bound;
        }
        if (!open || (ways & ~usual) || strayed) {
            arrive(self, by, spot, cost);
            break;
        }
        if (ways >> left & 1) {
            run_straight(self, by, spot, cost, left);
        }
        if (ways >> right & 1) {
            run_straight(self, by, spot, cost, right);
        }
    }
    return WF_OK;
}

static wf_status expand(jumper *self, uint32_t from, wf_cost key) {
    node here = self->graph->nodes.items[from];
    self->graph->nodes.items[from].ways_left = 0;
    WF_TRY(make_room(self));
    for (unsigned ways = here.ways_left & WF_FOUR_WAYS; ways; ways &= ways - 1) {
        run_straight(self, (jump){.from = from}, here.spot, here.cost, wf_lowest_bit(ways));
    }
    for (unsigned ways = here.ways_left & ~(unsigned)WF_FOUR_WAYS; ways; ways &= ways - 1) {
        WF_TRY(make_room(self));
        WF_TRY(run_diagonal(self, from, wf_lowest_bit(ways), key + self->ground->even_straight));
    }
    return WF_OK;
}

static wf_status settle(jumper *self) {
    wf_attempt *search = self->search;
    wf_index to = search->trip->to;
    wf_spot spot = wf_index_spot(&self->ground->map->frame, to);
    node goal = {.ahead = estimate(self, spot, to), .spot = spot};
    goal.ways = goal.ways_left = (uint8_t)all_ways(self, to);
    wf_queue_start(search->queue, goal.ahead, search->shift);
    self->graph->nodes.count = self->graph->jumps.count = 1;
    WF_TRY(make_room(self));
    self->graph->nodes.items[0] = goal;
    wf_set_label(self->labels, to, 0);
    wf_queue_push(search->queue, goal.ahead, 0, 0);
    int64_t expanded = 0;
    for (wf_queued entry; wf_queue_pop(search->queue, self->best, &entry);) {
        if (entry.key <= self->best && self->graph->nodes.items[entry.item].cost == entry.cost) {
            if (wf_attempt_is_thrashing(search, ++expanded, (int64_t)self->graph->nodes.count)) {
                return WF_ABORTED;
            }
            search->effort += 2;
            WF_TRY(expand(self, entry.item, entry.key));
        }
    }
    return self->best < WF_COST_INFINITE ? WF_OK : WF_NO_ANSWER;
}

/* Whether the steps of `a` come before those of `b` in wf_back_order. Both leave the same node. */
static bool precedes(const jump *a, const jump *b) {
    if (a->diagonals && b->diagonals && a->diagonal_way != b->diagonal_way) {
        return a->diagonal_way < b->diagonal_way;
    }
    return a->diagonals != b->diagonals ? a->diagonals > b->diagonals
                                        : a->straight_way < b->straight_way;
}

/* Gives each node on a cheapest route its first jump along one. The route's cells are scratch. */
static wf_status choose(jumper *self, uint32_t start) {
    wf_allocator *allocator = self->search->workspace->allocator;
    wf_indices *pending = &self->search->out->cells;
    node *nodes = self->graph->nodes.items;
    const jump *jumps = self->graph->jumps.items;
    pending->count = 0;
    WF_TRY(WF_PUSH(allocator, pending, start));
    while (pending->count > 0) {
        uint32_t to = pending->items[--pending->count];
        for (uint32_t by = nodes[to].arrivals; by; by = jumps[by].next) {
            node *from = &nodes[jumps[by].from];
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

/* Writes the `count` cells before `end`, which lead to the one there against direction `way`. */
static wf_index *write_steps(const wf_ground *ground, wf_index *end, int way, uint32_t count) {
    wf_index shift = (wf_index)ground->strides[0][way];
    wf_index index = *end;
    for (uint32_t i = 0; i < count; i++) {
        index += shift;
        *--end = index;
    }
    return end;
}

static wf_status write_route(const jumper *self) {
    const node *nodes = self->graph->nodes.items;
    const jump *jumps = self->graph->jumps.items;
    wf_route *out = self->search->out;
    size_t count = 1;
    for (uint32_t by = nodes[0].chosen; by; by = nodes[jumps[by].to].chosen) {
        count += jumps[by].diagonals + jumps[by].straights;
    }
    WF_TRY(WF_RESERVE(self->search->workspace->allocator, &out->cells, count));
    out->cells.count = count;
    wf_index *end = out->cells.items + count - 1;
    *end = self->search->trip->to;
    for (uint32_t by = nodes[0].chosen; by; by = nodes[jumps[by].to].chosen) {
        end = write_steps(self->ground, end, jumps[by].diagonal_way, jumps[by].diagonals);
        end = write_steps(self->ground, end, jumps[by].straight_way, jumps[by].straights);
    }
    out->straight = self->ground->even_straight;
    out->diagonal = self->ground->even_diagonal;
    out->cost = self->best;
    return WF_OK;
}

/* Makes `cells` the only barred ones, but for the start. */
static wf_status bar(jumper *self, const wf_index *cells, size_t count) {
    wf_allocator *allocator = self->search->workspace->allocator;
    WF_TRY(wf_labels_start(allocator, self->labels, wf_frame_size(&self->ground->map->frame)));
    WF_TRY(wf_labels_reserve(allocator, self->labels, count));
    for (size_t i = 0; i < count; i++) {
        if (cells[i] != self->search->trip->from) {
            wf_set_label(self->labels, cells[i], BARRED);
        }
    }
    return WF_OK;
}

/* Finds the route as if these were the only blocked cells. */
static wf_status find(jumper *self, wf_board *board, const wf_index *cells, size_t count) {
    wf_allocator *allocator = self->search->workspace->allocator;
    const wf_frame *frame = &self->ground->map->frame;
    WF_TRY(bar(self, cells, count));
    wf_status status = wf_board_flag(allocator, board, frame, self->start, 0);
    for (size_t i = 0; i < count && status == WF_OK; i++) {
        status = wf_board_flag(allocator, board, frame, wf_index_spot(frame, cells[i]), 1);
    }
    self->best = WF_COST_INFINITE;
    status = status == WF_OK ? settle(self) : status;
    wf_board_unflag(board);
    WF_TRY(status);
    WF_TRY(choose(self, (uint32_t)wf_label(self->labels, self->search->trip->from)));
    return write_route(self);
}

/* Most blocked cells are nowhere near the route, and each makes eight nodes. So the search first
 * ignores them, and then heeds those that its route runs into. A route that is the first of the
 * cheapest with fewer cells blocked, and avoids the rest, is still that. WF_TOO_LARGE if the route
 * keeps running into more. */
static wf_status find_hopefully(jumper *self, wf_board *board) {
    const wf_trip *trip = self->search->trip;
    const wf_indices *route = &self->search->out->cells;
    wf_index heeded[8];
    size_t count = 0;
    for (int round = 0; round < 3; round++) {
        WF_TRY(find(self, board, heeded, count));
        WF_TRY(bar(self, trip->blocked, trip->blocked_count));
        size_t before = count;
        for (size_t i = 0; i < route->count; i++) {
            if (wf_label(self->labels, route->items[i]) == BARRED) {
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

wf_status wf_attempt_jumps(wf_attempt *search, wf_board *board) {
    const wf_trip *trip = search->trip;
    jumper self = {
        .search = search,
        .ground = search->ground,
        .board = board,
        .graph = wf_workspace_part(search->workspace, &wf_jump_part),
        .labels = &search->tally->pages,
        .start = wf_index_spot(&search->ground->map->frame, trip->from),
        .gauge = wf_landmarks_gauge(search->landmarks, trip->from),
    };
    if (!self.graph) {
        return WF_NO_MEMORY;
    }
    wf_status status = trip->blocked_count > 0 ? find_hopefully(&self, board) : WF_TOO_LARGE;
    return status == WF_TOO_LARGE ? find(&self, board, trip->blocked, trip->blocked_count) : status;
}
