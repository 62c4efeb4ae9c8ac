/* `ties` for paths: replaces the route that the order of ties has picked by an equal one. */
#ifndef WF_SEARCH_PATH_TIES_H
#define WF_SEARCH_PATH_TIES_H

#include "core/search/straighten.h"

/* A step that leaves a cell, with all that is around. One whose cost is refused counts as
 * forbidden, since the search has done without it. `context` is the query, whose marks are set. */
wf_status wf_query_step(void *context, wf_index from, int rank, wf_arc *out);

wf_status wf_straighten_path(wf_query *query, const wf_request *request);

/* A* must have settled every node of every best route. `time` is that of the route's end, and
 * `clock` is NULL without turns. */
wf_status wf_unbend_path(wf_query *query, const wf_clock *clock, wf_cost time);

#endif
