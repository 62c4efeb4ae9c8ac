/* Jump point search (Harabor and Grastien, 2014), guided by landmarks. */
#ifndef WF_ROUTE_JUMP_H
#define WF_ROUTE_JUMP_H

#include "core/route/attempt.h"
#include "core/route/board.h"

/* Its scratch. */
extern const wf_part wf_jump_part;

/* The board is fully built and suits the ground, and the start is passable. Ignores the limit. */
wf_status wf_attempt_jumps(wf_attempt *search, wf_board *board);

#endif
