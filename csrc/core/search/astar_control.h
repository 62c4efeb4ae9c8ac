/* Runs A* from its start to its route, and can pause it. Between batches of nodes it improves the
 * estimate, looks for proof that the goals cannot be reached, and guesses that the route is known.
 *
 * What A* knows a node to cost does not depend on the estimate. So when the estimate must change,
 * for other goals or new landmarks, it only orders its queue anew and goes on. */
#ifndef WF_SEARCH_ASTAR_CONTROL_H
#define WF_SEARCH_ASTAR_CONTROL_H

#include "core/search/astar.h"

/* The workspace's search, started on a query that has begun and must not change while it runs.
 * `landmarks` may be NULL. */
wf_status wf_astar_start(wf_query *query, const wf_request *request, const wf_landmarks *landmarks,
                         bool pauses, wf_astar **out);

/* Expands up to `effort` nodes. Once `done`, the query's route is the answer, or the status is
 * WF_NO_ANSWER. After any other failure it must be started again. */
wf_status wf_astar_advance(wf_astar *search, int64_t effort, bool *done);

/* Lets a search that was paused, or done, go on after edits or with other landmarks. It starts over
 * only if a step beside a node that it has reached has changed. */
wf_status wf_astar_resume(wf_astar *search, const wf_landmarks *landmarks);

#endif
