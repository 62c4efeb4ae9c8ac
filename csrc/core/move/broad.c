/* On octile ground a cell passes the flood on only in the directions that the cell before could
 * not serve as well, which is mostly just one (Sturtevant and Rabin's canonical Dijkstra). So an
 * item of the queue is a cell and the direction from which it was lowered. */
#include "core/move/broad.h"

#include "core/route/ground.h"
#include "core/route/tally.h"

enum {
    INDEX_BITS = 26,
    LOOKAHEAD = 12, /* items: their next cells are fetched into the cache meanwhile */
    MOST_ONWARD = 5,
    ANY_WAY = WF_MAX_DIRECTIONS
};

/* A bit for each cell of a page. */
typedef struct page {
    uint64_t members;
    uint64_t wary; /* barred, or next to a barred cell */
} page;

struct wf_broad {
    const wf_ground *ground;
    wf_tally *tally;
    wf_cost zero; /* a cell's number in the tally, less its cost */
    wf_cost most; /* the highest number that is wanted */
    bool seeds_only, any_barred;
    WF_VECTOR(page) pages;
    wf_indices lowered;
};

static void release(void *part) {
    wf_broad *self = part;
    wf_free(self->pages.items);
    wf_free(self->lowered.items);
}

static const wf_part broad_part = {sizeof(wf_broad), release};

static wf_index cell_of(uint32_t item) {
    return item % (1U << INDEX_BITS);
}

static unsigned way_of(uint32_t item) {
    return item >> INDEX_BITS;
}

static bool is_wary(const wf_broad *self, wf_index index) {
    return self->pages.items[index / WF_PAGE_SIZE].wary & wf_page_bit(index);
}

static bool is_barred(const wf_broad *self, const wf_query *query, wf_index index) {
    return is_wary(self, index) && (wf_sheet_marks(&query->sheet, index) & WF_BARRED);
}

WF_INLINE wf_status enlist(const wf_broad *self, wf_buckets *buckets, uint32_t item,
                           wf_cost number) {
    self->pages.items[cell_of(item) / WF_PAGE_SIZE].members |= wf_page_bit(item);
    return wf_buckets_add(buckets, number - self->zero, item);
}

WF_INLINE wf_status lower(const wf_broad *self, bool flat, wf_buckets *buckets, wf_index index,
                          wf_cost number, unsigned way) {
    WF_TRY(flat ? WF_OK : wf_tally_reserve(buckets->allocator, self->tally, 1));
    wf_tally_set(self->tally, flat, index, number);
    return enlist(self, buckets, index | way << INDEX_BITS, number);
}

/* Any cell, in every direction. Steps run against the flood, so they are paid here. */
WF_INLINE wf_status expand(const wf_broad *self, bool flat, wf_query *query, wf_index index,
                           wf_cost own) {
    const wf_ground *ground = self->ground;
    if (is_barred(self, query, index)) {
        return WF_OK;
    }
    wf_cost numbers[2] = {own + wf_ground_price(ground, index),
                          own + wf_ground_step(ground, ground->ways, 1, index)};
    wf_index next[WF_MAX_DIRECTIONS];
    unsigned moves = wf_ground_moves(ground, ground->ways, index, next);
    unsigned better = 0;
    WF_UNROLL
    for (int way = WF_MAX_DIRECTIONS - 1; way >= 0; way--) {
        better += better + (numbers[way & 1] < wf_tally_get(self->tally, flat, next[way]));
    }
    for (moves &= better; moves; moves &= moves - 1) {
        unsigned way = (unsigned)wf_lowest_bit(moves);
        wf_cost old = wf_tally_get(self->tally, flat, next[way]);
        wf_cost number = numbers[way & 1];
        if (number < old && number <= self->most &&
            (!self->seeds_only || old < self->tally->unreached)) {
            WF_TRY(lower(self, flat, &query->buckets, next[way], number, way));
        }
    }
    return WF_OK;
}

WF_INLINE wf_status expand_all(const wf_broad *self, bool flat, wf_query *query,
                               wf_indices bucket) {
    wf_cost least = self->zero + wf_buckets_floor(&query->buckets);
    for (size_t i = 0; i < bucket.count; i++) {
        wf_index index = cell_of(bucket.items[i]);
        wf_cost own = wf_tally_get(self->tally, flat, index);
        WF_TRY(own < least ? WF_OK : expand(self, flat, query, index, own));
    }
    return WF_OK;
}

