#include "core/move/field.h"

#include "core/move/turn.h"
#include "core/move/ways.h"

/* The flood runs against the steps. On the sheet, a cell's `way` has a bit for each usual step
 * from it that may lead nearer, and `link` is the kind of its terrain once it is settled. */
typedef struct flood {
    wf_query *query;
    wf_cost limit;
    wf_cost ceiling; /* cells that cost more are left alone: in flight, all but the seeds */
} flood;

static inline wf_status lower(const flood *self, wf_page *page, wf_index index, wf_cost cost) {
    wf_cost *known = &page->cost[index % WF_PAGE_SIZE];
    if (cost >= *known || cost > self->limit || *known > self->ceiling) {
        return WF_OK;
    }
    *known = cost;
    return wf_buckets_add(&self->query->buckets, cost, index);
}

static inline wf_status expand_plain(const flood *self, wf_index to, wf_cost cost) {
    const wf_mover *mover = self->query->mover;
    wf_grid grid = mover->map->frame.grid;
    wf_terrain terrain = mover->map->terrain[to];
    wf_cost straight = cost + mover->straight.items[terrain];
    wf_cost diagonal = cost + mover->diagonal.items[terrain];
    wf_index neighbors[WF_MAX_DIRECTIONS];
    wf_mover_neighbors(mover, to, neighbors);
    for (unsigned rest = wf_mover_open_ways(mover, neighbors); rest; rest &= rest - 1) {
        int direction = wf_lowest_bit(rest);
        wf_index from = neighbors[direction];
        wf_page *page = wf_sheet_touch(&self->query->sheet, from);
        if (!page) {
            return WF_NO_MEMORY;
        }
        page->way[from % WF_PAGE_SIZE] |= (uint8_t)(1 << wf_opposite(grid, direction));
        WF_TRY(lower(self, page, from, wf_is_diagonal(grid, direction) ? diagonal : straight));
    }
    return WF_OK;
}

/* A field has a cost only where a unit can be: on passable terrain, or where a rule leads. */
static wf_status can_stand(wf_query *query, wf_index index, bool *out) {
    *out = wf_fits(query->mover, index);
    if (*out || !query->mover->bridges) {
        return WF_OK;
    }
    wf_ways ways;
    wf_step step = {0};
    wf_ways_start(&ways, query, index, WF_ARRIVING);
    while (!*out && wf_ways_next(&ways, &step)) {
        if (wf_map_has(query->mover->map, step.from)) {
            WF_TRY(wf_step_judge_ground(query, &step));
            *out = !step.forbidden;
        }
    }
    return WF_OK;
}

static wf_status note_step(wf_query *query, wf_page *page, const wf_step *step) {
    const wf_mover *mover = query->mover;
    wf_grid grid = mover->map->frame.grid;
    bool diagonal = wf_is_diagonal(grid, step->direction);
    const wf_cost *usual = diagonal ? mover->diagonal.items : mover->straight.items;
    if (step->direction != WF_LINKED && step->cost == usual[mover->map->terrain[step->to]]) {
        page->way[step->from % WF_PAGE_SIZE] |= (uint8_t)(1 << step->direction);
        return WF_OK;
    }
    wf_hop hop = {step->cost, step->from, step->to, mover->ranks.ahead[step->direction]};
    return WF_PUSH(query->workspace->allocator, &query->hops, hop);
}

static wf_status expand(const flood *self, wf_index to, wf_cost cost) {
    wf_query *query = self->query;
    wf_ways ways;
    wf_step step = {0};
    wf_ways_start(&ways, query, to, WF_ARRIVING);
    while (wf_ways_next(&ways, &step)) {
        bool wanted = false;
        if (wf_sheet_cost(&query->sheet, step.from) > cost) {
            WF_TRY(can_stand(query, step.from, &wanted));
        }
        WF_TRY(wanted ? wf_step_judge(query, &step) : WF_OK);
        if (wanted && !step.forbidden) {
            wf_page *page = wf_sheet_touch(&query->sheet, step.from);
            WF_TRY(page ? note_step(query, page, &step) : WF_NO_MEMORY);
            WF_TRY(lower(self, page, step.from, cost + step.cost));
        }
    }
    return WF_OK;
}

