/* The option `near` of a field: its goals give way to the cells where the unit can stop within so
 * many steps of one. Each such cell takes the least start cost of the goals that it is near. */
#ifndef WF_SEARCH_NEAR_H
#define WF_SEARCH_NEAR_H

#include "core/search/query.h"

typedef struct wf_near wf_near;

/* Whether a unit that stands on a cell sees the goal from any that it covers. If memory runs out it
 * does not, and the allocator counts a failure. */
bool wf_sees_goal(const wf_query *query, struct wf_vision *vision, wf_index stand, wf_index goal);

/* Takes the query's goals and start costs away, and keeps them as its ranges. With a vision, a cell
 * must also see the goal. */
wf_status wf_near_start(wf_query *query, int32_t steps, struct wf_vision *vision, wf_near **out);

/* Adds the cells near some of the goals, so that a host can charge for the work as it goes.
 * WF_NO_ANSWER once all are done. It does not read the graph: a search drops what cannot be stood
 * on.
 */
wf_status wf_near_step(wf_near *self);

#endif