/* Lowers the cells that lie onward from the items, and lists them in `lowered` as new items.
 * Whether a cell gains cannot be predicted, so no branch asks. */
static wf_status expand_octile(const wf_broad *source, wf_query *query, wf_indices bucket,
                               wf_indices *lowered) {
    const wf_broad self = *source;
    const wf_ground *ground = self.ground;
    wf_cost *numbers = self.tally->flat;
    const uint8_t *exits = ground->exits;
    const wf_cost steps[2] = {ground->even_straight, ground->even_diagonal};
    wf_cost least = self.zero + wf_buckets_floor(&query->buckets);
    wf_index *out = lowered->items;
    for (size_t i = 0; i < bucket.count; i++) {
        uint32_t soon = bucket.items[WF_MIN(i + LOOKAHEAD, bucket.count - 1)];
        int64_t beyond = (int64_t)cell_of(soon) + ground->strides[0][way_of(soon) % ANY_WAY];
        wf_prefetch(numbers, beyond * (int64_t)sizeof *numbers);
        wf_prefetch(exits, beyond);

        wf_index index = cell_of(bucket.items[i]);
        unsigned arrival = way_of(bucket.items[i]);
        wf_cost own = numbers[index];
        if (own < least) {
            continue;
        }
        if (arrival == ANY_WAY || exits[index] == 0 || own > self.most - steps[1] ||
            (self.any_barred && is_wary(&self, index))) {
            WF_TRY(expand(source, true, query, index, own));
            continue;
        }
        for (unsigned ways = ground->onward[arrival][exits[index]]; ways; ways &= ways - 1) {
            unsigned way = (unsigned)wf_lowest_bit(ways);
            wf_index next = index + (wf_index)ground->strides[0][way];
            wf_cost number = own + steps[way & 1];
            wf_cost old = numbers[next];
            numbers[next] = WF_MIN(number, old);
            *out = next | way << INDEX_BITS;
            out += number < old;
        }
    }
    lowered->count = (size_t)(out - lowered->items);
    return WF_OK;
}

static wf_status pass_on(wf_broad *self, wf_query *query, wf_indices bucket) {
    if (!self->tally->is_flat) {
        return expand_all(self, false, query, bucket);
    }
    if (!wf_ground_is_octile(self->ground) || self->seeds_only) {
        return expand_all(self, true, query, bucket);
    }
    WF_TRY(WF_RESERVE(query->workspace->allocator, &self->lowered, MOST_ONWARD * bucket.count + 1));
    WF_TRY(expand_octile(self, query, bucket, &self->lowered));
    for (size_t i = 0; i < self->lowered.count; i++) {
        uint32_t item = self->lowered.items[i];
        WF_TRY(enlist(self, &query->buckets, item, self->tally->flat[cell_of(item)]));
    }
    return WF_OK;
}

static wf_status start_pages(wf_broad *self, const wf_query *query) {
    const wf_frame *frame = &query->mover->map->frame;
    size_t count = wf_frame_size(frame) / WF_PAGE_SIZE + 1;
    WF_TRY(WF_RESERVE(query->workspace->allocator, &self->pages, count));
    self->pages.count = count;
    memset(self->pages.items, 0, count * sizeof(page));
    self->any_barred = query->barred.count > 0;
    for (size_t i = 0; i < query->barred.count; i++) {
        wf_index near[WF_MAX_DIRECTIONS + 1] = {[WF_MAX_DIRECTIONS] = query->barred.items[i]};
        wf_ground_look_slowly(self->ground, wf_index_spot(frame, query->barred.items[i]), near);
        for (size_t n = 0; n < WF_COUNT(near); n++) {
            self->pages.items[near[n] / WF_PAGE_SIZE].wary |= wf_page_bit(near[n]);
        }
    }
    return WF_OK;
}

static wf_status sow(wf_broad *self, wf_query *query, wf_cost limit) {
    const wf_hops *seeds = &query->seeds;
    wf_query_start_flood(query);
    wf_cost lowest = query->buckets.base;
    wf_cost highest = lowest;
    for (size_t i = 0; i < seeds->count; i++) {
        highest = WF_MAX(highest, seeds->items[i].cost);
    }
    highest += self->seeds_only ? 0 : ((wf_cost)self->ground->passable + 1) * self->ground->dearest;
    highest = WF_MIN(highest, limit);
    WF_TRY(wf_tally_start(query->workspace->allocator, self->tally,
                          wf_frame_size(&query->mover->map->frame), highest - lowest));
    self->zero = self->tally->zero - lowest;
    self->most = self->zero + highest;
    for (size_t i = 0; i < seeds->count; i++) {
        WF_TRY(lower(self, self->tally->is_flat, &query->buckets, seeds->items[i].here,
                     self->zero + seeds->items[i].cost, ANY_WAY));
    }
    return WF_OK;
}

