#include "core/search/small_reach.h"

#include <stdlib.h>
#include <string.h>

enum {
    SIDE = WF_WINDOW_SIDE,
    CENTER = SIDE / 2,
    AREA = SIDE * SIDE,
    START = CENTER * SIDE + CENTER,
    LAST_BUCKET = 255, /* takes the cells from which the move cannot go on */
    RULED_SHARE = 256, /* of cells, one may be ruled: about as many as a small reach has */
    ODD = 8,           /* see `visit` */
    ONWARD = 3         /* steps from a cell; the cell before has touched its other neighbors */
};

/* A place in the window, plus AREA times a heading. A *heading* is the rank of the step that came
 * to the place, plus ODD if the place is on an odd staggered line. */
typedef uint16_t visit;

typedef struct search {
    wf_dijkstra *dijkstra;
    int radius; /* the most steps of the move */
    int shift;  /* from a cost to its bucket, which holds no other cost */
    uint8_t untouched[AREA];
    visit touched[AREA];           /* from the bucket in hand */
    visit firsts[LAST_BUCKET + 1]; /* each bucket is a linked list that ends in 0 */
    visit nexts[AREA];             /* by place */
    visit onward[2 * ODD];         /* from a heading on, what its onward steps add to a place */
} search;

/* Whether a rule changes the arcs of a cell. */
WF_INLINE bool is_ruled(const wf_mover *mover, wf_index index) {
    return !mover->graph->plain && (wf_node_at(mover, false, index)->flags & WF_RULED);
}

/* Rules that match few cells, such as stairs, mostly match none within a small reach. */
static bool terrain_may_decide(const wf_dijkstra *dijkstra, wf_index from) {
    const wf_around *around = &dijkstra->query->around;
    const wf_mover *mover = around->mover;
    const wf_graph *graph = mover->graph;
    return mover->degree < 8 && graph->least_step > WF_FREE && around->solid.count == 0 &&
           (graph->plain || graph->ruled <= graph->judged / RULED_SHARE) &&
           wf_mover_passes(mover, from) && !is_ruled(mover, from);
}

/* Sets `radius` and `shift`. False if the move could leave the window or the buckets, or cross a
 * seam. */
static bool measure(search *self) {
    const wf_dijkstra *dijkstra = self->dijkstra;
    const wf_frame *frame = &dijkstra->query->mover->map->frame;
    wf_cost radius = dijkstra->most / dijkstra->least_step + (dijkstra->credit > 0);
    wf_spot spot = {dijkstra->corner.x + CENTER, dijkstra->corner.y + CENTER};
    self->radius = (int)WF_MIN(radius, CENTER);
    self->shift = wf_highest_bit((uint64_t)dijkstra->query->mover->price_unit);
    return radius < CENTER && dijkstra->most >> self->shift < LAST_BUCKET &&
           !(frame->wrap_x && WF_MIN(spot.x, frame->width - 1 - spot.x) < radius) &&
           !(frame->wrap_y && WF_MIN(spot.y, frame->height - 1 - spot.y) < radius);
}

/* Ranks go round the cell, so the onward steps are those of the rank before, the same and the next.
 */
static void find_onward(search *self) {
    const wf_mover *mover = self->dijkstra->query->mover;
    const wf_frame *frame = &mover->map->frame;
    const int8_t(*across)[WF_MAX_DIRECTIONS] =
        wf_shifts_columns(frame->offset) ? frame->step_x : frame->step_y;
    for (int parity = 0; parity < 2; parity++) {
        for (int n = 0; n < mover->degree + 2; n++) {
            int rank = n == 0 ? mover->degree - 1 : n > mover->degree ? 0 : n - 1;
            int heading = rank + ((parity + across[parity][mover->directions[rank]]) & 1) * ODD;
            self->onward[parity * ODD + n] =
                (visit)(heading * AREA + self->dijkstra->window_strides[parity][rank]);
        }
    }
}

/* The tiles just off the frame count as touched, so that no step leaves it. */
static void clear(search *self) {
    const wf_frame *frame = &self->dijkstra->query->mover->map->frame;
    const wf_spot corner = self->dijkstra->corner;
    const wf_spot outside[] = {{-1 - corner.x, -1 - corner.y},
                               {frame->width - corner.x, frame->height - corner.y}};
    size_t first = (size_t)(CENTER - self->radius) * SIDE;
    size_t count = (size_t)(2 * self->radius + 1) * SIDE;
    memset(self->firsts, 0, sizeof self->firsts);
    memset(&self->untouched[first], 1, count);
    self->untouched[START] = 0;
    for (size_t n = 0; n < WF_COUNT(outside); n++) {
        if (abs(outside[n].y - CENTER) <= self->radius) {
            memset(&self->untouched[(size_t)outside[n].y * SIDE], 0, SIDE);
        }
        if (abs(outside[n].x - CENTER) <= self->radius) {
            for (size_t row = first; row < first + count; row += SIDE) {
                self->untouched[row + (size_t)outside[n].x] = 0;
            }
        }
    }
}

/* Adds the untouched onward neighbors of a visit to the first `count` touched, and gives the new
 * count. Which those are cannot be predicted, so it has no branch. */
