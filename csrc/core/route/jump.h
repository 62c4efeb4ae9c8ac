/* Jump point search (Harabor and Grastien, 2014), guided by landmarks. */
#ifndef WF_ROUTE_JUMP_H
#define WF_ROUTE_JUMP_H

#include "core/route/board.h"
#include "core/route/search.h"

/* The board is fully built and suits the ground, and the start is passable. Ignores the limit. */
wf_status wf_search_jumps(wf_search *search, wf_board *board);

#endif
