/* Makes a field, by flooding outward from its goals against the direction of the steps. */
#ifndef WF_MOVE_BASIN_H
#define WF_MOVE_BASIN_H

#include "core/move/field.h"

/* A flood that waits for its block. */
typedef struct wf_field_plan {
    wf_field header;        /* the block's size is header.roster.bytes */
    struct wf_broad *broad; /* NULL if the flood is on the query's sheet */
    uint64_t edits;         /* the map's */
} wf_field_plan;

/* With a `flight` above 0 the query's goals are threats: each cell of their field becomes a goal
 * whose start cost is its cost times -flight. */
wf_status wf_field_flood(wf_query *query, wf_cost limit, double flight, wf_field_plan *plan);

/* False if the flood borrowed from the router and the map was edited since. One that stays
 * `on_sheet` reads nothing here that an edit can change. */
bool wf_field_fill(wf_field *field, const wf_field_plan *plan, const wf_query *query);

#endif
