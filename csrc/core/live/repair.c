/* There are two passes. The first takes the cost from each node that no arc supports any more, and
 * then from those that relied on it. What is left are the costs of real routes, so the second has
 * only to lower costs, by Dijkstra's algorithm from the nodes that the first has looked at. */
#include "core/live/repair.h"

#include "core/live/focus.h"

/* A repair takes several times as long for a node as a new search, so it gives up once it has
 * touched this share of them, and a few. */
enum {
    GIVE_UP_SHARE = 12,
    GIVE_UP_NODES = 64
};

typedef struct repair {
    wf_distances *distances;
    wf_query *query;
    wf_estimate estimate;
    size_t touched, most_touched;
    wf_indices suspects; /* their costs may have lost their support */
    wf_bucket openings;  /* their costs may fall */
} repair;

static void release(void *part) {
    repair *self = part;
    wf_free(self->suspects.items);
    wf_free(self->openings.items);
}

static const wf_part repair_part = {sizeof(repair), release};

static wf_status touch(repair *self) {
    return ++self->touched > self->most_touched ? WF_ABORTED : WF_OK;
}

/* The least cost that a node's seed and arcs offer it, or WF_UNREACHED. It may stop at any that is
 * no more than `enough`. */
WF_INLINE wf_status best_offer(const repair *self, wf_index node, wf_cost enough, wf_cost *out) {
    wf_around *around = &self->query->around;
    wf_arcs arcs = wf_arcs_of(around->mover, node, WF_LEAVING);
    *out = WF_UNREACHED;
    if (!(arcs.flags & WF_STANDS) || wf_covers_solid(around, node)) {
        return WF_OK;
    }
    const wf_seed *seed = wf_seeds_find(&self->distances->seeds, node);
    wf_cost best =
        seed ? wf_counted(wf_cost_from(seed->start_cost), around->free_bits) : WF_UNREACHED;
    for (wf_arc arc; best > enough && wf_next_arc(&arcs, &arc);) {
        wf_cost beyond = wf_distance_at(self->distances, arc.there);
        if (beyond + arc.cost < best) {
            WF_TRY(wf_price_arc(around, &arcs, &arc));
            best = arc.cost > 0 ? WF_MIN(best, beyond + arc.cost) : best;
        }
    }
    *out = best;
    return WF_OK;
}

static wf_status add_opening(repair *self, wf_index node) {
    return WF_PUSH(self->query->workspace->allocator, &self->openings, (wf_entry){.node = node});
}

/* Notes that the arcs which leave a node may have changed. */
static wf_status note_node(repair *self, wf_index node, bool cheaper) {
    WF_TRY(touch(self));
    WF_TRY(WF_PUSH(self->query->workspace->allocator, &self->suspects, node));
    return cheaper ? add_opening(self, node) : WF_OK;
}

/* A link depends on the node that it leads to, though the graph lists only that node. */
static wf_status note_links_to(repair *self, wf_index node) {
    const wf_mover *mover = self->query->mover;
    wf_arc link = {.there = WF_NOWHERE};
    while (mover->graph->has_links && wf_next_link(mover, node, WF_ARRIVING, &link)) {
        WF_TRY(note_node(self, link.there, true));
    }
    return WF_OK;
}

static wf_status note_arcs_to(repair *self, wf_index node) {
    wf_arcs arcs = wf_arcs_of(self->query->mover, node, WF_ARRIVING);
    for (wf_arc arc; wf_next_arc(&arcs, &arc);) {
        WF_TRY(note_node(self, arc.there, true));
    }
    return WF_OK;
}

static wf_status note_changes(repair *self, const wf_indices *repriced) {
    const wf_graph *graph = self->query->mover->graph;
    size_t first = (size_t)(self->distances->version - graph->changes_forgotten);
    for (size_t i = first; i < graph->changes.count; i++) {
        WF_TRY(note_node(self, graph->changes.items[i].node, graph->changes.items[i].cheaper));
        WF_TRY(note_links_to(self, graph->changes.items[i].node));
        if (self->query->mover->rules.leaps.count >
            0) { /* the far end of a new one may be unjudged */
            WF_TRY(note_arcs_to(self, graph->changes.items[i].node));
        }
    }
    for (size_t i = 0; i < repriced->count; i++) {
        WF_TRY(note_arcs_to(self, repriced->items[i]));
    }
    return WF_OK;
}

/* The order does not matter: a node whose support falls later is a suspect again. */
static wf_status drop_unsupported(repair *self) {
    wf_distances *distances = self->distances;
    for (size_t i = 0; i < self->suspects.count; i++) {
        wf_index node = self->suspects.items[i];
        wf_cost cost = wf_distance_at(distances, node);
        wf_cost offer = cost;
        WF_TRY(cost == WF_UNREACHED ? WF_OK : best_offer(self, node, cost, &offer));
        if (offer <= cost) {
            continue;
        }
        WF_TRY(touch(self));
        WF_TRY(add_opening(self, node));
        WF_TRY(wf_distances_set(distances, node, cost, WF_UNREACHED));
        wf_arcs arcs = wf_arcs_of(self->query->mover, node, WF_ARRIVING);
        for (wf_arc arc; wf_next_arc(&arcs, &arc);) {
            wf_cost before = wf_distance_at(distances, arc.there);
            if (before != WF_UNREACHED && before >= cost + arc.cost) {
                WF_TRY(WF_PUSH(self->query->workspace->allocator, &self->suspects, arc.there));
            }
        }
    }
    return WF_OK;
}

