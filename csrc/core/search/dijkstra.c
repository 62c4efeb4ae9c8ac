/* Buckets are no wider than the cheapest step, so no node of the lowest can improve on another, and
 * they are expanded together. Where the costs are a flat array, most nodes are expanded without a
 * branch, since whether a neighbor gains cannot be predicted. That is three times as quick, so a
 * small search runs in a flat *window* around its start, whatever the size of the map. */
#include "core/search/dijkstra.h"

#include <string.h>

#include "core/search/jump_grid.h"

enum {
    SIDE = WF_WINDOW_SIDE,
    CHUNK = 64, /* nodes that are expanded before their neighbors are queued */
    ANY_RANK = WF_MAX_DIRECTIONS,
    SLOW = WF_NEAR_SOLID /* a mark of an entry, which a cell near a solid one always has */
};

/* The constants for which the hot code is compiled apart. */
typedef struct mode {
    int degree;
    bool backward, windowed;
    bool pruned, octile; /* only backward: see onward_ranks */
} mode;

/* An entry's node is its *place*, where its cost is kept. Its tag is the rank by which it came, and
 * its marks. */
static uint32_t tag_of(unsigned rank, unsigned marks) {
    return rank << 8 | marks;
}

static void release(void *part) {
    wf_dijkstra *self = part;
    wf_free(self->steps.items);
    wf_free(self->endings.items);
    wf_free(self->onward);
    wf_pages_free(&self->window);
}

static const wf_part dijkstra_part = {sizeof(wf_dijkstra), release};

static bool is_windowed(const wf_dijkstra *self) {
    return self->costs == &self->window;
}

/* Where a node's cost is kept. If that is outside the window, the search has outgrown it. */
static uint32_t locate(wf_dijkstra *self, wf_index index) {
    if (!is_windowed(self)) {
        return index;
    }
    wf_spot spot = wf_index_spot(&self->query->mover->map->frame, index);
    uint32_t x = (uint32_t)(spot.x - self->corner.x);
    uint32_t y = (uint32_t)(spot.y - self->corner.y);
    self->outgrown |= x >= SIDE || y >= SIDE;
    return self->outgrown ? 0 : y * SIDE + x;
}

/* The most that a route may cost after a step from a node that costs this much. */
WF_INLINE wf_cost bound_after(const wf_dijkstra *self, wf_cost cost) {
    return cost < self->credit ? cost + self->turn.dearest : self->most;
}

/* Queues a node whose cost has been lowered, if the search can go on from it. */
WF_INLINE void enqueue(const wf_dijkstra *self, wf_entry entry) {
    if (!self->backward && ((entry.tag & self->ending_marks) || entry.cost > self->ample)) {
        if ((entry.tag & self->ending_marks) ||
            entry.cost + self->least_step > bound_after(self, entry.cost)) {
            return;
        }
        entry.tag |= SLOW;
    }
    wf_queue_push(&self->query->queue, entry.cost, entry);
}

static void enqueue_slowly(wf_dijkstra *self, uint32_t place, wf_cost cost, unsigned marks) {
    enqueue(self, (wf_entry){cost, place, tag_of(ANY_RANK, marks)});
}

static wf_status keep(wf_dijkstra *self, wf_kept_steps *steps, wf_kept_step step) {
    return WF_PUSH(self->query->workspace->allocator, steps, step);
}

/* Offers the far node of a priced arc this label, and keeps what the result will need. */
static wf_status offer_reach(wf_dijkstra *self, wf_index from, wf_arc arc, uint32_t place,
                             wf_cost cost) {
    wf_query *query = self->query;
    unsigned marks = wf_marks_at(&query->around, arc.there);
    int rank = query->mover->opposites[arc.rank];
    wf_cost label = cost << WF_RANK_BITS | rank;
    wf_cost known = wf_cost_at(self->costs, false, place);
    bool ends = (arc.ends && !(marks & self->ending_marks)) || cost > self->highest;
    if (rank >= WF_LEAPING) {
        WF_TRY(keep(self, &self->steps,
                    (wf_kept_step){cost, arc.there, from, (uint8_t)rank, ends, 0}));
    }
    wf_set_cost(self->costs, false, place, ends ? known : WF_MIN(label, known));
    if (ends) {
        return keep(self, &self->endings, (wf_kept_step){.cost = label, .here = arc.there});
    }
    if ((label | WF_NO_RANK) < known) {
        enqueue_slowly(self, place, cost, marks);
    }
    return WF_OK;
}