static wf_status sow(const flood *self) {
    wf_query *query = self->query;
    const wf_hops *seeds = &query->seeds;
    wf_cost base = WF_COST_INFINITE;
    for (size_t i = 0; i < seeds->count; i++) {
        base = WF_MIN(base, seeds->items[i].cost);
    }
    wf_query_start_flood(query, base);
    const flood open = {query, self->limit, WF_COST_INFINITE};
    for (size_t i = 0; i < seeds->count; i++) {
        wf_hop seed = seeds->items[i];
        wf_page *page = wf_sheet_touch(&query->sheet, seed.here);
        WF_TRY(page ? lower(&open, page, seed.here, seed.cost) : WF_NO_MEMORY);
    }
    return WF_OK;
}

/* A barred cell gets a cost, as a start would, but no route goes through it. */
static wf_status spread(const flood *self) {
    wf_query *query = self->query;
    const wf_mover *mover = query->mover;
    bool plain = wf_query_is_plain(query);
    WF_TRY(sow(self));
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
            page->link[at] = mover->kinds.items[mover->map->terrain[index]];
            if (!(page->marks[at] & WF_BARRED)) {
                WF_TRY(plain ? expand_plain(self, index, page->cost[at])
                             : expand(self, index, page->cost[at]));
            }
        }
    }
    return WF_OK;
}

static wf_status add_seed(wf_query *query, wf_index index, wf_cost cost) {
    return WF_PUSH(query->workspace->allocator, &query->seeds, (wf_hop){cost, index, index, 0});
}

static wf_status flood_to_goals(wf_query *query, wf_cost limit) {
    wf_indices *goals = &query->targets;
    wf_indices_tidy(goals);
    WF_TRY(wf_query_mark(query, goals->items, goals->count));
    query->seeds.count = 0;
    for (size_t i = 0; i < goals->count; i++) {
        wf_index goal = goals->items[i];
        wf_cost cost = wf_cost_from(wf_amounts_find(&query->start_costs, goal));
        bool wanted = false;
        WF_TRY(can_stand(query, goal, &wanted));
        WF_TRY(wanted ? add_seed(query, goal, cost) : WF_OK);
    }
    limit = wf_most_within(limit, query->mover->rules.rounds_down);
    return spread(&(flood){query, limit, WF_COST_INFINITE});
}

static wf_status flood_away(wf_query *query, double flight) {
    const wf_sheet *sheet = &query->sheet;
    query->seeds.count = 0;
    for (size_t i = 0; i < sheet->used; i++) {
        const wf_page *page = sheet->pages.items[i];
        for (uint64_t rest = page->settled; rest; rest &= rest - 1) {
            int at = wf_lowest_bit(rest);
            wf_cost cost = wf_cost_from(wf_cost_points(page->cost[at]) * -flight);
            WF_TRY(add_seed(query, page->number * WF_PAGE_SIZE + (wf_index)at, cost));
        }
    }
    WF_TRY(wf_query_mark(query, NULL, 0));
    return spread(&(flood){query, 0, 0});
}

wf_status wf_field_plan(wf_query *query, wf_cost limit, double flight, wf_field *plan) {
    const wf_rules *rules = &query->mover->rules;
    wf_roster *roster = &plan->roster;
    WF_TRY(flood_to_goals(query, limit));
    if (flight > 0) {
        wf_sheet_sort(&query->sheet);
        WF_TRY(flood_away(query, flight));
    }
    wf_hops_sort(query->hops.items, query->hops.count);
    *roster = wf_roster_plan(&query->sheet, &query->mover->map->frame, sizeof *plan);
    plan->rounds_down = rules->rounds_down;
    plan->diagonal = rules->diagonal;
    plan->ranks = query->mover->ranks;
    plan->hop_count = query->hops.count;
    plan->footprint_count = rules->footprint.count;
    plan->costs_at = wf_roster_extend(roster, roster->count, sizeof(wf_cost));
    plan->points_at = wf_roster_extend(roster, roster->count, sizeof(double));
    plan->ways_at = wf_roster_extend(roster, roster->count, sizeof(uint8_t));
    plan->hops_at = wf_roster_extend(roster, plan->hop_count, sizeof(wf_hop));
    plan->footprint_at = wf_roster_extend(roster, plan->footprint_count, sizeof(wf_cell));
    return WF_OK;
}

