#include "core/search/landmarks.h"

#include <string.h>

enum {
    ISLANDS = 0, /* the lane */
    FAR = UINT16_MAX,
    MOST_POTENTIAL = INT16_MAX / 2, /* of each of its two parts */
    MOST_SEEDS = 4096,              /* past this many a broken lane is built anew */
    SWEEP_SPEED = 8,                /* nodes swept in the time that spreading from one takes */
    SAMPLES = 256                   /* of lengths, to fit the unit to */
};

wf_landmarks *wf_landmarks_new(const wf_mover *mover) {
    const wf_graph *graph = mover->graph;
    uint32_t count = wf_node_count(mover);
    wf_landmarks *self = wf_alloc_zeroed(graph->allocator, 1, sizeof *self);
    size_t bytes = sizeof(wf_landmark_distances) + sizeof(int16_t);
    char *block = self ? wf_alloc(graph->allocator, (size_t)count + 1, bytes) : NULL;
    if (!block) {
        wf_free(self);
        return NULL;
    }
    self->allocator = graph->allocator;
    self->block = block;
    self->nodes =
        (wf_landmark_distances *)(block + (0 - (uintptr_t)block) % sizeof(wf_landmark_distances));
    self->potentials = (int16_t *)(self->nodes + count);
    self->count = count;
    self->wanted = WF_ALL_LANES;
    self->unit = WF_MAX(graph->range.least[0], WF_MIN_STEP_COST) / 8;
    self->climb_cost = mover->rules.climb.cost;
    /* Under rules, half are one-way: symmetric lanes alone expanded up to twice as many nodes. But
     * for units that pivot they mostly expanded fewer. */
    bool symmetric = graph->plain || mover->facing_bits > 0;
    self->along[WF_LEAVING] = WF_ALL_LANES & ~(symmetric ? 0 : WF_BACKWARD_LANES);
    self->along[WF_ARRIVING] = WF_ALL_LANES & ~(symmetric ? 0 : WF_FORWARD_LANES);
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
        wf_free(landmarks->shortened.items);
        wf_free(landmarks->block);
        wf_free(landmarks);
    }
}

/* What an arc truly takes from a unit's points, or 0 if the judge refuses it. */
WF_INLINE wf_cost cost_of(const wf_arcs *arcs, wf_arc arc) {
    if (arc.ask) {
        wf_step step = wf_arc_step(arcs->mover, arcs->here, arcs->end, arc);
        wf_refusal refusal;
        return wf_judge(arcs->mover, &step, &refusal) == WF_OK
                   ? wf_paid(wf_gait_cost(&arcs->mover->rules.pivot, wf_gait_of(&step), step.cost))
                   : 0;
    }
    return wf_paid(arc.cost);
}

/* An arc's cost in units, rounded down, less its rise in potential. */
WF_INLINE uint16_t length_of(const wf_landmarks *self, const wf_arcs *arcs, wf_arc arc) {
    int rise = self->potentials[arc.there] - self->potentials[arcs->here];
    wf_cost length = cost_of(arcs, arc) / self->unit - (arcs->end == WF_LEAVING ? rise : -rise);
    return (uint16_t)WF_MIN(length, FAR);
}

static wf_cost height_of(const wf_landmarks *self, const wf_mover *mover, wf_index index) {
    const double *heights = mover->rules.climb.layer.block;
    wf_cost height =
        heights && self->climb_cost > 0
            ? wf_cost_from(heights[wf_cell_of(mover, index)] * self->climb_cost / 2) / self->unit
            : 0;
    return WF_MAX(WF_MIN(height, MOST_POTENTIAL), -MOST_POTENTIAL);
}

/* Sets a node's potential, and says whether it has changed. Cheap ground such as a road counts as
 * the cheapest terrain, since it is no cheaper to enter from the side. Only heights can make a
 * length negative, where a link or a rule climbs for less. */
