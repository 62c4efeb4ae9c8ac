#include "core/live/live_field.h"

#include "core/live/repair.h"

/* Flat costs are quicker to read, and take little more memory once this share of cells has one. */
enum {
    FLAT_SHARE = 4
};

void wf_live_field_free(wf_live_field *self) {
    wf_workspace_free(&self->workspace);
    wf_distances_free(&self->distances);
    wf_free(self->snapshot);
    wf_free(self->repriced.items);
}

static bool is_asked(const wf_live_field *self) {
    return self->query->mover->rules.has_step_function;
}

/* Lists the cells whose extra cost has been edited. If it cannot, the distances must be built. */
static wf_status list_repriced(wf_live_field *self) {
    const wf_mover *mover = self->query->mover;
    wf_text layer = self->query->around.extra.layer;
    const wf_journal *journal = layer.bytes ? wf_overlay_journal(&mover->map->layers, layer) : NULL;
    self->repriced.count = 0;
    if (!journal) {
        return WF_OK;
    }
    uint64_t first = self->extra_read;
    self->extra_read = journal->count;
    WF_TRY(wf_journal_holds(journal, first) ? WF_OK : WF_TOO_LARGE);
    for (uint64_t number = first; number < journal->count; number++) {
        for (size_t n = 0; n < mover->rules.footprint.count; n++) {
            wf_index stand = wf_covering(mover, wf_journal_at(journal, number), n);
            if (stand != WF_NOWHERE) {
                WF_TRY(WF_PUSH(self->workspace.allocator, &self->repriced, stand));
            }
        }
    }
    self->workspace.work += self->repriced.count;
    return WF_OK;
}

static wf_status update_distances(wf_live_field *self) {
    wf_query *query = self->query;
    wf_distances *distances = &self->distances;
    WF_TRY(wf_around_mark(&query->around, query->goals.items, query->goals.count, false));
    distances->graph = list_repriced(self) == WF_OK ? distances->graph : 0;
    wf_status status = wf_distances_repair(distances, query, &self->repriced);
    WF_TRIM(&self->repriced);
    distances->graph = status == WF_OK ? distances->graph : 0;
    WF_TRY(status);
    WF_TRY(distances->graph ? WF_OK : wf_distances_build(distances, query, self->limit));
    if (!self->workspace.memory_capped && distances->count > distances->costs.cells / FLAT_SHARE) {
        wf_pages_flatten(&distances->costs);
    }
    return WF_OK;
}

wf_status wf_live_field_update(wf_live_field *self) {
    wf_free(self->snapshot);
    self->snapshot = NULL;
    if (!is_asked(self)) {
        return update_distances(self);
    }
    WF_TRY(wf_live_field_snapshot(self));
    self->distances.count = self->snapshot->set.count;
    wf_distances_set_current(&self->distances, self->query->mover);
    return WF_OK;
}

wf_status wf_live_field_snapshot(wf_live_field *self) {
    if (self->snapshot) {
        return WF_OK;
    }
    wf_dijkstra *dijkstra = NULL;
    int free_bits = self->query->around.free_bits;
    wf_status status = wf_dijkstra_field(self->query, self->limit, 0, &dijkstra);
    /* A search that fails may leave cells unmarked, and one that meets a free step counts anew. */
    bool are_sound = status == WF_OK && free_bits == self->query->around.free_bits;
    self->distances.graph = are_sound ? self->distances.graph : 0;
    WF_TRY(status);
    wf_field plan = wf_field_plan(dijkstra);
    self->snapshot = wf_alloc(self->workspace.allocator, 1, plan.set.bytes);
    if (self->snapshot) {
        wf_field_fill(self->snapshot, &plan, dijkstra);
    }
    wf_dijkstra_end(dijkstra);
    return self->snapshot ? WF_OK : WF_NO_MEMORY;
}

bool wf_live_field_cost(const wf_live_field *self, wf_index index, wf_cost *out) {
    if (is_asked(self)) {
        uint32_t position = wf_cell_set_find(&self->snapshot->set, index);
        *out = position == WF_NOWHERE ? 0 : wf_field_cost(self->snapshot, position);
        return position != WF_NOWHERE;
    }
    wf_cost cost = index == WF_NOWHERE ? WF_UNREACHED : wf_distance_at(&self->distances, index);
    *out = wf_reported(cost, wf_rounding_of(&self->query->around));
    return cost != WF_UNREACHED;
}

bool wf_live_field_next(wf_live_field *self, wf_index from, bool first, wf_field_step *step) {
    if (is_asked(self)) {
        bool found = wf_field_next(self->snapshot, from, first, step);
        step->position = found ? step->to : 0;
        return found;
    }
    return from != WF_NOWHERE && wf_distance_at(&self->distances, from) != WF_UNREACHED &&
           wf_distances_next(&self->distances, &self->query->around, from, first, step);
}

wf_status wf_live_field_route(wf_live_field *self, wf_index from, wf_route *out) {
    return is_asked(self) ? wf_field_route(self->workspace.allocator, self->snapshot, from, out)
                          : wf_distances_route(&self->distances, &self->query->around, from, out);
}
