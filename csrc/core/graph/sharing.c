#include "core/graph/sharing.h"

#include <string.h>

enum {
    MOST_COMPARED = 256 /* of the newest graphs, so that making many movers stays linear */
};

static double points_of(const wf_mover *mover, size_t terrain) {
    return wf_rules_points(&mover->rules, mover->terrains.items[terrain].kind);
}

/* Whether no terrain on the map has had other points in the graph. A `cost` function is only asked
 * as terrains arrive, so two movers can agree at first and part later. */
static bool has_same_points(const wf_graph *graph, const wf_mover *mover) {
    for (size_t terrain = 1; terrain < graph->points.count; terrain++) {
        double points = graph->points.items[terrain];
        if (mover->map->terrain_counts.items[terrain] > 0 && points != WF_UNPRICED &&
            points != points_of(mover, terrain)) {
            return false;
        }
    }
    return true;
}

static wf_graph *find_graph(const wf_mover *mover, const wf_bytes *rules) {
    wf_graph *graph = mover->map->graphs;
    for (int compared = 0; graph && compared < MOST_COMPARED; graph = graph->next, compared++) {
        /* A map that is lent to a rule script has graphs in the memory of two Lua states. */
        if (graph->allocator == mover->allocator && graph->rules.count == rules->count &&
            memcmp(graph->rules.items, rules->items, rules->count) == 0 &&
            has_same_points(graph, mover)) {
            return graph;
        }
    }
    return NULL;
}

/* Takes over the bytes, unless memory runs out. */
static wf_graph *new_graph(const wf_mover *mover, wf_bytes *rules) {
    wf_graph *graph = wf_alloc_zeroed(mover->allocator, 1,
                                      sizeof *graph + mover->journals.count * sizeof(uint64_t));
    if (graph) {
        graph->journals_read = (uint64_t *)(graph + 1);
        graph->allocator = mover->allocator;
        graph->rules = *rules;
        rules->items = NULL;
        graph->link = &mover->map->graphs;
        graph->next = *graph->link;
        *graph->link = graph;
        if (graph->next) {
            graph->next->link = &graph->next;
        }
    }
    return graph;
}

wf_status wf_graph_join(wf_mover *mover) {
    if (mover->graph && !has_same_points(mover->graph, mover)) {
        wf_graph_leave(mover);
    }
    if (!mover->graph) {
        wf_bytes rules = {0};
        if (wf_rules_describe(mover->allocator, &mover->rules, &rules) == WF_OK) {
            mover->graph = find_graph(mover, &rules);
            mover->graph = mover->graph ? mover->graph : new_graph(mover, &rules);
        }
        wf_free(rules.items);
        if (!mover->graph) {
            return WF_NO_MEMORY;
        }
        mover->graph->holders++;
        mover->graphs_joined++;
    }
    wf_graph *graph = mover->graph;
    if (WF_RESERVE(graph->allocator, &graph->points, mover->terrains.count) != WF_OK) {
        wf_graph_leave(mover);
        return WF_NO_MEMORY;
    }
    for (size_t terrain = 0; terrain < mover->terrains.count; terrain++) {
        double known = terrain < graph->points.count ? graph->points.items[terrain] : WF_UNPRICED;
        bool present = mover->map->terrain_counts.items[terrain] > 0;
        graph->points.items[terrain] = present ? points_of(mover, terrain) : known;
    }
    graph->points.count = mover->terrains.count;
    return WF_OK;
}

void wf_graph_leave(wf_mover *mover) {
    wf_graph *graph = mover->graph;
    mover->graph = NULL;
    if (!graph || --graph->holders > 0) {
        return;
    }
    *graph->link = graph->next;
    if (graph->next) {
        graph->next->link = graph->link;
    }
    if (graph->preparation) {
        graph->free_preparation(graph->preparation);
    }
    wf_pages_free(&graph->nodes);
    wf_pages_free(&graph->leaps);
    wf_free(graph->changes.items);
    wf_free(graph->rules.items);
    wf_free(graph->points.items);
    wf_free(graph);
}