wf_status wf_broad_flood(wf_query *query, wf_cost limit, bool seeds_only, wf_broad **out) {
    wf_broad *self = wf_workspace_part(query->workspace, &broad_part);
    WF_TRY(self ? wf_mover_lend(query->mover, query->workspace, &self->ground, &self->tally)
                : WF_NO_MEMORY);
    self->seeds_only = seeds_only;
    WF_TRY(start_pages(self, query));
    WF_TRY(sow(self, query, limit));
    while (!wf_buckets_are_empty(&query->buckets)) {
        wf_indices bucket;
        WF_TRY(wf_buckets_take(&query->buckets, &bucket));
        query->workspace->work += bucket.count;
        WF_TRY(pass_on(self, query, bucket));
    }
    *out = self;
    return WF_OK;
}

wf_index wf_broad_next(const wf_broad *broad, wf_index index) {
    uint64_t passed = wf_page_bit(index) - 1;
    for (uint32_t number = index / WF_PAGE_SIZE; number < broad->pages.count; number++) {
        uint64_t rest = broad->pages.items[number].members & ~passed;
        if (rest) {
            return number * WF_PAGE_SIZE + (wf_index)wf_lowest_bit(rest);
        }
        passed = 0;
    }
    return WF_NOWHERE;
}

wf_cost wf_broad_cost(const wf_broad *broad, wf_index index) {
    return wf_tally_get(broad->tally, broad->tally->is_flat, index) - broad->zero;
}

wf_roster wf_broad_plan(const wf_broad *broad, const wf_frame *frame, size_t header_bytes) {
    wf_roster plan = {.frame = *frame};
    for (size_t i = 0; i < broad->pages.count; i++) {
        plan.count += wf_count_bits(broad->pages.items[i].members);
        plan.roll_count += broad->pages.items[i].members != 0;
    }
    wf_roster_place_rolls(&plan, header_bytes);
    return plan;
}

bool wf_broad_is_even(const wf_broad *broad) {
    return broad->ground->even && !broad->any_barred;
}

static void fill_points(const wf_broad *broad, const wf_query *query, wf_field *field) {
    const wf_mover *mover = query->mover;
    double *points = wf_roster_array(&field->roster, field->points_at);
    for (wf_roll_call call = {.roster = &field->roster}; wf_roll_call_next(&call);) {
        wf_index index = call.index;
        bool barred = is_barred(broad, query, index);
        uint32_t kind = mover->kinds.items[mover->map->terrain[index]];
        points[call.position] = barred ? WF_IMPASSABLE : wf_rules_points(&mover->rules, kind);
        if (field->is_even) {
            break;
        }
    }
}

void wf_broad_fill(const wf_broad *broad, const wf_query *query, wf_field *field) {
    const wf_broad self = *broad;
    const wf_tally tally = *self.tally;
    const uint8_t *exits = self.ground->exits;
    const unsigned all_ways = self.ground->ways;
    wf_roll *roll = wf_roster_array(&field->roster, field->roster.rolls_at);
    wf_cost *costs = wf_roster_array(&field->roster, field->costs_at);
    uint8_t *ways = wf_roster_array(&field->roster, field->ways_at);
    uint32_t position = 0;
    for (uint32_t number = 0; number < self.pages.count; number++) {
        uint64_t rest = self.pages.items[number].members;
        if (rest) {
            *roll++ = (wf_roll){rest, number, position};
        }
        for (; rest; rest &= rest - 1, position++) {
            wf_index index = number * WF_PAGE_SIZE + (wf_index)wf_lowest_bit(rest);
            wf_index next[WF_MAX_DIRECTIONS];
            costs[position] = wf_tally_get(&tally, tally.is_flat, index) - self.zero;
            ways[position] =
                (uint8_t)(exits[index] ? exits[index] & all_ways
                                       : wf_ground_find_moves(self.ground, index, next));
        }
    }
    fill_points(broad, query, field);
}
