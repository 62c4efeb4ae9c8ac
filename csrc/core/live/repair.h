/* Repairs distances after edits, in time that follows the costs which change (Ramalingam and Reps,
 * "An incremental algorithm for a generalization of the shortest-path problem", 1996). */
#ifndef WF_LIVE_REPAIR_H
#define WF_LIVE_REPAIR_H

#include "core/live/distances.h"

/* Makes distances current; unless finding them anew is quicker or a repair is not safe, which the
 * caller must then do. What is around must be marked. `repriced` lists the cells whose extra cost
 * has changed. */
wf_status wf_distances_repair(wf_distances *distances, wf_query *query, const wf_indices *repriced);

#endif