static bool weigh(wf_landmarks *self, const wf_mover *mover, wf_index index) {
    wf_cost height = height_of(self, mover, index);
    wf_cost price = MOST_POTENTIAL;
    wf_cost lengths[WF_LINKED + 1] = {FAR, FAR, FAR, FAR, FAR, FAR, FAR, FAR, FAR, FAR, FAR};
    wf_arcs arcs = wf_arcs_of(mover, index, WF_ARRIVING);
    for (wf_arc arc; wf_next_arc(&arcs, &arc);) {
        wf_cost length = cost_of(&arcs, arc) / self->unit;
        wf_cost rise = height - height_of(self, mover, arc.there);
        price = WF_MIN(price, length / 2 - WF_MAX(rise, 0));
        lengths[arc.rank] = WF_MIN(lengths[arc.rank], length - rise);
    }
    price = price < MOST_POTENTIAL ? WF_MAX(price, self->base) : self->base;
    for (int rank = 0; rank <= WF_LINKED; rank++) {
        int32_t length = (int32_t)(lengths[rank] - price + self->base);
        int32_t *shortest = &self->shortest_by_rank[WF_MIN(rank, mover->opposites[rank])];
        *shortest = self->shortest_by_rank[WF_MAX(rank, mover->opposites[rank])] =
            WF_MIN(*shortest, length);
        self->shortest = WF_MIN(self->shortest, length);
    }
    int16_t before = self->potentials[index];
    self->potentials[index] = (int16_t)(height + price);
    self->is_level &= height + price == self->base;
    return self->potentials[index] != before;
}

static void find_valid(wf_landmarks *self) {
    unsigned in_hand = self->phase == WF_IDLE ? 0 : 1U << self->lane;
    self->valid = self->built & ~self->broken & ~in_hand;
    self->version++;
}

/* Lowers these lanes of `to` to what an arc from `from` allows, and gives those that were above. */
static unsigned lower_lanes(wf_landmark_distances *to, const wf_landmark_distances *from,
                            uint16_t length, unsigned lanes) {
    wf_landmark_distances limits;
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
    unsigned lanes = self->along[!end];
    lanes &= self->phase == WF_CLEARING ? ~(1U << self->lane) : lanes;
    wf_arcs arcs = wf_arcs_of(mover, index, end);
    for (wf_arc arc; lanes && wf_next_arc(&arcs, &arc);) {
        lower_lanes(&self->nodes[index], &self->nodes[arc.there], length_of(self, &arcs, arc),
                    lanes);
    }
}