static wf_status offer_field(wf_dijkstra *self, wf_entry to, wf_arc arc, uint32_t place) {
    wf_query *query = self->query;
    wf_cost cost = to.cost + arc.cost;
    int rank = query->mover->opposites[arc.rank];
    if (rank >= WF_LEAPING || arc.ask || query->around.free_bits > 0 ? arc.cost > 0
                                                                     : arc.cost == 0) {
        WF_TRY(keep(self, &self->steps,
                    (wf_kept_step){arc.cost, arc.there, to.node, (uint8_t)rank, false, 0}));
    }
    if (arc.cost > 0 && cost <= self->most && cost < wf_cost_at(self->costs, false, place) &&
        !wf_covers_solid(&query->around, arc.there)) {
        wf_set_cost(self->costs, false, place, cost);
        enqueue_slowly(self, place, cost, wf_marks_at(&query->around, arc.there));
    }
    return WF_OK;
}

/* Expands any node, an arc at a time. */
WF_INLINE wf_status expand_arcs(wf_dijkstra *self, bool backward, wf_entry entry) {
    wf_query *query = self->query;
    WF_TRY(wf_count_is_full(entry.cost, query->around.free_bits) ? WF_TOO_LARGE : WF_OK);
    wf_arcs arcs = wf_arcs_of(query->mover, entry.node, backward ? WF_ARRIVING : WF_LEAVING);
    for (wf_arc arc; wf_next_arc(&arcs, &arc);) {
        uint32_t place = locate(self, arc.there);
        wf_cost known = wf_cost_at(self->costs, false, place);
        /* A field's `next` may need any step that leads nearer, and not only the best. */
        bool wanted = backward
                          ? known > entry.cost && !(self->members_only && known == WF_UNREACHED)
                          : known >> WF_RANK_BITS >= entry.cost + arc.cost;
        if (!wanted || self->outgrown) {
            continue;
        }
        WF_TRY(wf_price_arc(&query->around, &arcs, &arc));
        if (backward) {
            WF_TRY(offer_field(self, entry, arc, place));
        } else if (arc.cost > 0 && wf_turn_affords(&self->turn, entry.cost, arc.cost)) {
            WF_TRY(offer_reach(self, entry.node, arc, place, entry.cost + arc.cost));
        }
    }
    return WF_OK;
}

static wf_status expand_slowly(wf_dijkstra *self, wf_entry entry) {
    entry.node = is_windowed(self) ? wf_node_in_window(self, entry.node) : entry.node;
    return self->backward ? expand_arcs(self, true, entry) : expand_arcs(self, false, entry);
}

/* The places whose costs have fallen, and the ranks of the steps to them. */
typedef struct lowered {
    wf_cost costs[CHUNK * WF_MAX_DIRECTIONS + 1];
    uint32_t places[CHUNK * WF_MAX_DIRECTIONS + 1];
    uint32_t ranks[CHUNK * WF_MAX_DIRECTIONS + 1];
} lowered;

/* Offers a place a cost, and lists it as the `count`th if that is lower. Gives the new count. A
 * reach's cost comes as a label with no rank. */
WF_INLINE size_t lower(wf_cost *costs, mode is, size_t place, int rank, uint64_t cost,
                       lowered *list, size_t count) {
    uint64_t known = (uint64_t)costs[place];
    list->costs[count] = (wf_cost)cost;
    list->places[count] = (uint32_t)place;
    if (is.pruned) {
        list->ranks[count] = (uint32_t)rank;
    }
    count += cost < known;
    cost -= is.backward ? 0 : (uint64_t)(WF_NO_RANK - wf_opposite_rank(is.degree, rank));
    costs[place] = (wf_cost)WF_MIN(cost, known);
    return count;
}

