/* The flood behind a reach under any rules. */
#ifndef WF_MOVE_FLOOD_H
#define WF_MOVE_FLOOD_H

#include "core/move/query.h"
#include "core/move/turn.h"

/* Settles on the query's sheet every cell of one move. `cost` and `link` are what its best route
 * spends and the cell before, and the query's hops are the passes of a wf_reach. */
wf_status wf_flood_move(wf_query *query, wf_index from, wf_turn turn);

#endif
