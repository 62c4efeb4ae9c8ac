#include "core/move/reach.h"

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
            wf_page *page = wf_sheet_find(&query->sheet, index);
            unsigned at = index % WF_PAGE_SIZE;
            if (page->settled & wf_page_bit(index)) {
                continue;
            }
            page->settled |= wf_page_bit(index);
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

wf_status wf_reach_plan(wf_query *query, wf_index from, wf_turn turn, wf_reach *plan) {
    const wf_mover *mover = query->mover;
    flood self = {query, turn, WF_DRAINS | (mover->rules.zoc == WF_ZOC_STOP ? WF_IN_ZONE : 0)};
    WF_TRY(wf_query_mark(query, &from, 1));
    wf_query_start_flood(query, 0);
    WF_TRY(offer(query, (wf_hop){0, from, WF_NOWHERE, 0}));
    WF_TRY(spread(&self, from));
    WF_TRY(settle_endings(&self));

    wf_roster *roster = &plan->roster;
    *roster = wf_roster_plan(&query->sheet, &mover->map->frame, sizeof *plan);
    plan->turn = turn;
    plan->metric = wf_mover_metric(mover);
    plan->pass_count = query->hops.count;
    plan->footprint_count = mover->rules.footprint.count;
    plan->arrivals_at = wf_roster_extend(roster, roster->count, sizeof(wf_arrival));
    plan->passes_at = wf_roster_extend(roster, plan->pass_count, sizeof(wf_hop));
    plan->footprint_at = wf_roster_extend(roster, plan->footprint_count, sizeof(wf_cell));
    return WF_OK;
}

void wf_reach_fill(wf_reach *reach, const wf_reach *plan, const wf_query *query) {
    const wf_sheet *sheet = &query->sheet;
    wf_roster *roster = &reach->roster;
    *reach = *plan;
    wf_roster_fill(roster, sheet);
    wf_arrival *arrival = wf_roster_array(roster, reach->arrivals_at);
    for (size_t i = 0; i < sheet->used; i++) {
        const wf_page *page = sheet->pages.items[i];
        for (uint64_t rest = page->settled; rest; rest &= rest - 1) {
            int at = wf_lowest_bit(rest);
            *arrival++ = (wf_arrival){page->cost[at], page->link[at], page->marks[at]};
        }
    }
    wf_roster_copy(roster, reach->passes_at, query->hops.items, reach->pass_count * sizeof(wf_hop));
    wf_roster_copy(roster, reach->footprint_at, query->mover->rules.footprint.items,
                   reach->footprint_count * sizeof(wf_cell));
}

const wf_arrival *wf_reach_find(const wf_reach *reach, wf_index index) {
    uint32_t position = wf_roster_find(&reach->roster, index);
    return position == WF_NOWHERE ? NULL : &wf_reach_arrivals(reach)[position];
}

/* The route by which others pass through a cell. */
static wf_arrival find_pass(const wf_reach *reach, wf_index index) {
    const wf_hop *passes = wf_roster_array(&reach->roster, reach->passes_at);
    size_t at = wf_hops_find(passes, reach->pass_count, index);
    if (at < reach->pass_count && passes[at].here == index) {
        return (wf_arrival){passes[at].cost, passes[at].there, 0};
    }
    return wf_reach_arrivals(reach)[wf_roster_find(&reach->roster, index)];
}

wf_status wf_reach_route(wf_allocator *allocator, const wf_reach *reach, wf_index to,
                         wf_route *out) {
    wf_arrival arrival = wf_reach_arrivals(reach)[wf_roster_find(&reach->roster, to)];
    bool ended = arrival.marks & WF_ENDED;
    while (arrival.from != WF_NOWHERE) {
        wf_arrival before = find_pass(reach, arrival.from);
        WF_TRY(wf_route_append(allocator, out, to, arrival.spent - before.spent));
        to = arrival.from;
        arrival = before;
    }
    WF_TRY(wf_route_append(allocator, out, to, 0));
    wf_route_reverse(out);
    return wf_route_add_up(allocator, out, reach->turn.rounds_down, &reach->turn, ended);
}

wf_status wf_reach_stops(wf_allocator *allocator, const wf_reach *reach, bool covered,
                         wf_runs *out) {
    const wf_roster *roster = &reach->roster;
    const wf_cell *footprint = wf_roster_array(roster, reach->footprint_at);
    size_t count = covered ? reach->footprint_count : 1;
    for (size_t i = 0; i < count; i++) {
        for (wf_roll_call call = {.roster = roster}; wf_roll_call_next(&call);) {
            wf_index index = wf_index_beside(&roster->frame, call.index, footprint[i]);
            if (index != WF_NOWHERE &&
                !(wf_reach_arrivals(reach)[call.position].marks & WF_SHARED)) {
                WF_TRY(wf_runs_add(allocator, out, (wf_run){index, index + 1}));
            }
        }
    }
    if (count > 1) {
        wf_runs_tidy(out);
    }
    return WF_OK;
}
