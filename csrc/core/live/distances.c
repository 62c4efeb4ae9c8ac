#include "core/live/distances.h"

#include <stdlib.h>

/* The costs of a search, on their way into pages. */
typedef WF_VECTOR(wf_cost) cost_list;

static void release(void *part) {
    wf_free(((cost_list *)part)->items);
}

static const wf_part list_part = {sizeof(cost_list), release};

static wf_seed seed_at(const wf_query *query, size_t n) {
    const wf_pages *costs = &query->start_costs;
    wf_index goal = query->goals.items[n];
    return (wf_seed){goal, costs->used.count ? *(const double *)wf_pages_read(costs, goal) : 0};
}

wf_status wf_seeds_save(wf_seeds *seeds, wf_query *query) {
    wf_indices_tidy(&query->goals);
    WF_TRY(WF_RESERVE(query->workspace->allocator, seeds, query->goals.count));
    for (seeds->count = 0; seeds->count < query->goals.count; seeds->count++) {
        seeds->items[seeds->count] = seed_at(query, seeds->count);
    }
    return WF_OK;
}

wf_status wf_seeds_load(const wf_seeds *seeds, wf_query *query) {
    wf_allocator *allocator = query->workspace->allocator;
    uint64_t failures = allocator->failures;
    WF_TRY(WF_RESERVE(allocator, &query->goals, seeds->count));
    query->goals.count = seeds->count;
    wf_pages_clear(&query->start_costs);
    for (size_t i = 0; i < seeds->count; i++) {
        wf_seed seed = seeds->items[i];
        query->goals.items[i] = seed.goal;
        if (seed.start_cost != 0) {
            /* The seeds came from this query, so its start costs have been started. */
            *(double *)wf_pages_write(&query->start_costs, seed.goal) = seed.start_cost;
        }
    }
    return allocator->failures == failures ? WF_OK : WF_NO_MEMORY;
}

const wf_seed *wf_seeds_find(const wf_seeds *seeds, wf_index index) {
    if (seeds->count == 0 || index < seeds->items[0].goal ||
        index > seeds->items[seeds->count - 1].goal) {
        return NULL;
    }
    return bsearch(&index, seeds->items, seeds->count, sizeof(wf_seed), wf_compare_indices);
}

void wf_distances_free(wf_distances *self) {
    wf_free(self->seeds.items);
    wf_pages_free(&self->costs);
}

wf_status wf_distances_take_goals(wf_distances *self, wf_query *query) {
    wf_indices_tidy(&query->goals);
    bool same = self->seeds.count == query->goals.count;
    for (size_t i = 0; same && i < self->seeds.count; i++) {
        wf_seed seed = seed_at(query, i);
        same = seed.goal == self->seeds.items[i].goal &&
               seed.start_cost == self->seeds.items[i].start_cost;
    }
    self->graph = same ? self->graph : 0;
    return same ? WF_OK : wf_seeds_save(&self->seeds, query);
}

wf_status wf_distances_blank(wf_distances *self, const wf_query *query, bool narrow) {
    self->count = 0;
    return wf_pages_start(
        &self->costs, query->workspace->allocator, wf_frame_size(&query->mover->map->frame),
        narrow ? sizeof(uint32_t) : sizeof(wf_cost), narrow ? UINT8_MAX : (uint8_t)WF_UNREACHED);
}

/* Gives a blank page its members, whose costs are listed in order. */
static void store_page(wf_pages *costs, wf_set_word word, const wf_cost *listed) {
    size_t first = wf_pages_add(costs, false, word.page * WF_PAGE_SIZE);
    wf_cost *items = (wf_cost *)costs->items + first;
    costs->members[first / WF_PAGE_SIZE] = word.members;
    for (uint64_t rest = word.members; rest; rest &= rest - 1) {
        items[wf_lowest_bit(rest)] = *listed++;
    }
}

/* The graph lists changes only of nodes that it has judged, and a search may pass by a neighbor
 * without judging it. Listing the arcs that arrive at a node judges their other ends. */
static void judge_neighbors(const wf_query *query) {
    const wf_mover *mover = query->mover;
    int64_t effort = mover->graph->nodes.flat ? INT64_MAX : 0;
    if (effort > 0 && wf_graph_complete(mover, &effort)) {
        return;
    }
    for (size_t i = 0; i < query->words.count; i++) {
        wf_set_word word = query->words.items[i];
        for (uint64_t rest = word.members; rest; rest &= rest - 1) {
            wf_index index = word.page * WF_PAGE_SIZE + (wf_index)wf_lowest_bit(rest);
            wf_arcs arcs = wf_arcs_of(mover, index, WF_ARRIVING);
            for (wf_arc arc; wf_next_arc(&arcs, &arc);) {
            }
        }
    }
}

wf_status wf_distances_build(wf_distances *self, wf_query *query, wf_cost limit) {
    cost_list *listed = wf_workspace_part(query->workspace, &list_part);
    wf_dijkstra *dijkstra = NULL;
    self->graph = 0;
    WF_TRY(listed ? wf_seeds_load(&self->seeds, query) : WF_NO_MEMORY);
    WF_TRY(wf_dijkstra_field(query, limit, 0, &dijkstra));
    self->limit = wf_most_within(limit, wf_rounding_of(&query->around));
    WF_TRY(wf_distances_blank(self, query, false));
    self->count = wf_cell_set_plan(&query->words, &query->mover->map->frame, 0).count;
    self->base = dijkstra->base;
    WF_TRY(WF_RESERVE(query->workspace->allocator, listed, self->count));
    wf_dijkstra_copy(dijkstra, listed->items);
    wf_dijkstra_end(dijkstra);
    for (size_t i = 0; i < query->words.count; i++) {
        wf_set_word word = query->words.items[i];
        store_page(&self->costs, word, listed->items + word.before);
    }
    if (query->workspace->memory_capped) {
        WF_TRIM(listed);
    }
    judge_neighbors(query);
    WF_TRY(wf_query_finish(query, WF_OK, 0));
    wf_distances_set_current(self, query->mover);
    return WF_OK;
}

bool wf_distances_next(const wf_distances *self, wf_around *around, wf_index from, bool first,
                       wf_field_step *step) {
    wf_cost own = wf_distance_at(self, from);
    wf_field_step best = {.total = WF_COST_INFINITE};
    wf_arcs arcs = wf_arcs_of(around->mover, from, WF_LEAVING);
    for (wf_arc arc;
         !(first && best.total == own && best.rank < WF_LEAPING) && wf_next_arc(&arcs, &arc);) {
        wf_cost beyond = wf_distance_at(self, arc.there);
        if (beyond < own && wf_price_arc(around, &arcs, &arc) == WF_OK && arc.cost > 0) {
            wf_field_step offer = {beyond + arc.cost, arc.there, arc.there, arc.rank};
            if (wf_step_is_before(&offer, &best) && (first || wf_step_is_before(step, &offer))) {
                best = offer;
            }
        }
    }
    *step = best;
    return first ? best.total == own : best.total < WF_COST_INFINITE;
}

wf_status wf_distances_route(const wf_distances *self, wf_around *around, wf_index from,
                             wf_route *out) {
    wf_allocator *allocator = around->workspace->allocator;
    wf_field_step step = {.to = from};
    WF_TRY(wf_route_append(allocator, out, from, 0));
    while (wf_distances_next(self, around, step.to, true, &step)) {
        WF_TRY(
            wf_route_append(allocator, out, step.to, step.total - wf_distance_at(self, step.to)));
    }
    return wf_route_add_up(allocator, out, wf_rounding_of(around), NULL, false);
}
