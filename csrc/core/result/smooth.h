/* Any-angle smoothing: dropping the cells of a route that a straight line can do without. */
#ifndef WF_RESULT_SMOOTH_H
#define WF_RESULT_SMOOTH_H

#include "core/result/follow.h"

/* Writes the waypoints to the query's `goals`, or says in `halt` why the route is not legal.
 *
 * A line replaces a stretch only if each side of a cell that it touches could be stepped across
 * without ending the move, and if at the price of the dearest such step it costs no more than the
 * stretch. Links and steps that end the move are kept. The first cell is on the frame. */
wf_status wf_smooth(wf_query *query, wf_drawing drawing, wf_halt *halt);

#endif