/* Makes a node a seed of each lane in which an arc of it leads to too high a number. */
static void check_arcs(wf_landmarks *self, const wf_mover *mover, wf_index index, wf_link_end end) {
    unsigned lanes = self->along[end];
    unsigned broken = 0;
    wf_arcs arcs = wf_arcs_of(mover, index, end);
    for (wf_arc arc; lanes && wf_next_arc(&arcs, &arc);) {
        wf_landmark_distances there = self->nodes[arc.there];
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

/* The graph lists the changes of cells. This gives each once for every facing. */
static wf_change change_at(const wf_mover *mover, size_t number) {
    wf_change change = mover->graph->changes.items[number >> mover->facing_bits];
    change.node = wf_node_of(mover, change.node, wf_facing_of(mover, (wf_index)number));
    return change;
}

/* Weighs anew the changed nodes and those that they lead to, and leaves listed the ones whose
 * potentials have changed. Each is weighed once, since a node may have thousands of links. */
static void reweigh(wf_landmarks *self, const wf_mover *mover, size_t first) {
    const wf_graph *graph = mover->graph;
    wf_indices *list = &self->shortened;
    for (size_t i = first << mover->facing_bits; i < graph->changes.count << mover->facing_bits;
         i++) {
        wf_index node = change_at(mover, i).node;
        if (wf_stands(mover, node)) {
            (void)WF_PUSH(self->allocator, list, node);
            wf_arcs arcs = wf_arcs_of(mover, node, WF_LEAVING);
            for (wf_arc arc; wf_next_arc(&arcs, &arc);) {
                (void)WF_PUSH(self->allocator, list, arc.there);
            }
        }
    }
    wf_indices_tidy(list);
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (weigh(self, mover, list->items[i])) {
            list->items[kept++] = list->items[i];
        }
    }
    list->count = kept;
}

/* Lists the nodes with an arc that the changes from `first` on may have made shorter. */
static void list_shortened(wf_landmarks *self, const wf_mover *mover, size_t first) {
    const wf_graph *graph = mover->graph;
    if (self->scaled) {
        reweigh(self, mover, first);
    }
    for (size_t i = first << mover->facing_bits; i < graph->changes.count << mover->facing_bits;
         i++) {
        wf_change change = change_at(mover, i);
        if (change.cheaper && wf_stands(mover, change.node)) {
            (void)WF_PUSH(self->allocator, &self->shortened, change.node);
        }
    }
    wf_indices_tidy(&self->shortened);
}

bool wf_landmarks_catch_up(wf_landmarks *landmarks, const wf_mover *mover) {
    wf_landmarks *self = landmarks;
    const wf_graph *graph = mover->graph;
    uint64_t failures = self->allocator->failures;
    if (self->changes_read < graph->changes_forgotten || graph->has_refusals) {
        return false;
    }
    if (self->changes_read == wf_graph_version(graph)) {
        return true;
    }
    if (self->phase != WF_BLANKING) {
        list_shortened(self, mover, (size_t)(self->changes_read - graph->changes_forgotten));
    }
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < self->shortened.count; i++) {
            (pass ? check_arcs : pull)(self, mover, self->shortened.items[i], WF_LEAVING);
            (pass ? check_arcs : pull)(self, mover, self->shortened.items[i], WF_ARRIVING);
        }
    }
    self->shortened.count = 0;
    WF_TRIM(&self->shortened);
    self->changes_read = wf_graph_version(graph);
    self->dated = WF_ALL_LANES;
    find_valid(self);
    return self->allocator->failures == failures &&
           (self->shortest >= 0 || self->phase == WF_WEIGHING);
}

/* The unit, no smaller than `least`, that loses least in rounding a sample of half prices. Where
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
                lengths[count] = cost_of(&arcs, arc) / 2;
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

static void start_weighing(wf_landmarks *self) {
    self->phase = WF_WEIGHING;
    self->cursor = 0;
    self->is_level = true;
    self->shortest = FAR;
    for (int rank = 0; rank <= WF_LINKED; rank++) {
        self->shortest_by_rank[rank] = FAR;
    }
}

/* The first lane is built with a guessed unit, and shows how far distances run. */
static void fit_unit(wf_landmarks *self, const wf_mover *mover) {
    if (self->farthest == FAR && self->unit < WF_MAX_STEP_COST) {
        self->unit *= 8;
    } else {
        self->unit = best_unit(self, mover, self->farthest * self->unit / (FAR * 3 / 4) + 1);
        self->scaled = true;
        self->base = (int32_t)WF_MIN(mover->by_terrain.least[0] / 2 / self->unit, MOST_POTENTIAL);
        start_weighing(self);
    }
    self->built &= ~(1U << self->lane);
    self->wanted |= 1U << self->lane;
}

static void enqueue(wf_landmarks *self, wf_index index) {
    uint16_t number = self->nodes[index].lane[self->lane];
    wf_queue_push(&self->queue, number, (wf_entry){number, index, 0});
}

/* Buckets no wider than the shortest step keep Dijkstra's algorithm exact. */
static void start_queue(wf_landmarks *self, const wf_mover *mover) {
    int shift = wf_highest_bit(self->lane == ISLANDS ? 1 : (uint64_t)self->shortest | 1);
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
    memset(self->nodes + self->cursor, 0xFF, (end - self->cursor) * sizeof(wf_landmark_distances));
    memset(self->potentials + self->cursor, 0, (end - self->cursor) * sizeof(int16_t));
    self->cursor = end;
    self->phase = end == self->count ? WF_IDLE : WF_BLANKING;
}

