#include "core/search/landmarks.h"

#include <string.h>

enum {
    ISLANDS = 0, /* the lane */
    FAR = UINT16_MAX,
    MOST_SEEDS = 4096, /* past this many a broken lane is built anew */
    SWEEP_SPEED = 8,   /* nodes swept in the time that spreading from one takes */
    SAMPLES = 256      /* of lengths, to fit the unit to */
};

wf_landmarks *wf_landmarks_new(const wf_mover *mover) {
    const wf_graph *graph = mover->graph;
    uint32_t count = graph->nodes.cells;
    wf_landmarks *self = wf_alloc_zeroed(graph->allocator, 1, sizeof *self);
    char *block = self ? wf_alloc(graph->allocator, (size_t)count + 1, sizeof(wf_lanes)) : NULL;
    if (!block) {
        wf_free(self);
        return NULL;
    }
    self->allocator = graph->allocator;
    self->block = block;
    self->nodes = (wf_lanes *)(block + (0 - (uintptr_t)block) % sizeof(wf_lanes));
    self->count = count;
    self->wanted = WF_ALL_LANES;
    self->unit = graph->range.least[0] / 4;
    /* A diagonal that is cheaper than a straight step could get a negative length. */
    self->symmetric = graph->plain && (mover->degree < 8 || mover->rules.diagonal >= 1);
    self->changes_read = wf_graph_version(graph);
    return self;
}

void wf_landmarks_free(wf_landmarks *landmarks) {
    if (landmarks) {
        for (int lane = 0; lane < WF_LANES; lane++) {
            wf_free(landmarks->seeds[lane].items);
        }
        wf_queue_trim(&landmarks->queue, 0);
        wf_free(landmarks->candidates.items);
        wf_free(landmarks->block);
        wf_free(landmarks);
    }
}

/* The lanes whose numbers spread from a node along its arcs at one end. */
static unsigned lanes_along(const wf_landmarks *self, wf_link_end end) {
    if (self->symmetric) {
        return end == WF_LEAVING ? WF_ALL_LANES : 0;
    }
    return WF_ISLAND_LANE | (end == WF_LEAVING ? WF_FORWARD_LANES : WF_BACKWARD_LANES);
}

WF_INLINE wf_cost exact_length(const wf_landmarks *self, const wf_arcs *arcs, wf_arc arc) {
    const wf_mover *mover = arcs->mover;
    if (self->symmetric) {
        const wf_cost *here = wf_price_at(mover, arcs->here)->costs;
        const wf_cost *there = wf_price_at(mover, arc.there)->costs;
        bool diagonal = mover->degree == 8 && (mover->directions[arc.rank] & 1);
        wf_cost rise = there[0] - here[0];
        return WF_MIN(2 * there[diagonal] - rise, 2 * here[diagonal] + rise);
    }
    if (arc.ask) {
        wf_step step = wf_arc_step(mover, arcs->here, arcs->end, arc);
        wf_refusal refusal;
        return wf_judge(mover, &step, &refusal) == WF_OK ? 2 * step.cost : 0;
    }
    return 2 * arc.cost;
}

/* In units, rounded down. */
WF_INLINE uint16_t length_of(const wf_landmarks *self, const wf_arcs *arcs, wf_arc arc) {
    wf_cost length = exact_length(self, arcs, arc) / self->unit;
    return (uint16_t)WF_MIN(length, FAR);
}

static void find_valid(wf_landmarks *self) {
    unsigned in_hand = self->phase == WF_IDLE ? 0 : 1U << self->lane;
    self->valid = self->built & ~self->broken & ~in_hand;
    self->version++;
}

/* Lowers these lanes of `to` to what an arc from `from` allows, and gives those that were above. */
static unsigned lower_lanes(wf_lanes *to, const wf_lanes *from, uint16_t length, unsigned lanes) {
    wf_lanes limits;
    uint16_t excess = 0;
    for (int lane = 0; lane < WF_LANES; lane++) {
        uint16_t room = (uint16_t)(FAR - from->lane[lane]);
        limits.lane[lane] = (uint16_t)(from->lane[lane] + WF_MIN(lane ? length : 0, room));
        excess |= to->lane[lane] > limits.lane[lane];
    }
    unsigned above = 0;
    for (int lane = 0; excess && lane < WF_LANES; lane++) {
        if ((lanes >> lane & 1) && to->lane[lane] > limits.lane[lane]) {
            to->lane[lane] = limits.lane[lane];
            above |= 1U << lane;
        }
    }
    return above;
}

