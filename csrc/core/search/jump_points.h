/* Jump point search (Harabor and Grastien, 2014), guided by landmarks. It gives the route that A*
 * would. */
#ifndef WF_SEARCH_JUMP_POINTS_H
#define WF_SEARCH_JUMP_POINTS_H

#include "core/search/jump_grid.h"
#include "core/search/landmarks.h"
#include "core/search/query.h"

/* Writes the query's route to its only goal, round its barred cells and within the request's limit.
 * The grid is fully built and suits the graph; the ends differ and are passable, and the goal is
 * not barred. `landmarks` may be NULL. Adds to `effort`, in the time that A* takes for a node. */
wf_status wf_jump(wf_query *query, wf_jump_grid *grid, const wf_landmarks *landmarks,
                  const wf_request *request, int64_t *effort);

#endif
