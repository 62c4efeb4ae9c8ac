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

/* Makes the seeds those of the query's goals and start costs, and says whether that changed them.
 */
wf_status wf_seeds_save(wf_seeds *seeds, wf_query *query, bool *changed);

/* The other way round. */
wf_status wf_seeds_load(const wf_seeds *seeds, wf_query *query);

/* The seed on a cell, or NULL. */
const wf_seed *wf_seeds_find(const wf_seeds *seeds, wf_index index);

/* All zeros can be given seeds and a limit, or freed. */
typedef struct wf_distances {
    wf_seeds seeds;
    wf_cost limit; /* as in wf_flood_field */

    wf_pages costs;
    uint32_t count; /* of the cells that have one */
    wf_cost base;   /* none is lower */

    /* They are right for this graph of the mover's, at this version. A failure leaves `graph` 0. */
    uint64_t graph, version;
} wf_distances;

void wf_distances_free(wf_distances *self);

/* Finds all costs anew, by the flood that makes a field. */
wf_status wf_distances_build(wf_distances *self, wf_query *query);

/* WF_UNREACHED if the cell has no cost. */
WF_INLINE wf_cost wf_distance_at(const wf_distances *self, wf_index index) {
    return wf_cost_at(&self->costs, false, index);
}

/* As wf_field_next and wf_field_route, from a cell that has a cost. Nothing around may refuse a
 * step, so there is no step function. */
bool wf_distances_next(const wf_distances *self, wf_around *around, wf_index from, bool first,
                       wf_field_step *step);
wf_status wf_distances_route(const wf_distances *self, wf_around *around, wf_index from,
                             wf_route *out);

#endif