WF_INLINE wf_status lower(repair *self, wf_index node, wf_cost cost) {
    wf_distances *distances = self->distances;
    wf_cost known = wf_distance_at(distances, node);
    if (cost < known && cost + wf_from_focus(&self->estimate, node) <= distances->limit &&
        !wf_covers_solid(&self->query->around, node)) {
        WF_TRY(wf_distances_set(distances, node, known, cost));
        wf_queue_push(&self->query->queue, cost - distances->base, (wf_entry){cost, node, 0});
    }
    return WF_OK;
}

/* All offers are found before any is taken, so that only the rim of a dropped area is queued. */
static wf_status queue_openings(repair *self) {
    wf_query *query = self->query;
    const wf_graph *graph = query->mover->graph;
    wf_entry *openings = self->openings.items;
    wf_cost least = WF_UNREACHED;
    for (size_t i = 0; i < self->openings.count; i++) {
        WF_TRY(best_offer(self, openings[i].node, -WF_UNREACHED, &openings[i].cost));
        least = WF_MIN(least, openings[i].cost);
    }
    wf_queue_start(&query->queue, query->workspace->allocator, least - self->distances->base,
                   wf_highest_bit((uint64_t)graph->least_step),
                   WF_MAX(graph->range.most, graph->dearest));
    for (size_t i = 0; i < self->openings.count; i++) {
        WF_TRY(lower(self, openings[i].node, openings[i].cost));
    }
    return WF_OK;
}

/* Buckets are no wider than the cheapest step, so each node is expanded once. */
static wf_status spread(repair *self) {
    wf_query *query = self->query;
    self->most_touched += self->openings.count; /* those have been counted */
    for (wf_entry entry; wf_queue_pop(&query->queue, WF_COST_INFINITE, &entry);) {
        if (entry.cost != wf_distance_at(self->distances, entry.node)) {
            continue;
        }
        WF_TRY(touch(self));
        wf_arcs arcs = wf_arcs_of(query->mover, entry.node, WF_ARRIVING);
        for (wf_arc arc; wf_next_arc(&arcs, &arc);) {
            if (entry.cost + arc.cost < wf_distance_at(self->distances, arc.there)) {
                WF_TRY(wf_price_arc(&query->around, &arcs, &arc));
                WF_TRY(arc.cost > 0 ? lower(self, arc.there, entry.cost + arc.cost) : WF_OK);
            }
        }
    }
    return WF_OK;
}

static wf_status run(repair *self, const wf_indices *repriced) {
    WF_TRY(note_changes(self, repriced));
    WF_TRY(drop_unsupported(self));
    WF_TRY(queue_openings(self));
    return spread(self);
}

/* The graph's changes must tell all. They do not if a step function can read the map, or if a zone,
 * which an edit can reshape, forbids or prices steps. A cost past the limits must raise as in a new
 * field. */
static bool can_repair(const wf_distances *distances, const wf_query *query) {
    const wf_mover *mover = query->mover;
    return distances->graph == mover->graphs_joined &&
           distances->version >= mover->graph->changes_forgotten && !mover->graph->has_refusals &&
           !mover->rules.has_step_function &&
           !(mover->has_walls && query->around.enemy_count > 0 &&
             (mover->rules.zoc == WF_ZOC_FORBID || mover->rules.zoc_cost > 0));
}

wf_status wf_distances_repair(wf_distances *distances, wf_query *query,
                              const wf_indices *repriced) {
    const wf_mover *mover = query->mover;
    repair *self = wf_workspace_part(query->workspace, &repair_part);
    WF_TRY(self ? wf_query_begin(query) : WF_NO_MEMORY);
    if (!can_repair(distances, query) ||
        !wf_focus_estimate(distances, &query->around, &self->estimate)) {
        distances->graph = 0;
        return WF_OK;
    }
    self->distances = distances;
    self->query = query;
    self->touched = self->suspects.count = self->openings.count = 0;
    self->most_touched = distances->count / GIVE_UP_SHARE + GIVE_UP_NODES;
    wf_status status = run(self, repriced);
    WF_TRIM(&self->suspects);
    WF_TRIM(&self->openings);
    status = wf_query_finish(query, status, (int64_t)self->touched);
    if (status == WF_OK) {
        wf_distances_set_current(distances, mover);
        return WF_OK;
    }
    distances->graph = 0;
    return status == WF_NO_MEMORY ? status : WF_OK;
}