static void weigh_all(wf_landmarks *self, const wf_mover *mover, int64_t *effort) {
    for (wf_index end = sweep_end(self, effort); self->cursor < end; self->cursor++) {
        if (wf_stands(mover, self->cursor)) {
            weigh(self, mover, self->cursor);
            --*effort;
        }
    }
    if (self->shortest < 0) {
        self->climb_cost = 0;
        start_weighing(self);
    } else if (self->cursor == self->count) {
        self->phase = WF_IDLE;
    }
}

/* A landmark helps routes that lead straight to or from it. So it should be far from the others,
 * and above all on the rim, where the farthest of them is very far. Where steps are one-way it
 * should be reached by the lane before: a pit leads nowhere. */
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
        bool cut_off = self->lane > 1 && lanes[self->lane - 1] == FAR;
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

/* Lowers the far nodes of a node's links and of its steps of these ranks. Gives the ranks of those
 * that another arc might lower further. */
WF_INLINE unsigned spread_along(wf_landmarks *self, const wf_mover *mover, wf_entry entry,
                                wf_link_end end, unsigned ranks) {
    int lane = self->lane;
    wf_arcs arcs = wf_arcs_of(mover, entry.node, end);
    arcs.left.ranks &= ranks;
    arcs.flat = true;
    for (wf_arc arc; wf_next_arc(&arcs, &arc);) {
        int32_t length = lane == ISLANDS ? 0 : length_of(self, &arcs, arc);
        ranks &= ~((unsigned)(length <= self->shortest_by_rank[arc.rank]) << arc.rank);
        if (entry.cost + length < self->nodes[arc.there].lane[lane]) {
            self->nodes[arc.there].lane[lane] = (uint16_t)(entry.cost + length);
            enqueue(self, arc.there);
            wf_prefetch(mover->graph->nodes.items, arc.there * (int64_t)sizeof(wf_node));
        }
        self->farthest = (uint16_t)WF_MAX(self->farthest, WF_MIN(entry.cost + length, FAR));
    }
    return ranks;
}

/* The ranks of the neighbors whose numbers are high enough that a step might lower them. */
WF_INLINE unsigned find_higher(const wf_landmarks *self, const wf_mover *mover, wf_entry entry) {
    static const int32_t zeros[WF_MAX_DIRECTIONS];
    const int32_t *shortest = self->lane == ISLANDS ? zeros : self->shortest_by_rank;
    const int32_t *strides = mover->graph->key.strides[wf_node_at(mover, true, entry.node)->shape];
    unsigned ranks = 0;
    WF_UNROLL
    for (int rank = WF_MAX_DIRECTIONS - 1; rank >= 0; rank--) {
        const wf_landmark_distances *there = &self->nodes[entry.node + (wf_index)strides[rank]];
        wf_prefetch(there, strides[rank] * (int64_t)sizeof *there);
        ranks += ranks + (there->lane[self->lane] > entry.cost + shortest[rank]);
    }
    return ranks;
}

static void spread(wf_landmarks *self, const wf_mover *mover, int64_t *effort) {
    bool leaving = self->along[WF_LEAVING] >> self->lane & 1;
    bool arriving = self->along[WF_ARRIVING] >> self->lane & 1;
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
        unsigned ranks = mover->facing_bits > 0 ? 0 : find_higher(self, mover, entry);
        ranks = leaving ? spread_along(self, mover, entry, WF_LEAVING, ranks) : ranks;
        if (arriving && (ranks || (wf_node_at(mover, true, wf_cell_of(mover, entry.node))->flags &
                                   WF_HAS_OTHER_ARCS))) {
            spread_along(self, mover, entry, WF_ARRIVING, ranks);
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
        case WF_WEIGHING:
            weigh_all(landmarks, mover, effort);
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