/* Adds to `cost` the extra that all steps by which the search leaves a node have in common. False
 * if they differ, or if that might be refused. */
WF_INLINE bool add_extra(const wf_around *around, mode is, wf_index node, const int32_t *strides,
                         wf_cost *cost) {
    if (!is.backward) {
        bool any = false;
        for (int rank = 0; rank < is.degree; rank++) {
            any |= wf_may_add_extra(around, node + (wf_index)strides[rank]);
        }
        return !any;
    }
    wf_cost amount = wf_may_add_extra(around, node) ? wf_usual_extra(around, node) : 0;
    *cost += amount;
    return amount >= 0;
}

/* On a plain graph a node's own steps tell which arrive, and its terrain what they cost. It passes
 * the search on only in the directions that the node before could not serve as well: three of a
 * hex's, and on an octile graph mostly just one (Sturtevant and Rabin's canonical Dijkstra). */
WF_INLINE unsigned onward_ranks(const wf_dijkstra *self, mode is, uint32_t tag,
                                const wf_node *node) {
    static const uint8_t hexes[] = {0x23, 0x07, 0x0E, 0x1C, 0x38, 0x31, [ANY_RANK] = 0x3F};
    unsigned open = wf_allowed_steps(node);
    unsigned came = tag >> 8 & 15;
    if (!is.octile) {
        return open & (is.degree == 6 ? hexes[came] : ~(1U << (came ^ 2)));
    }
    return came == ANY_RANK || (tag & WF_BESIDE_BARRED) ? open : self->onward[came][open];
}

/* What the hot loops read, copied so that the compiler need not load it anew after each store. */
typedef struct tables {
    const wf_mover *mover;
    const wf_node *nodes; /* NULL unless they are flat */
    const wf_node_key *key;
    const wf_terrain *terrain;
    const wf_terrain_price *prices;
    wf_cost *costs;
    const double *extra_layer;
    unsigned slow_marks;
    bool has_extra;
} tables;

WF_INLINE const wf_node *node_at(const tables *at, mode is, wf_index index) {
    return WF_SELDOM((is.windowed && !at->nodes) || !at->nodes[index].flags)
               ? wf_node_at(at->mover, false, index)
               : &at->nodes[index];
}

/* Lowers the onward neighbors of a node of a plain graph, and gives the new count of the list. */
WF_INLINE size_t lower_onward(const tables *at, mode is, wf_entry entry, wf_index index,
                              unsigned ranks, const int32_t *moves, lowered *list, size_t count) {
    const size_t place = entry.node;
    const wf_cost *entering =
        is.octile ? at->mover->by_terrain.least : at->prices[at->terrain[index]].costs;
    bool flipped = is.degree == 8 && !is.octile && !(at->mover->directions[0] & 1);
    const wf_cost early = entry.cost + entering[is.degree == 8 && !flipped]; /* ranks below 4 */
    const wf_cost late = is.degree == 8 ? entry.cost + entering[flipped] : early;
    const wf_cost by_half[] = {early, late};
    if (is.degree == 8 && !is.octile) { /* of eight steps few gain, so it pays to test them first */
        unsigned gains = 0;
        WF_UNROLL
        for (int rank = 7; rank >= 0; rank--) {
            gains += gains + ((uint64_t)(rank < 4 ? early : late) <
                              (uint64_t)at->costs[place + (size_t)moves[rank]]);
        }
        ranks &= gains;
    }
    for (; ranks; ranks &= ranks - 1) {
        int rank = wf_lowest_bit(ranks);
        count = lower(at->costs, is, place + (size_t)moves[rank], rank,
                      (uint64_t)(is.degree == 8 ? by_half[rank >> 2] : early), list, count);
    }
    return count;
}

/* Whether a step from a place could leave the window. A diagonal may skip a staggered line. */
WF_INLINE bool is_on_rim(uint32_t place) {
    return (place - 2) % SIDE >= SIDE - 4 || place - 2 * SIDE >= (SIDE - 4) * SIDE;
}