void wf_field_fill(wf_field *field, const wf_field *plan, const wf_query *query) {
    const wf_rules *rules = &query->mover->rules;
    const wf_sheet *sheet = &query->sheet;
    wf_roster *roster = &field->roster;
    *field = *plan;
    wf_roster_fill(roster, sheet);
    wf_cost *costs = wf_roster_array(roster, field->costs_at);
    double *points = wf_roster_array(roster, field->points_at);
    uint8_t *ways = wf_roster_array(roster, field->ways_at);
    for (size_t i = 0; i < sheet->used; i++) {
        const wf_page *page = sheet->pages.items[i];
        for (uint64_t rest = page->settled; rest; rest &= rest - 1) {
            int at = wf_lowest_bit(rest);
            *costs++ = page->cost[at];
            *points++ = wf_rules_points(rules, page->link[at]);
            *ways++ = page->way[at];
        }
    }
    wf_roster_copy(roster, field->hops_at, query->hops.items, field->hop_count * sizeof(wf_hop));
    wf_roster_copy(roster, field->footprint_at, rules->footprint.items,
                   field->footprint_count * sizeof(wf_cell));
}

static wf_cost exact_cost(const wf_field *field, uint32_t position) {
    return ((const wf_cost *)wf_roster_array(&field->roster, field->costs_at))[position];
}

wf_cost wf_field_cost(const wf_field *field, uint32_t position) {
    return wf_reported(exact_cost(field, position), field->rounds_down);
}

static bool is_before(const wf_hop *a, const wf_hop *b) {
    return a->cost != b->cost ? a->cost < b->cost
                              : wf_outranks(a->rank, a->there, b->rank, b->there);
}

/* The search for one step among those from a cell. */
typedef struct choice {
    wf_cost own;         /* the cell's cost */
    const wf_hop *after; /* or NULL */
    wf_hop best;
} choice;

static void weigh(choice *self, wf_hop hop, wf_cost beyond) {
    hop.cost += beyond;
    if (beyond < self->own && (!self->after || is_before(self->after, &hop)) &&
        is_before(&hop, &self->best)) {
        self->best = hop;
    }
}

bool wf_field_step(const wf_field *field, wf_index from, bool first, wf_hop *step) {
    const wf_roster *roster = &field->roster;
    const wf_frame *frame = &roster->frame;
    const double *points = wf_roster_array(roster, field->points_at);
    const uint8_t *ways = wf_roster_array(roster, field->ways_at);
    const wf_hop *hops = wf_roster_array(roster, field->hops_at);
    uint32_t position = wf_roster_find(roster, from);
    choice self = {exact_cost(field, position), first ? NULL : step, {.cost = WF_COST_INFINITE}};
    for (unsigned rest = ways[position]; rest; rest &= rest - 1) {
        int direction = wf_lowest_bit(rest);
        wf_index to = wf_frame_step(frame, wf_index_spot(frame, from), direction);
        uint32_t there = wf_roster_find(roster, to);
        double factor = wf_is_diagonal(frame->grid, direction) ? field->diagonal : 1;
        wf_hop hop = {wf_cost_from(points[there] * factor), from, to,
                      field->ranks.ahead[direction]};
        weigh(&self, hop, exact_cost(field, there));
    }
    size_t at = wf_hops_find(hops, field->hop_count, from);
    for (; at < field->hop_count && hops[at].here == from; at++) {
        weigh(&self, hops[at], exact_cost(field, wf_roster_find(roster, hops[at].there)));
    }
    *step = self.best;
    return first ? self.best.cost == self.own : self.best.cost < WF_COST_INFINITE;
}

wf_status wf_field_route(wf_allocator *allocator, const wf_field *field, wf_index from,
                         wf_route *out) {
    wf_hop step = {.there = from};
    WF_TRY(wf_route_append(allocator, out, from, 0));
    while (wf_field_step(field, step.there, true, &step)) {
        wf_cost beyond = exact_cost(field, wf_roster_find(&field->roster, step.there));
        WF_TRY(wf_route_append(allocator, out, step.there, step.cost - beyond));
    }
    return wf_route_add_up(allocator, out, field->rounds_down, NULL, false);
}
