/* The quick way to a field that covers much of the map, for a plain query. It borrows the router's
 * exits and flat tally. */
#ifndef WF_MOVE_BROAD_H
#define WF_MOVE_BROAD_H

#include "core/move/field.h"

typedef struct wf_broad wf_broad;

/* Floods from the query's seeds, past the barred cells of its sheet. It leaves out what costs more
 * than `limit` and, if `seeds_only`, all that is no seed. */
wf_status wf_broad_flood(wf_query *query, wf_cost limit, bool seeds_only, wf_broad **out);

/* The first of the flood's cells at or after `index`, or WF_NOWHERE; and the cost of one. */
wf_index wf_broad_next(const wf_broad *broad, wf_index index);
wf_cost wf_broad_cost(const wf_broad *broad, wf_index index);

/* Like wf_roster_plan. */
wf_roster wf_broad_plan(const wf_broad *broad, const wf_frame *frame, size_t header_bytes);

/* Whether entering any of the flood's cells costs the same. */
bool wf_broad_is_even(const wf_broad *broad);

/* Writes the rolls and what the field keeps for each cell. The map must not have been edited. */
void wf_broad_fill(const wf_broad *broad, const wf_query *query, wf_field *field);

#endif