/* Lowers the neighbors of a node by the graph's prices alone. False if it needs more than that. */
WF_INLINE bool expand_quickly(const wf_dijkstra *self, const tables *at, mode is, wf_entry entry,
                              lowered *list, size_t *count) {
    const wf_index index = is.windowed ? wf_node_in_window(self, entry.node) : entry.node;
    const wf_node *node = node_at(at, is, index);
    const int32_t *strides = at->key->strides[node->shape];
    const int32_t *moves = is.windowed ? self->window_moves[node->shape] : strides;
    unsigned unusual =
        is.backward ? WF_HAS_OTHER_ARCS : WF_HAS_OTHER_ARCS | WF_HAS_ASKS | WF_HAS_ENDINGS;
    if (WF_SELDOM((node->flags & (unusual | WF_STANDS)) != WF_STANDS ||
                  (entry.tag & at->slow_marks) ||
                  (is.windowed && (is_on_rim(entry.node) || !moves)))) {
        return false;
    }
    uint8_t arriving[WF_MAX_DIRECTIONS];
    int readings = is.backward && !is.pruned ? is.degree : 0;
    WF_UNROLL
    for (int rank = 0; rank < readings; rank++) {
        node = node_at(at, is, index + (wf_index)strides[rank]);
        arriving[rank] = node->steps[wf_opposite_rank(is.degree, rank)];
    }
    if ((readings && WF_SELDOM(at->mover->graph->has_asks) &&
         memchr(arriving, WF_ASK, (size_t)readings)) ||
        (WF_SELDOM(at->has_extra) &&
         !add_extra(&self->query->around, is, index, strides, &entry.cost))) {
        return false;
    }
    if (is.pruned) {
        *count = lower_onward(at, is, entry, index, onward_ranks(self, is, entry.tag, node), moves,
                              list, *count);
        return true;
    }
    const int shift = is.backward ? 0 : WF_RANK_BITS;
    const uint64_t base = (uint64_t)entry.cost << shift | (is.backward ? 0 : WF_NO_RANK);
    WF_UNROLL
    for (int rank = 0; rank < is.degree; rank++) {
        wf_cost price = at->key->prices[is.backward ? arriving[rank] : node->steps[rank]];
        *count = lower(at->costs, is, entry.node + (size_t)moves[rank], rank,
                       base + ((uint64_t)price << shift), list, *count);
    }
    return true;
}

/* Whether a cost has been lowered since an entry was made. `kept` is the item of `costs`. */
WF_INLINE bool is_stale(bool backward, wf_cost kept, wf_entry entry) {
    return kept >> (backward ? 0 : WF_RANK_BITS) != entry.cost;
}

/* Fetches what expanding a node will read into the cache. */
WF_INLINE void prefetch(const tables *at, mode is, int64_t node, int64_t width) {
    wf_prefetch(at->nodes, node * (int64_t)sizeof(wf_node));
    wf_prefetch_both(at->costs, sizeof(wf_cost), node, width);
    if (is.backward && !is.pruned) {
        wf_prefetch_both(at->nodes, sizeof(wf_node), node, width);
    } else if (is.pruned && !is.octile) {
        wf_prefetch(at->terrain, node * (int64_t)sizeof(wf_terrain));
    }
    if (at->extra_layer) {
        wf_prefetch(at->extra_layer, node * (int64_t)sizeof(double));
    }
}

/* Makes the nodes that were lowered members, and queues them; but not those that cost too much, nor
 * the barred cells of a move. */