WF_INLINE size_t touch(search *self, unsigned from, size_t count) {
    const visit *onward = &self->onward[from / AREA];
    WF_UNROLL
    for (int n = 0; n < ONWARD; n++) {
        unsigned to = from % AREA + onward[n];
        self->touched[count] = (visit)to;
        count += self->untouched[to % AREA];
        self->untouched[to % AREA] = 0;
    }
    return count;
}

/* Adds a cell's extra to its price. False if the sum might share a bucket with another, or be
 * refused. */
static bool raise_price(const wf_around *around, wf_index index, wf_cost *price) {
    wf_cost amount = wf_usual_extra(around, index);
    *price += amount;
    return amount >= 0 && amount % around->mover->price_unit == 0;
}

/* Labels and queues each touched cell that the turn affords once `spent` is spent. False on meeting
 * one where it matters which step enters it. */
WF_INLINE bool enter(search *self, bool checks_cells, size_t count, wf_cost spent) {
    wf_dijkstra *dijkstra = self->dijkstra;
    const wf_around *around = &dijkstra->query->around;
    const wf_terrain_price *prices = around->mover->terrains.items;
    const wf_terrain *terrain = around->mover->map->terrain;
    const uint64_t allowance = (uint64_t)wf_turn_allowance(&dijkstra->turn, spent);
    wf_cost *labels = dijkstra->window.items;
    uint64_t *members = dijkstra->window.members;
    for (size_t i = 0; i < count; i++) {
        unsigned to = self->touched[i];
        unsigned place = to % AREA;
        wf_index index = wf_node_in_window(dijkstra, place);
        unsigned marks = checks_cells ? wf_marks_at(around, index) : 0;
        wf_cost price = prices[terrain[index]].costs[0]; /* 0 if it is impassable */
        if (checks_cells && WF_SELDOM(price > 0 && ((marks & dijkstra->slow_marks & WF_IN_ZONE) ||
                                                    is_ruled(around->mover, index) ||
                                                    (wf_may_add_extra(around, index) &&
                                                     !raise_price(around, index, &price))))) {
            return false;
        }
        if ((uint64_t)price - 1 < allowance && !(marks & WF_BARRED)) {
            wf_cost bucket = WF_MIN((spent + price) >> self->shift, LAST_BUCKET);
            visit *first = &self->firsts[marks & dijkstra->ending_marks ? LAST_BUCKET : bucket];
            labels[place] = (spent + price) << WF_RANK_BITS | WF_NO_RANK;
            members[place / SIDE] |= wf_page_bit(place);
            self->nexts[place] = *first;
            *first = (visit)to;
        }
    }
    dijkstra->expanded += (int64_t)count;
    return true;
}

/* Touches the neighbors of a bucket's cells, and gives their count. */
WF_INLINE size_t touch_bucket(search *self, wf_cost bucket) {
    size_t count = 0;
    for (unsigned from = self->firsts[bucket]; from; from = self->nexts[from % AREA]) {
        count = touch(self, from, count);
    }
    /* The start is alone in bucket 0. With the opposite heading too, it goes every way. */
    unsigned opposite = (unsigned)self->dijkstra->query->mover->degree / 2 * AREA;
    return bucket == 0 ? touch(self, self->firsts[0] + opposite, count) : count;
}

static bool spread(search *self) {
    const wf_dijkstra *dijkstra = self->dijkstra;
    const wf_around *around = &dijkstra->query->around;
    const wf_cost *labels = dijkstra->window.items;
    int parity = wf_frame_parity(&dijkstra->query->mover->map->frame, dijkstra->corner);
    bool is_bare =
        around->mover->graph->plain && around->marks.used.count == 0 && !around->has_extra;
    self->firsts[0] = (visit)(START + parity * ODD * AREA);
    self->nexts[START] = 0;
    for (wf_cost bucket = 0, last = dijkstra->most >> self->shift; bucket <= last; bucket++) {
        if (!self->firsts[bucket]) {
            continue;
        }
        wf_cost spent = labels[self->firsts[bucket] % AREA] >> WF_RANK_BITS;
        if (wf_turn_allowance(&dijkstra->turn, spent) < dijkstra->least_step) {
            break;
        }
        size_t count = touch_bucket(self, bucket);
        if (is_bare ? !enter(self, false, count, spent) : !enter(self, true, count, spent)) {
            return false;
        }
    }
    return true;
}

bool wf_spread_small_reach(wf_dijkstra *dijkstra, wf_index from) {
    search self;
    self.dijkstra = dijkstra;
    wf_pages *window = &dijkstra->window; /* which is not flat if memory ran out */
    if (!window->flat || !terrain_may_decide(dijkstra, from) || !measure(&self)) {
        return false;
    }
    wf_set_cost(window, true, START, WF_NO_RANK);
    find_onward(&self);
    clear(&self);
    bool is_done = spread(&self);
    wf_pages_list_used(window, (uint32_t)(CENTER - self.radius), (uint32_t)(CENTER + self.radius));
    if (!is_done) {
        wf_pages_clear(window);
    }
    return is_done;
}
