#include "core/live/focus.h"

bool wf_focus_estimate(const wf_distances *self, const wf_around *around, wf_estimate *out) {
    wf_estimate_start(out, around, NULL, WF_LEAVING, WF_COST_INFINITE);
    if (self->has_focus) {
        wf_estimate_aim(out, self->focus);
    }
    return !self->has_focus || (out->straight == self->straight && out->diagonal == self->diagonal);
}

typedef struct search {
    wf_distances *distances;
    wf_query *query;
    wf_estimate estimate;
    int64_t expanded;
} search;

WF_INLINE wf_status offer(search *self, wf_index node, wf_cost known, wf_cost cost) {
    WF_TRY(wf_distances_set(self->distances, node, known, cost));
    wf_queue_push(&self->query->queue, cost + wf_from_focus(&self->estimate, node),
                  (wf_entry){cost, node, 0});
    return WF_OK;
}

WF_INLINE wf_status expand(search *self, wf_entry entry) {
    wf_around *around = &self->query->around;
    wf_arcs arcs = wf_arcs_of(around->mover, entry.node, WF_ARRIVING);
    self->expanded++;
    for (wf_arc arc; wf_next_arc(&arcs, &arc);) {
        wf_cost known = wf_distance_at(self->distances, arc.there);
        if (entry.cost + arc.cost < known) {
            WF_TRY(wf_price_arc(around, &arcs, &arc));
            bool lowers = arc.cost > 0 && entry.cost + arc.cost < known;
            WF_TRY(lowers ? offer(self, arc.there, known, entry.cost + arc.cost) : WF_OK);
        }
    }
    return WF_OK;
}

/* A step can lead into the same bucket, and lower a node that was expanded. Taking the oldest entry
 * first keeps that rare. */
static wf_status expand_bucket(search *self) {
    wf_bucket *bucket = wf_queue_bucket(&self->query->queue);
    for (size_t i = 0; i < bucket->count && !wf_query_has_failed(self->query); i++) {
        wf_entry entry = bucket->items[i];
        if (entry.cost == wf_distance_at(self->distances, entry.node)) {
            WF_TRY(expand(self, entry));
        }
    }
    bucket->count = 0;
    return WF_OK;
}

static wf_status start(search *self, bool narrow) {
    wf_distances *distances = self->distances;
    wf_query *query = self->query;
    const wf_graph *graph = query->mover->graph;
    WF_TRY(wf_distances_blank(distances, query, narrow));
    wf_queue_start(&query->queue, query->workspace->allocator, 0,
                   wf_highest_bit((uint64_t)graph->least_step),
                   2 * WF_MAX(graph->range.most, graph->dearest));
    for (size_t i = 0; i < distances->seeds.count; i++) {
        wf_index goal = distances->seeds.items[i].goal;
        WF_TRY(wf_stands(query->mover, goal) ? offer(self, goal, WF_UNREACHED, 0) : WF_OK);
    }
    query->workspace->work += distances->seeds.count;
    return WF_OK;
}

static wf_status run(search *self, wf_extent extent, bool narrow) {
    wf_distances *distances = self->distances;
    wf_queue *queue = &self->query->queue;
    wf_cost lead = wf_from_focus(&self->estimate, extent.wanted) + extent.spare;
    WF_TRY(start(self, narrow));
    distances->limit = WF_COST_INFINITE;
    while (!wf_query_has_failed(self->query) && wf_queue_advance(queue, WF_COST_INFINITE)) {
        wf_cost floor = wf_queue_floor(queue);
        if (floor > extent.least && floor > wf_distance_at(distances, extent.wanted) + lead) {
            distances->limit = floor - 1;
            break;
        }
        WF_TRY(expand_bucket(self));
    }
    /* The costs of the nodes that are still queued may not be the least. */
    for (wf_entry entry; wf_queue_pop(queue, WF_COST_INFINITE, &entry);) {
        if (entry.cost == wf_distance_at(distances, entry.node)) {
            WF_TRY(wf_distances_set(distances, entry.node, entry.cost, WF_UNREACHED));
        }
    }
    return WF_OK;
}

wf_status wf_distances_search(wf_distances *self, wf_query *query, wf_extent extent) {
    search state = {.distances = self, .query = query};
    self->graph = 0;
    WF_TRY(wf_query_begin(query));
    self->has_focus = extent.focus != WF_NOWHERE;
    self->focus = extent.focus;
    wf_focus_estimate(self, &query->around, &state.estimate);
    self->straight = state.estimate.straight;
    self->diagonal = state.estimate.diagonal;
    wf_status status = run(&state, extent, true);
    if (status == WF_TOO_LARGE) {
        wf_pages_free(&self->costs);
        status = run(&state, extent, false);
    }
    WF_TRY(wf_query_finish(query, status, state.expanded));
    wf_distances_set_current(self, query->mover);
    return WF_OK;
}
