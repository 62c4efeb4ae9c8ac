/* The quick way to a field that covers much of the map, for a plain query. It floods flat arrays as
 * large as the map, and tests all of a cell's neighbors without a branch. */
#ifndef WF_MOVE_BROAD_H
#define WF_MOVE_BROAD_H

#include "core/move/field.h"

typedef struct wf_broad wf_broad;

/* Floods the workspace's arrays from the query's seeds, past the barred cells of its sheet. It
 * leaves out what costs more than `limit` and, if `seeds_only`, all that is no seed. */
wf_status wf_broad_flood(wf_query *query, wf_cost limit, bool seeds_only, wf_broad **out);

/* The flood's cells, in order, and the cost of each. */
const wf_roll *wf_broad_rolls(const wf_broad *broad, size_t *count);
const wf_cost *wf_broad_costs(const wf_broad *broad);

/* Like wf_roster_plan. */
wf_roster wf_broad_plan(const wf_broad *broad, const wf_frame *frame, size_t header_bytes);

/* Writes the rolls and what the field keeps for each cell, and frees the arrays. */
void wf_broad_fill(wf_broad *broad, wf_field *field);

#endif
