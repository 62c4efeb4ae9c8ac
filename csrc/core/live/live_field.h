/* A live field: a query that is kept, with distances that follow the map's edits. */
#ifndef WF_LIVE_LIVE_FIELD_H
#define WF_LIVE_LIVE_FIELD_H

#include "core/live/distances.h"

/* All zeros can be freed. */
typedef struct wf_live_field {
    wf_workspace workspace;
    wf_query *query; /* the caller fills it in, as for a flood */
    wf_distances distances;

    /* The same answers as a field that does not change, or NULL until that is asked for. Under a
     * step function it alone answers, so that reading never calls the function. */
    wf_field *snapshot;

    bool updated;
    uint64_t edits;      /* the map's, at that time */
    uint64_t extra_read; /* of the journal of the layer of extra costs */
    wf_indices repriced;
} wf_live_field;

void wf_live_field_free(wf_live_field *self);

/* Makes the query's goals and start costs the field's. */
wf_status wf_live_field_take_goals(wf_live_field *self);

/* Only then may it be read. */
static inline bool wf_live_field_is_current(const wf_live_field *self) {
    const wf_mover *mover = self->query->mover;
    return self->updated && self->edits == mover->map->edits && mover->graph &&
           self->distances.graph == mover->graphs_joined;
}

/* These need a current mover. The first makes the field current; the second gives a current one a
 * snapshot, unless it has one. */
wf_status wf_live_field_update(wf_live_field *self);
wf_status wf_live_field_snapshot(wf_live_field *self);

/* The cost of a cell as it is reported. False if it has none, or is WF_NOWHERE. */
bool wf_live_field_cost(const wf_live_field *self, wf_index index, wf_cost *out);

/* As wf_field_next and wf_field_route. The `position` of a step is its index. */
bool wf_live_field_next(wf_live_field *self, wf_index from, bool first, wf_field_step *step);
wf_status wf_live_field_route(wf_live_field *self, wf_index from, wf_route *out);

#endif