/* Lowers a node as far as its neighbors demand, so that an opening need not break every lane. */
static void pull(wf_landmarks *self, const wf_mover *mover, wf_index index, wf_link_end end) {
    unsigned lanes = lanes_along(self, self->symmetric ? end : (wf_link_end)!end);
    lanes &= self->phase == WF_CLEARING ? ~(1U << self->lane) : lanes;
    wf_arcs arcs = wf_arcs_of(mover, index, end);
    for (wf_arc arc; lanes && wf_next_arc(&arcs, &arc);) {
        lower_lanes(&self->nodes[index], &self->nodes[arc.there], length_of(self, &arcs, arc),
                    lanes);
    }
}

/* Makes a node a seed of each lane in which an arc of it leads to too high a number. */
static void check_arcs(wf_landmarks *self, const wf_mover *mover, wf_index index, wf_link_end end) {
    unsigned lanes = lanes_along(self, end);
    unsigned broken = 0;
    wf_arcs arcs = wf_arcs_of(mover, index, end);
    for (wf_arc arc; lanes && wf_next_arc(&arcs, &arc);) {
        wf_lanes there = self->nodes[arc.there];
        broken |= lower_lanes(&there, &self->nodes[index], length_of(self, &arcs, arc), lanes);
    }
    self->broken |= broken;
    for (; broken; broken &= broken - 1) {
        int lane = wf_lowest_bit(broken);
        if (self->seeds[lane].count >= MOST_SEEDS) {
            self->wanted |= 1U << lane;
        } else {
            (void)WF_PUSH(self->allocator, &self->seeds[lane], index);
        }
    }
}

bool wf_landmarks_catch_up(wf_landmarks *landmarks, const wf_mover *mover) {
    wf_landmarks *self = landmarks;
    const wf_graph *graph = mover->graph;
    uint64_t failures = self->allocator->failures;
    if (self->changes_read < graph->changes_forgotten || graph->has_refusals ||
        (self->symmetric && !graph->plain)) {
        return false;
    }
    if (self->changes_read == wf_graph_version(graph)) {
        return true;
    }
    for (int pass = 0; pass < 2 && self->phase != WF_BLANKING; pass++) {
        for (size_t i = self->changes_read - graph->changes_forgotten; i < graph->changes.count;
             i++) {
            wf_change change = graph->changes.items[i];
            for (wf_link_end end = WF_LEAVING;
                 change.cheaper && end <= WF_ARRIVING && wf_stands(mover, change.node); end++) {
                (pass ? check_arcs : pull)(self, mover, change.node, end);
            }
        }
    }
    self->changes_read = wf_graph_version(graph);
    self->dated = WF_ALL_LANES;
    find_valid(self);
    return self->allocator->failures == failures;
}

/* The unit, no smaller than `least`, that loses least in rounding a sample of the lengths. Where
 * none is rounded, estimates on open ground are exact. */
static wf_cost best_unit(const wf_landmarks *self, const wf_mover *mover, wf_cost least) {
    wf_cost lengths[SAMPLES];
    wf_cost shortest = WF_COST_INFINITE;
    size_t count = 0;
    uint32_t gap = (mover->passable / (SAMPLES / 8)) | 1;
    for (wf_index index = 0, stood = 0; index < self->count && count < SAMPLES; index++) {
        if (wf_stands(mover, index) && stood++ % gap == 0) {
            wf_arcs arcs = wf_arcs_of(mover, index, WF_LEAVING);
            for (wf_arc arc; count < SAMPLES && wf_next_arc(&arcs, &arc); count++) {
                lengths[count] = exact_length(self, &arcs, arc);
                shortest = WF_MIN(shortest, WF_MAX(lengths[count], least));
            }
        }
    }
    wf_cost best = least;
    wf_cost best_loss = WF_COST_INFINITE;
    for (wf_cost parts = 1; count > 0 && parts <= 72 && shortest / parts >= least; parts++) {
        wf_cost unit = shortest / parts;
        wf_cost loss = 0;
        for (size_t i = 0; i < count; i++) {
            loss += lengths[i] % unit;
        }
        if (loss <= best_loss) {
            best = unit;
            best_loss = loss;
        }
    }
    return best;
}