WF_INLINE void enter(wf_dijkstra *self, const tables *at, mode is, bool has_marks,
                     const lowered *list, size_t count) {
    const wf_around *around = &self->query->around;
    const wf_index width = (wf_index)at->mover->map->frame.width;
    const wf_cost ample = is.backward ? self->highest : self->ample;
    wf_pages *pages = self->costs;
    uint64_t *members = pages->members;
    wf_queue *queue = &self->query->queue;
    for (size_t i = 0; i < count; i++) {
        uint32_t place = list->places[i];
        unsigned marks =
            has_marks ? wf_marks_at(around, is.windowed ? wf_node_in_window(self, place) : place)
                      : 0;
        wf_entry entry = {list->costs[i] >> (is.backward ? 0 : WF_RANK_BITS), place,
                          tag_of(is.pruned ? list->ranks[i] : 0, marks)};
        bool is_usual = entry.cost <= ample && (is.backward || !marks);
        if (WF_SELDOM(!is_usual) &&
            (entry.cost > self->highest || (!is.backward && (marks & WF_BARRED)))) {
            wf_cost kept = at->costs[place];
            at->costs[place] = is_stale(is.backward, kept, entry) ? kept : WF_UNREACHED;
            continue;
        }
        if (is.windowed) {
            members[place / SIDE] |= wf_page_bit(place);
        } else {
            prefetch(at, is, place, width);
            wf_pages_add(pages, true, place);
        }
        if (is_usual) {
            wf_queue_push(queue, entry.cost, entry);
        } else {
            enqueue(self, entry);
        }
    }
}

WF_INLINE wf_status expand_chunk(wf_dijkstra *self, mode is, const wf_entry *entries,
                                 size_t count) {
    const wf_mover *mover = self->query->mover;
    const tables at = {mover,
                       mover->graph->nodes.flat ? mover->graph->nodes.items : NULL,
                       &mover->graph->key,
                       mover->map->terrain,
                       mover->terrains.items,
                       self->costs->items,
                       self->query->around.extra_layer,
                       self->slow_marks,
                       self->query->around.has_extra};
    lowered list;
    size_t listed = 0;
    uint64_t unusual = 0;
    for (size_t i = 0; i < count; i++) {
        if (!is_stale(is.backward, at.costs[entries[i].node], entries[i]) &&
            !expand_quickly(self, &at, is, entries[i], &list, &listed)) {
            unusual |= UINT64_C(1) << i;
        }
    }
    if (self->query->around.marks.used.count > 0) {
        enter(self, &at, is, true, &list, listed);
    } else {
        enter(self, &at, is, false, &list, listed);
    }
    for (; unusual; unusual &= unusual - 1) {
        WF_TRY(expand_slowly(self, entries[wf_lowest_bit(unusual)]));
    }
    return WF_OK;
}

/* Takes the lowest bucket, and says whether to go on with it. Its entries stay where they are,
 * since every step leads to a later one. */
static inline bool take_bucket(wf_dijkstra *self, wf_bucket *out, wf_status *status) {
    wf_queue *queue = &self->query->queue;
    if (*status != WF_OK || self->outgrown || wf_query_has_failed(self->query) ||
        !wf_queue_advance(queue, WF_COST_INFINITE)) {
        return false;
    }
    if ((!self->backward || self->query->around.free_bits > 0) &&
        wf_queue_floor(queue) > WF_MAX_SPENT) {
        *status = WF_TOO_LARGE;
        return false;
    }
    *out = *wf_queue_bucket(queue);
    wf_queue_bucket(queue)->count = 0;
    self->expanded += (int64_t)out->count;
    return true;
}

WF_INLINE wf_status spread_quickly(wf_dijkstra *self, mode is) {
    wf_status status = WF_OK;
    for (wf_bucket bucket; take_bucket(self, &bucket, &status);) {
        for (size_t first = 0; first < bucket.count && status == WF_OK; first += CHUNK) {
            status =
                expand_chunk(self, is, bucket.items + first, WF_MIN(CHUNK, bucket.count - first));
        }
    }
    if (is.windowed) {
        wf_pages_list_used(&self->window, 0, SIDE - 1);
    }
    return status;
}

WF_INLINE wf_status spread_in(wf_dijkstra *self, int degree, bool backward, bool pruned,
                              bool octile) {
    return is_windowed(self)
               ? spread_quickly(self, (mode){degree, backward, true, pruned, octile})
               : spread_quickly(self, (mode){degree, backward, false, pruned, octile});
}

