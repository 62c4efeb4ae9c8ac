/* Finds paths: picks A* or jump points, and decides when a graph has earned what speeds them up.
 * None of that can change an answer. */
#ifndef WF_SEARCH_CHOOSE_H
#define WF_SEARCH_CHOOSE_H

#include "core/search/astar_control.h"

/* Writes the query's route to its goals, of which there is at least one. WF_NO_ANSWER if there is
 * none, and WF_TOO_LARGE past WF_MAX_SPENT. */
wf_status wf_find_path(wf_query *query, const wf_request *request);

/* The same, up to `effort` nodes at a time, on a workspace of its own. `search` is NULL at first,
 * and again after a failure. It can also be continued once it is `done`, to follow edits. */
wf_status wf_continue_path(wf_query *query, const wf_request *request, wf_astar **search,
                           int64_t effort, bool *done);

/* WF_OK if wf_find_path would find a route, and WF_NO_ANSWER if not. The request is not partial. */
wf_status wf_is_connected(wf_query *query, const wf_request *request);

/* Does at once all the preparation that queries would otherwise do bit by bit. */
wf_status wf_prepare(wf_query *query);

/* For specs: how many lanes of landmarks are valid, and whether jump points can be used. */
int wf_count_landmarks(const wf_mover *mover);
bool wf_has_jump_points(const wf_mover *mover);

#endif
