#include "core/search/outdated.h"

static uint64_t extra_edits_of(const wf_query *query) {
    wf_text layer = query->around.extra.layer;
    const wf_journal *journal =
        layer.bytes ? wf_overlay_journal(&query->mover->map->layers, layer) : NULL;
    return journal ? journal->count : 0;
}

wf_seen wf_seen_now(const wf_query *query) {
    const wf_mover *mover = query->mover;
    return (wf_seen){mover->map->edits, mover->graphs_joined, wf_graph_version(mover->graph),
                     extra_edits_of(query)};
}

/* Whether the search has reached a cell, or any from which an arc leads to it. */
static bool has_met(const wf_query *query, wf_index cell) {
    bool met = false;
    for (int facing = 0; facing < wf_facing_count(query->mover) && !met; facing++) {
        wf_arcs arcs =
            wf_arcs_of(query->mover, wf_node_of(query->mover, cell, facing), WF_ARRIVING);
        met = wf_pages_has(&query->costs, arcs.here);
        for (wf_arc arc; !met && wf_next_arc(&arcs, &arc);) {
            met = wf_pages_has(&query->costs, arc.there);
        }
    }
    return met;
}

static bool has_met_extra_edit(const wf_seen *seen, const wf_query *query) {
    const wf_mover *mover = query->mover;
    uint64_t count = extra_edits_of(query);
    for (uint64_t edit = seen->extra_edits; edit < count; edit++) {
        const wf_journal *journal =
            wf_overlay_journal(&mover->map->layers, query->around.extra.layer);
        for (size_t n = 0; n < mover->rules.footprint.count; n++) {
            wf_index node = wf_covering(mover, wf_journal_at(journal, edit), n);
            if (!wf_journal_holds(journal, edit) || (node != WF_NOWHERE && has_met(query, node))) {
                return true;
            }
        }
    }
    return false;
}

/* The graph does not know what a step function or a vision reads, nor the steps from where no unit
 * can be, nor what changed before the mover joined it. */
bool wf_is_outdated(const wf_seen *seen, const wf_query *query, const wf_request *request) {
    const wf_mover *mover = query->mover;
    const wf_graph *graph = mover->graph;
    if (mover->rules.has_step_function || request->vision || !wf_stands(mover, request->from) ||
        wf_around_is_outdated(&query->around) || seen->graphs_joined != mover->graphs_joined ||
        seen->graph_version < graph->changes_forgotten) {
        return true;
    }
    for (size_t i = (size_t)(seen->graph_version - graph->changes_forgotten);
         i < graph->changes.count; i++) {
        if (has_met(query, graph->changes.items[i].node)) {
            return true;
        }
    }
    return has_met_extra_edit(seen, query);
}
