#include "core/move/flood.h"

#include "core/move/ways.h"

/* On the sheet, `cost` is what was spent on the cheapest route that may go on, `link` the cell
 * before and `way` its rank. Steps that end the move wait as hops until the flood is over, unless
 * every step onto their cell does. */
typedef struct flood {
    wf_query *query;
    wf_turn turn;
    unsigned ending; /* the marks of cells that end every move onto them */
} flood;

static inline wf_status offer(wf_query *query, wf_hop hop) {
    wf_page *page = wf_sheet_touch(&query->sheet, hop.here);
    unsigned at = hop.here % WF_PAGE_SIZE;
    if (!page) {
        return WF_NO_MEMORY;
    }
    wf_cost known = page->cost[at];
    if (hop.cost > known || (page->marks[at] & WF_BARRED) ||
        (hop.cost == known && !wf_outranks(hop.rank, hop.there, page->way[at], page->link[at]))) {
        return WF_OK;
    }
    page->cost[at] = hop.cost;
    page->link[at] = hop.there;
    page->way[at] = hop.rank;
    return hop.cost < known ? wf_buckets_add(&query->buckets, hop.cost, hop.here) : WF_OK;
}

static inline wf_status expand_plain(wf_query *query, wf_index from, wf_cost spent,
                                     wf_cost allowance) {
    const wf_mover *mover = query->mover;
    const wf_terrain *terrain = mover->map->terrain;
    wf_grid grid = mover->map->frame.grid;
    wf_index neighbors[WF_MAX_DIRECTIONS];
    wf_mover_neighbors(mover, from, neighbors);
    for (unsigned rest = wf_mover_open_ways(mover, neighbors); rest; rest &= rest - 1) {
        int direction = wf_lowest_bit(rest);
        wf_index to = neighbors[direction];
        bool diagonal = wf_is_diagonal(grid, direction);
        wf_cost cost = (diagonal ? mover->diagonal.items : mover->straight.items)[terrain[to]];
        if (cost <= allowance) {
            WF_TRY(offer(query, (wf_hop){spent + cost, to, from, mover->ranks.back[direction]}));
        }
    }
    return WF_OK;
}

static wf_status expand(const flood *self, wf_index from, wf_cost spent, wf_cost allowance) {
    wf_query *query = self->query;
    wf_ways ways;
    wf_step step = {0};
    wf_ways_start(&ways, query, from, WF_LEAVING);
    while (wf_ways_next(&ways, &step)) {
        if (wf_sheet_cost(&query->sheet, step.to) <= spent) {
            continue;
        }
        WF_TRY(wf_step_judge(query, &step));
        if (step.forbidden || step.cost > allowance) {
            continue;
        }
        wf_hop hop = {spent + step.cost, step.to, from, query->mover->ranks.back[step.direction]};
        if (step.ends && !(wf_sheet_marks(&query->sheet, step.to) & self->ending)) {
            WF_TRY(WF_PUSH(query->workspace->allocator, &query->hops, hop));
        } else {
            WF_TRY(offer(query, hop));
        }
    }
    return WF_OK;
}

static wf_status spread(const flood *self, wf_index start) {
    wf_query *query = self->query;
    bool plain = wf_query_is_plain(query) && !wf_query_has_zoc(query, WF_ZOC_SAME_ENEMY);
    wf_cost least = wf_query_least_step(query);
    while (!wf_buckets_are_empty(&query->buckets)) {
        wf_indices bucket;
        WF_TRY(wf_buckets_take(&query->buckets, &bucket));
        query->workspace->work += bucket.count;
        for (size_t i = 0; i < bucket.count; i++) {
            wf_index index = bucket.items[i];
            wf_page *page = wf_sheet_settle(&query->sheet, index);
            unsigned at = index % WF_PAGE_SIZE;
            if (!page) {
                continue;
            }
            wf_cost spent = page->cost[at];
            wf_cost allowance = wf_turn_allowance(&self->turn, spent);
            if ((page->marks[at] & self->ending) && index != start) {
                page->marks[at] |= WF_ENDED;
            } else if (allowance >= least) {
                WF_TRY(plain ? expand_plain(query, index, spent, allowance)
                             : expand(self, index, spent, allowance));
            }
        }
    }
    return WF_OK;
}

/* Whether a step that ends the move is better than the arrival that its cell has. */
static bool displaces(const flood *self, const wf_page *page, const wf_hop *hop) {
    unsigned at = hop->here % WF_PAGE_SIZE;
    wf_cost known = page->cost[at];
    if (known == WF_COST_INFINITE) {
        return true;
    }
    if (wf_turn_left(&self->turn, known) > 0 || hop->cost > known) {
        return false;
    }
    return hop->cost < known || wf_outranks(hop->rank, hop->there, page->way[at], page->link[at]);
}

/* Enters the steps that end the move, and leaves as hops the routes that they displace. */
static wf_status settle_endings(const flood *self) {
    wf_hops *hops = &self->query->hops;
    size_t count = hops->count;
    wf_index previous = WF_NOWHERE;
    wf_hops_sort(hops->items, count);
    hops->count = 0;
    for (size_t i = 0; i < count; i++) {
        wf_hop hop = hops->items[i];
        wf_page *page = wf_sheet_touch(&self->query->sheet, hop.here);
        unsigned at = hop.here % WF_PAGE_SIZE;
        if (!page) {
            return WF_NO_MEMORY;
        }
        if (hop.here != previous && displaces(self, page, &hop)) {
            if (page->cost[at] != WF_COST_INFINITE) {
                hops->items[hops->count++] = (wf_hop){page->cost[at], hop.here, page->link[at], 0};
            }
            page->cost[at] = hop.cost;
            page->link[at] = hop.there;
            page->marks[at] |= WF_ENDED;
            page->settled |= wf_page_bit(hop.here);
        }
        previous = hop.here;
    }
    return WF_OK;
}

wf_status wf_flood_move(wf_query *query, wf_index from, wf_turn turn) {
    wf_zoc zoc = query->mover->rules.zoc;
    flood self = {query, turn, WF_DRAINS | (zoc == WF_ZOC_STOP ? WF_IN_ZONE : 0)};
    WF_TRY(wf_query_mark(query, &from, 1));
    wf_query_start_flood(query);
    WF_TRY(offer(query, (wf_hop){0, from, WF_NOWHERE, 0}));
    WF_TRY(spread(&self, from));
    return settle_endings(&self);
}
