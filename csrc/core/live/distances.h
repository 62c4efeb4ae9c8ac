/* Distances: the cost from each cell to the nearest of some goals, in an array that can be repaired
 * in place. Unlike a field they hold no copy of the graph, so they are read together with it, and
 * only while it is as they last saw it. */
#ifndef WF_LIVE_DISTANCES_H
#define WF_LIVE_DISTANCES_H

#include "core/result/field.h"

typedef struct wf_seed {
    wf_index goal;
    double start_cost; /* in points */
} wf_seed;

/* In order of their goals, without repeats. */
typedef WF_VECTOR(wf_seed) wf_seeds;

/* Makes the seeds those of the query's goals and start costs. */
wf_status wf_seeds_save(wf_seeds *seeds, wf_query *query);

/* The other way round. */
wf_status wf_seeds_load(const wf_seeds *seeds, wf_query *query);

/* The seed on a cell, or NULL. */
const wf_seed *wf_seeds_find(const wf_seeds *seeds, wf_index index);

/* All zeros can be given seeds and a limit, or freed. */
typedef struct wf_distances {
    wf_seeds seeds;
    wf_cost limit; /* no cost is higher */

    /* See focus.h. */
    bool has_focus;
    wf_index focus;
    wf_cost straight, diagonal; /* of its estimate */

    wf_pages costs; /* of wf_cost; or of uint32_t if they are *narrow*, to halve a crowd's memory */
    uint32_t count; /* of the cells that have one */
    wf_cost base;   /* none is lower */

    /* They are right for this one of the mover's graphs, at this version and count of edits. While
     * `graph` is 0 they are not right, and must be built. */
    uint64_t graph, version, edits;
} wf_distances;

void wf_distances_free(wf_distances *self);

/* Gives them the query's goals and start costs. If those are new, they must then be built. */
wf_status wf_distances_take_goals(wf_distances *self, wf_query *query);

static inline bool wf_distances_are_current(const wf_distances *self, const wf_mover *mover) {
    return mover->graph && self->graph == mover->graphs_joined && self->edits == mover->map->edits;
}

static inline void wf_distances_set_current(wf_distances *self, const wf_mover *mover) {
    self->graph = mover->graphs_joined;
    self->version = wf_graph_version(mover->graph);
    self->edits = mover->map->edits;
}

/* Finds all costs anew, by the search that makes a field. They have no focus, and are not narrow.
 */
wf_status wf_distances_build(wf_distances *self, wf_query *query, wf_cost limit);

/* Takes every cost away. Only the first time does `narrow` count. */
wf_status wf_distances_blank(wf_distances *self, const wf_query *query, bool narrow);

/* WF_UNREACHED if the cell has no cost. */
WF_INLINE wf_cost wf_distance_at(const wf_distances *self, wf_index index) {
    if (self->costs.item_size == sizeof(wf_cost)) {
        return wf_cost_at(&self->costs, false, index);
    }
    uint32_t cost =
        ((const uint32_t *)self->costs.items)[wf_pages_find(&self->costs, false, index)];
    return cost == UINT32_MAX ? WF_UNREACHED : cost;
}

/* Replaces a cell's cost. Either may be WF_UNREACHED. WF_TOO_LARGE if they are too narrow for it.
 */
WF_INLINE wf_status wf_distances_set(wf_distances *self, wf_index index, wf_cost old,
                                     wf_cost cost) {
    if (self->costs.item_size == sizeof(wf_cost)) {
        wf_set_cost(&self->costs, false, index, cost);
    } else if (cost < UINT32_MAX || cost == WF_UNREACHED) {
        size_t at = wf_pages_add(&self->costs, false, index);
        ((uint32_t *)self->costs.items)[at] = cost == WF_UNREACHED ? UINT32_MAX : (uint32_t)cost;
    } else {
        return WF_TOO_LARGE;
    }
    self->count += (uint32_t)((old == WF_UNREACHED) - (cost == WF_UNREACHED));
    return WF_OK;
}

/* As wf_field_next and wf_field_route, from a cell that has a cost. Nothing around may refuse a
 * step, so there is no step function. */
bool wf_distances_next(const wf_distances *self, wf_around *around, wf_index from, bool first,
                       wf_field_step *step);
wf_status wf_distances_route(const wf_distances *self, wf_around *around, wf_index from,
                             wf_route *out);

#endif
