/* `ties` for reach:path. A reach is a snapshot, so it keeps the cost of each step from each cell.
 */
#ifndef WF_RESULT_REACH_TIES_H
#define WF_RESULT_REACH_TIES_H

#include "core/result/reach.h"

/* Prices those steps and adds them to a plan, unless the `ties` are by order. */
wf_status wf_reach_plan_ties(const wf_dijkstra *dijkstra, wf_tie_rule ties, wf_reach *plan);

/* Writes them into the block, after wf_reach_fill. Reads nothing that an edit can change. */
void wf_reach_fill_ties(wf_reach *reach, const wf_dijkstra *dijkstra);

/* wf_reach_route, under the reach's `ties`. */
wf_status wf_reach_tied_route(wf_allocator *allocator, const wf_reach *reach, wf_index to,
                              int facing, wf_route *out);

#endif