/* The first lane is built with a guessed unit, and shows how far distances run. */
static void fit_unit(wf_landmarks *self, const wf_mover *mover) {
    if (self->farthest == FAR && self->unit < WF_MAX_STEP_COST) {
        self->unit *= 8;
    } else {
        self->unit = best_unit(self, mover, self->farthest * self->unit / (FAR * 3 / 4) + 1);
        self->scaled = true;
    }
    self->built &= ~(1U << self->lane);
    self->wanted |= 1U << self->lane;
}

static void enqueue(wf_landmarks *self, wf_index index) {
    uint16_t number = self->nodes[index].lane[self->lane];
    wf_queue_push(&self->queue, number, (wf_entry){number, index, 0});
}

/* The least length of a step in the lane in hand. */
static uint16_t least_length(const wf_landmarks *self, const wf_mover *mover) {
    const wf_cost *least = mover->graph->range.least;
    wf_cost length = self->lane == ISLANDS ? 0 : 2 * WF_MIN(least[0], least[1]) / self->unit;
    return (uint16_t)WF_MIN(length, FAR);
}

/* Buckets no wider than the shortest step keep Dijkstra's algorithm exact. */
static void start_queue(wf_landmarks *self, const wf_mover *mover) {
    int shift = wf_highest_bit(least_length(self, mover) | 1U);
    wf_queue_start(&self->queue, self->allocator, 0, shift,
                   2 * mover->graph->range.most / self->unit);
}

/* Takes up the next job, repairs before building. False if there is none. */
static bool start_job(wf_landmarks *self, const wf_mover *mover) {
    unsigned repairs = self->broken & ~self->wanted;
    if (!repairs && !self->wanted) {
        return false;
    }
    self->lane = wf_lowest_bit(repairs ? repairs : self->wanted);
    self->phase = repairs ? WF_SPREADING : WF_CLEARING;
    self->cursor = repairs ? self->count : 0;
    self->farthest = 0;
    start_queue(self, mover);
    wf_indices *seeds = &self->seeds[self->lane];
    for (size_t i = 0; repairs && i < seeds->count; i++) {
        enqueue(self, seeds->items[i]);
    }
    for (size_t i = 0; !repairs && i < self->candidates.count; i++) {
        self->candidates.items[i].merit = -1;
    }
    seeds->count = 0;
    self->broken &= ~(1U << self->lane);
    find_valid(self);
    return true;
}

/* The end of the stretch of nodes that `effort` sweeps from the cursor on. Pays for it. */
static wf_index sweep_end(const wf_landmarks *self, int64_t *effort) {
    int64_t nodes = WF_MIN(self->count - self->cursor, WF_MIN(*effort, 4096) * SWEEP_SPEED);
    *effort -= nodes / SWEEP_SPEED + 1;
    return self->cursor + (wf_index)nodes;
}

static void blank(wf_landmarks *self, int64_t *effort) {
    wf_index end = sweep_end(self, effort);
    memset(self->nodes + self->cursor, 0xFF, (end - self->cursor) * sizeof(wf_lanes));
    self->cursor = end;
    self->phase = end == self->count ? WF_IDLE : WF_BLANKING;
}

/* A landmark helps routes that lead straight to or from it. So it should be far from the others,
 * and above all on the rim, where the farthest of them is very far. Where steps are one-way it
 * should be reached by the lane before, which runs the other way: a pit leads nowhere. */
static void consider(wf_landmarks *self, wf_index index) {
    const uint16_t *lanes = self->nodes[index].lane;
    if (lanes[ISLANDS] < self->candidates.count) {
        uint16_t nearest = FAR;
        uint16_t farthest = 0;
        for (int lane = ISLANDS + 1; lane < WF_LANES; lane++) {
            nearest = WF_MIN(nearest, lanes[lane]);
            farthest = WF_MAX(farthest, (uint16_t)(lanes[lane] + 1)); /* FAR counts as 0 */
        }
        float rim = (float)farthest + 1;
        bool cut_off = !self->symmetric && self->lane > 1 && lanes[self->lane - 1] == FAR;
        float merit = cut_off ? 0 : (float)nearest * rim * rim * rim * rim;
        wf_candidate *best = &self->candidates.items[lanes[ISLANDS]];
        *best = merit > best->merit ? (wf_candidate){index, merit} : *best;
    }
}

