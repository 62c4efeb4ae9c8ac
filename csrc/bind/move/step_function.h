/* Calls a mover's `step` function for the core. */
#ifndef WF_BIND_MOVE_STEP_FUNCTION_H
#define WF_BIND_MOVE_STEP_FUNCTION_H

#include "bind/move/query.h"

/* Makes the mover current, and hands the core its step function. It pushes values, which must stay
 * until the query has run. */
void wfl_ready_step_function(wfl_query *query);

#endif
