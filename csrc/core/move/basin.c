#include "core/move/basin.h"

#include "core/move/broad.h"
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
    wf_query_start_flood(query);
    const flood open = {query, self->limit, WF_COST_INFINITE};
    for (size_t i = 0; i < seeds->count; i++) {
        wf_hop seed = seeds->items[i];
        wf_page *page = wf_sheet_touch(&query->sheet, seed.here);
        WF_TRY(page ? lower(&open, page, seed.here, seed.cost) : WF_NO_MEMORY);
    }
    return WF_OK;
}

/* A barred cell gets a cost, as a start would, but no route goes through it. WF_TOO_LARGE if more
 * than `most` cells came up. */
static wf_status spread_on_sheet(const flood *self, uint64_t most) {
    wf_query *query = self->query;
    const wf_mover *mover = query->mover;
    bool plain = wf_query_is_plain(query);
    WF_TRY(query->seeds.count > most ? WF_TOO_LARGE : sow(self));
    while (!wf_buckets_are_empty(&query->buckets)) {
        wf_indices bucket;
        WF_TRY(wf_buckets_take(&query->buckets, &bucket));
        if (bucket.count > most) {
            return WF_TOO_LARGE;
        }
        most -= bucket.count;
        query->workspace->work += bucket.count;
        for (size_t i = 0; i < bucket.count; i++) {
            wf_index index = bucket.items[i];
            wf_page *page = wf_sheet_settle(&query->sheet, index);
            unsigned at = index % WF_PAGE_SIZE;
            if (!page) {
                continue;
            }
            page->link[at] = mover->kinds.items[mover->map->terrain[index]];
            if (!(page->marks[at] & WF_BARRED)) {
                WF_TRY(plain ? expand_plain(self, index, page->cost[at])
                             : expand(self, index, page->cost[at]));
            }
        }
    }
    return WF_OK;
}

/* Whether the limit keeps the flood to a small part of the map. */
static bool is_confined(const flood *self) {
    const wf_query *query = self->query;
    double area = 0;
    for (size_t i = 0; i < query->seeds.count; i++) {
        wf_cost steps = (self->limit - query->seeds.items[i].cost) / wf_query_least_step(query);
        area +=
            self->ceiling < WF_COST_INFINITE ? 1 : 2 * ((double)steps + 1) * ((double)steps + 1);
    }
    return area * 16 < wf_frame_size(&query->mover->map->frame);
}

/* A plain flood moves to flat arrays once it is large enough to pay for them. */
static wf_status spread(const flood *self, wf_broad **broad) {
    wf_query *query = self->query;
    uint64_t small = wf_frame_size(&query->mover->map->frame) / 256 + 24;
    bool may_move = wf_query_is_plain(query) && !query->on_sheet && !query->workspace->frugal &&
                    !is_confined(self);
    wf_status status = spread_on_sheet(self, may_move ? small : UINT64_MAX);
    *broad = NULL;
    if (status != WF_TOO_LARGE) {
        return status;
    }
    return wf_broad_flood(query, self->limit, self->ceiling < WF_COST_INFINITE, broad);
}

static wf_status add_seed(wf_query *query, wf_index index, wf_cost cost) {
    return WF_PUSH(query->workspace->allocator, &query->seeds, (wf_hop){cost, index, index, 0});
}

static wf_status flood_to_goals(wf_query *query, wf_cost limit, wf_broad **broad) {
    wf_indices *goals = &query->targets;
    wf_indices_tidy(goals);
    query->seeds.count = 0;
    WF_TRY(wf_query_mark(query, goals->items, goals->count));
    limit = wf_most_within(limit, query->mover->rules.rounds_down);
    for (size_t i = 0; i < goals->count; i++) {
        wf_index goal = goals->items[i];
        wf_cost cost = wf_cost_from(wf_amounts_find(&query->start_costs, goal));
        bool wanted = false;
        WF_TRY(can_stand(query, goal, &wanted));
        WF_TRY(wanted && cost <= limit ? add_seed(query, goal, cost) : WF_OK);
    }
    return spread(&(flood){query, limit, WF_COST_INFINITE}, broad);
}