WF_INLINE wf_status spread_degree(wf_dijkstra *self, int degree) {
    return self->backward ? spread_in(self, degree, true, false, false)
                          : spread_in(self, degree, false, false, false);
}

/* Tabulates wf_onward_steps, with ranks in place of directions. False if memory runs out. */
static bool find_onward(wf_dijkstra *self) {
    const wf_mover *mover = self->query->mover;
    bool known = self->onward && self->onward_corners == mover->rules.corners;
    if (!self->onward) {
        self->onward = wf_alloc(self->query->workspace->allocator, WF_MAX_DIRECTIONS, 256);
    }
    for (unsigned n = 0; self->onward && !known && n < WF_MAX_DIRECTIONS * 256; n++) {
        unsigned open = 0;
        unsigned ranks = 0;
        for (int rank = 0; rank < WF_MAX_DIRECTIONS; rank++) {
            open |= (n >> rank & 1) << mover->directions[rank];
        }
        unsigned steps = wf_onward_steps(mover->rules.corners, mover->directions[n / 256], open);
        for (int rank = 0; rank < WF_MAX_DIRECTIONS; rank++) {
            ranks |= (steps >> mover->directions[rank] & 1) << rank;
        }
        self->onward[n / 256][n % 256] = (uint8_t)ranks;
    }
    self->onward_corners = mover->rules.corners;
    return self->onward;
}

static bool is_plain_field(const wf_dijkstra *self) {
    const wf_graph *graph = self->query->mover->graph;
    return self->backward && graph->plain && !graph->has_asks && graph->least_step > WF_FREE;
}

bool wf_dijkstra_is_octile(const wf_dijkstra *self) {
    const wf_around *around = &self->query->around;
    return is_plain_field(self) && wf_graph_is_octile(around->mover) && !around->has_extra &&
           around->solid.count == 0 &&
           !(around->mover->rules.zoc == WF_ZOC_FORBID && around->enemy_count > 0);
}

/* It keeps no steps for the field, so it must start again if the graph runs out of prices. */
static wf_status spread_pruned(wf_dijkstra *self) {
    int degree = self->query->mover->degree;
    if (wf_dijkstra_is_octile(self)) {
        WF_TRY(find_onward(self) ? spread_in(self, 8, true, true, true) : WF_NO_MEMORY);
    } else {
        WF_TRY(degree == 6   ? spread_in(self, 6, true, true, false)
               : degree == 8 ? spread_in(self, 8, true, true, false)
                             : spread_in(self, 4, true, true, false));
    }
    self->outgrown |= !is_plain_field(self);
    return WF_OK;
}

/* Goes an arc at a time until the costs are flat, which they may become on the way. */
wf_status wf_dijkstra_spread(wf_dijkstra *self) {
    wf_query *query = self->query;
    const wf_mover *mover = query->mover;
    wf_status status = WF_OK;
    while (self->members_only || query->around.free_bits > 0 ||
           !(is_windowed(self) ? self->window.flat : wf_query_is_flat(query))) {
        wf_bucket bucket;
        if (!take_bucket(self, &bucket, &status)) {
            wf_pages_sort(self->costs);
            return status;
        }
        for (size_t i = 0; i < bucket.count && status == WF_OK; i++) {
            wf_entry entry = bucket.items[i];
            if (!is_stale(self->backward, wf_cost_at(self->costs, false, entry.node), entry)) {
                status = expand_slowly(self, entry);
            }
        }
        if (!is_windowed(self)) {
            wf_query_flatten(query, self->expanded);
        }
    }
    WF_TRY(status);
    if (is_plain_field(self)) {
        return spread_pruned(self);
    }
    if (mover->degree == 8) {
        return spread_degree(self, 8);
    }
    return mover->degree == 6 ? spread_degree(self, 6) : spread_degree(self, 4);
}