static void clear(wf_landmarks *self, const wf_mover *mover, int64_t *effort) {
    int lane = self->lane;
    for (wf_index end = sweep_end(self, effort); self->cursor < end; self->cursor++) {
        self->nodes[self->cursor].lane[lane] = FAR;
        if (wf_stands(mover, self->cursor)) {
            consider(self, self->cursor);
        }
    }
    if (self->cursor < self->count) {
        return;
    }
    self->wanted &= ~(1U << lane);
    self->dated &= ~(1U << lane);
    self->phase = WF_SPREADING;
    if (lane == ISLANDS) {
        self->cursor = 0;
        self->candidates.count = 0;
    }
    for (size_t i = 0; i < self->candidates.count; i++) {
        if (self->candidates.items[i].merit >= 0) {
            self->nodes[self->candidates.items[i].node].lane[lane] = 0;
            enqueue(self, self->candidates.items[i].node);
        }
    }
}

/* Islands past the last number stay FAR, and so pass for one. */
static void number_island(wf_landmarks *self, const wf_mover *mover, int64_t *effort) {
    for (; *effort > 0 && self->cursor < self->count; self->cursor++) {
        uint16_t *island = &self->nodes[self->cursor].lane[ISLANDS];
        if (wf_stands(mover, self->cursor) && *island == FAR && self->candidates.count < FAR) {
            *island = (uint16_t)self->candidates.count;
            (void)WF_PUSH(self->allocator, &self->candidates, (wf_candidate){0, -1});
            wf_queue_start(&self->queue, self->allocator, *island, 0, 0);
            enqueue(self, self->cursor);
            break;
        }
        *effort -= self->cursor % SWEEP_SPEED == 0;
    }
    self->phase = WF_SPREADING;
}

WF_INLINE void spread_along(wf_landmarks *self, const wf_mover *mover, wf_entry entry,
                            wf_link_end end, uint16_t least) {
    int lane = self->lane;
    wf_arcs arcs = wf_arcs_of(mover, entry.node, end);
    unsigned higher = 0;
    WF_UNROLL
    for (int rank = 0; rank < WF_MAX_DIRECTIONS; rank++) {
        wf_index there = entry.node + (wf_index)arcs.strides[rank];
        higher |= (unsigned)(self->nodes[there].lane[lane] > entry.cost + least) << rank;
    }
    arcs.ranks &= higher;
    for (wf_arc arc; wf_next_arc(&arcs, &arc);) {
        wf_cost number = entry.cost + (lane == ISLANDS ? 0 : length_of(self, &arcs, arc));
        self->farthest = (uint16_t)WF_MAX(self->farthest, WF_MIN(number, FAR));
        if (number < self->nodes[arc.there].lane[lane]) {
            self->nodes[arc.there].lane[lane] = (uint16_t)number;
            enqueue(self, arc.there);
        }
    }
}

static void spread(wf_landmarks *self, const wf_mover *mover, int64_t *effort) {
    uint16_t least = least_length(self, mover);
    bool leaving = lanes_along(self, WF_LEAVING) >> self->lane & 1;
    bool arriving = lanes_along(self, WF_ARRIVING) >> self->lane & 1;
    for (wf_entry entry; *effort > 0; --*effort) {
        if (!wf_queue_pop(&self->queue, WF_COST_INFINITE, &entry)) {
            self->phase = self->cursor < self->count ? WF_NUMBERING : WF_IDLE;
            break;
        }
        /* A node that has been lowered since is queued again, or is a seed. */
        if (self->nodes[entry.node].lane[self->lane] != entry.cost ||
            !wf_stands(mover, entry.node)) {
            continue;
        }
        if (leaving) {
            spread_along(self, mover, entry, WF_LEAVING, least);
        }
        if (arriving) {
            spread_along(self, mover, entry, WF_ARRIVING, least);
        }
    }
    if (self->phase == WF_IDLE) {
        self->built |= 1U << self->lane;
        wf_queue_trim(&self->queue, 16384);
        if (!self->scaled && self->lane != ISLANDS) {
            fit_unit(self, mover);
        }
        find_valid(self);
    }
}

bool wf_landmarks_work(wf_landmarks *landmarks, const wf_mover *mover, int64_t *effort) {
    uint64_t failures = landmarks->allocator->failures;
    for (bool more = true; more && *effort > 0 && landmarks->allocator->failures == failures;) {
        switch (landmarks->phase) {
        case WF_BLANKING:
            blank(landmarks, effort);
            break;
        case WF_IDLE:
            more = start_job(landmarks, mover);
            break;
        case WF_CLEARING:
            clear(landmarks, mover, effort);
            break;
        case WF_NUMBERING:
            number_island(landmarks, mover, effort);
            break;
        case WF_SPREADING:
            spread(landmarks, mover, effort);
            break;
        }
    }
    return landmarks->allocator->failures == failures;
}