static wf_status seed_flight(wf_query *query, wf_index index, wf_cost cost, double flight) {
    return add_seed(query, index, wf_cost_from(wf_cost_points(cost) * -flight));
}

static wf_status flood_away(wf_query *query, double flight, wf_broad **broad) {
    query->seeds.count = 0;
    for (wf_index index = *broad ? wf_broad_next(*broad, 0) : WF_NOWHERE; index != WF_NOWHERE;
         index = wf_broad_next(*broad, index + 1)) {
        WF_TRY(seed_flight(query, index, wf_broad_cost(*broad, index), flight));
    }
    wf_sheet_sort(&query->sheet);
    for (size_t i = 0; !*broad && i < query->sheet.used; i++) {
        const wf_page *page = query->sheet.pages.items[i];
        for (uint64_t rest = page->settled; rest; rest &= rest - 1) {
            wf_index at = (wf_index)wf_lowest_bit(rest);
            WF_TRY(seed_flight(query, page->number * WF_PAGE_SIZE + at, page->cost[at], flight));
        }
    }
    WF_TRY(wf_query_mark(query, NULL, 0));
    return spread(&(flood){query, 0, 0}, broad);
}

wf_status wf_field_flood(wf_query *query, wf_cost limit, double flight, wf_field_plan *plan) {
    const wf_mover *mover = query->mover;
    wf_field *header = &plan->header;
    wf_roster *roster = &header->roster;
    WF_TRY(flood_to_goals(query, limit, &plan->broad));
    WF_TRY(flight > 0 ? flood_away(query, flight, &plan->broad) : WF_OK);
    wf_hops_sort(query->hops.items, query->hops.count);
    *roster = plan->broad ? wf_broad_plan(plan->broad, &mover->map->frame, sizeof *header)
                          : wf_roster_plan(&query->sheet, &mover->map->frame, sizeof *header);
    plan->edits = mover->map->edits;
    header->is_even = plan->broad && wf_broad_is_even(plan->broad);
    header->rounds_down = mover->rules.rounds_down;
    header->diagonal = mover->rules.diagonal;
    header->ranks = mover->ranks;
    header->hop_count = query->hops.count;
    header->footprint_count = mover->rules.footprint.count;
    header->costs_at = wf_roster_extend(roster, roster->count, sizeof(wf_cost));
    header->points_at =
        wf_roster_extend(roster, header->is_even ? 1 : roster->count, sizeof(double));
    header->ways_at = wf_roster_extend(roster, roster->count, sizeof(uint8_t));
    header->hops_at = wf_roster_extend(roster, header->hop_count, sizeof(wf_hop));
    header->footprint_at = wf_roster_extend(roster, header->footprint_count, sizeof(wf_cell));
    return WF_OK;
}

static void copy_sheet(wf_field *field, const wf_sheet *sheet, const wf_rules *rules) {
    wf_roster *roster = &field->roster;
    wf_cost *costs = wf_roster_array(roster, field->costs_at);
    double *points = wf_roster_array(roster, field->points_at);
    uint8_t *ways = wf_roster_array(roster, field->ways_at);
    wf_roster_fill(roster, sheet);
    for (size_t i = 0; i < sheet->used; i++) {
        const wf_page *page = sheet->pages.items[i];
        for (uint64_t rest = page->settled; rest; rest &= rest - 1) {
            int at = wf_lowest_bit(rest);
            *costs++ = page->cost[at];
            *points++ = wf_rules_points(rules, page->link[at]);
            *ways++ = page->way[at];
        }
    }
}

bool wf_field_fill(wf_field *field, const wf_field_plan *plan, const wf_query *query) {
    const wf_rules *rules = &query->mover->rules;
    wf_roster *roster = &field->roster;
    if (plan->broad && query->mover->map->edits != plan->edits) {
        return false;
    }
    *field = plan->header;
    if (plan->broad) {
        wf_broad_fill(plan->broad, query, field);
    } else {
        copy_sheet(field, &query->sheet, rules);
    }
    wf_roster_copy(roster, field->hops_at, query->hops.items, field->hop_count * sizeof(wf_hop));
    wf_roster_copy(roster, field->footprint_at, rules->footprint.items,
                   field->footprint_count * sizeof(wf_cell));
    return true;
}
