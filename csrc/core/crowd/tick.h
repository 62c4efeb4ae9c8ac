/* Plans a crowd's next tick by PIBT (Okumura, Machida, Défago and Tamura, "Priority inheritance
 * with backtracking for iterative multi-agent path finding", 2022). Units choose their next cells
 * in order of priority. One that wants an occupied cell has the occupant choose at once, and takes
 * its next best if the occupant cannot leave. */
#ifndef WF_CROWD_TICK_H
#define WF_CROWD_TICK_H

#include "core/crowd/crowd.h"

typedef struct wf_tick wf_tick;

/* The mover is current, and neither the map nor the crowd may change until the tick has ended. */
wf_status wf_tick_start(wf_crowd *crowd, wf_tick **out);

/* Does a little of the work, so that a host can charge for it as it goes. WF_NO_ANSWER once the
 * tick is planned. A tick can be given up at any point, and has then changed nothing. */
wf_status wf_tick_step(wf_tick *self);

/* Moves the units as planned, and gives how many are then underway. */
uint32_t wf_tick_end(wf_tick *self);

#endif
