/* A live field: a query that is kept, with distances that follow the map's edits. */
#ifndef WF_LIVE_LIVE_FIELD_H
#define WF_LIVE_LIVE_FIELD_H

#include "core/live/distances.h"

/* All zeros can be freed. */
typedef struct wf_live_field {
    wf_workspace workspace;
    wf_query *query;        /* the caller fills it in, as for a field */
    wf_cost limit;          /* in points */
    wf_distances distances; /* the field may be read only while these are current */

    /* The same answers as a field that does not change, or NULL until that is asked for. Under a
     * step function it alone answers, so that reading never calls the function. */
    wf_field *snapshot;

    uint64_t extra_read; /* of the journal of the layer of extra costs */
    wf_indices repriced;
} wf_live_field;

void wf_live_field_free(wf_live_field *self);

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