void wf_dijkstra_start_queue(wf_dijkstra *self, wf_cost least_step) {
    wf_query *query = self->query;
    const wf_graph *graph = query->mover->graph;
    self->steps.count = self->endings.count = 0;
    self->outgrown = false;
    wf_queue_start(&query->queue, query->workspace->allocator, 0,
                   wf_highest_bit((uint64_t)least_step), WF_MAX(graph->range.most, graph->dearest));
}

wf_status wf_dijkstra_start_costs(wf_dijkstra *self, wf_index center) {
    wf_query *query = self->query;
    const wf_frame *frame = &query->mover->map->frame;
    self->costs = center == WF_NOWHERE ? &query->costs : &self->window;
    if (center == WF_NOWHERE) {
        return wf_query_start_costs(query);
    }
    WF_TRY(wf_pages_start(&self->window, query->workspace->allocator, SIDE * SIDE, sizeof(wf_cost),
                          (uint8_t)WF_UNREACHED));
    wf_pages_flatten(&self->window);
    /* On a border, only a forbidden step that leaves the map stays in step with the window. */
    bool is_inner_only = self->backward || wf_frame_has_seam(frame);
    for (int shape = 0; shape < WF_SHAPES; shape++) {
        bool suits = !is_inner_only || shape / 2 == WF_INNER_SHAPE / 2;
        self->window_moves[shape] = suits ? self->window_strides[shape & 1] : NULL;
    }
    wf_spot spot = wf_index_spot(frame, center);
    self->corner = (wf_spot){spot.x - SIDE / 2, spot.y - SIDE / 2};
    self->window_start = (wf_index)(self->corner.y * frame->width + self->corner.x);
    self->window_gap = (wf_index)(frame->width - SIDE);
    for (int parity = 0; parity < 2; parity++) {
        for (int rank = 0; rank < query->mover->degree; rank++) {
            int direction = query->mover->directions[rank];
            self->window_strides[parity][rank] =
                frame->step_y[parity][direction] * SIDE + frame->step_x[parity][direction];
        }
    }
    return WF_OK;
}

void wf_dijkstra_add_seed(wf_dijkstra *self, wf_index index, wf_cost cost) {
    uint32_t place = locate(self, index);
    unsigned marks = wf_marks_at(&self->query->around, index);
    wf_set_cost(self->costs, false, place, self->backward ? cost : WF_NO_RANK);
    enqueue_slowly(self, place, cost,
                   (marks & ~self->ending_marks) | (self->credit > 0 ? SLOW : 0));
}

wf_status wf_dijkstra_finish(wf_dijkstra *self, wf_status status) {
    wf_query *query = self->query;
    const wf_frame *frame = &query->mover->map->frame;
    WF_TRY(wf_query_finish(query, status, self->expanded));
    if (!is_windowed(self)) {
        return wf_set_words_of(self->costs, &query->words);
    }
    query->words.count = 0;
    for (size_t i = 0; i < self->window.used.count; i++) {
        uint32_t row = self->window.used.items[i];
        uint64_t members = wf_pages_members(&self->window, row);
        int column = wf_lowest_bit(members);
        wf_spot first = {self->corner.x + column, self->corner.y + (int32_t)row};
        WF_TRY(wf_set_words_add(query->workspace->allocator, &query->words,
                                wf_spot_index(frame, first), members >> column));
    }
    return WF_OK;
}

wf_status wf_dijkstra_begin(wf_query *query, bool backward, wf_dijkstra **out) {
    wf_dijkstra *self = *out = wf_workspace_part(query->workspace, &dijkstra_part);
    WF_TRY(self ? wf_query_begin(query) : WF_NO_MEMORY);
    wf_zoc zoc = query->mover->rules.zoc;
    self->query = query;
    self->backward = backward;
    self->members_only = false;
    self->base = self->credit = self->expanded = 0;
    self->ending_marks = backward ? 0 : WF_DRAINS | (zoc == WF_ZOC_STOP ? WF_IN_ZONE : 0);
    self->slow_marks = SLOW | WF_BARRED | (zoc == WF_ZOC_STOP ? 0 : WF_IN_ZONE);
    return WF_OK;
}
