/* The quick way to the usual reach: a short one, by a plain mover with no diagonal steps.
 *
 * Such a step costs the same from every side, so the first route to touch a cell is its best, and
 * a queue for each price keeps the cells in order. The flood runs in a small window of tiles around
 * the start, with hardly a branch. It notes no routes: the costs alone tell them. */
#ifndef WF_MOVE_WINDOW_H
#define WF_MOVE_WINDOW_H

#include "core/move/reach.h"

typedef struct wf_window wf_window;

/* Floods the workspace's window. WF_NO_ANSWER if the query is not of this kind. */
wf_status wf_window_flood(wf_query *query, wf_index from, const wf_turn *turn, wf_window **out);

/* Like wf_roster_plan. */
wf_roster wf_window_plan(wf_window *window, const wf_frame *frame, size_t header_bytes);

/* Writes the rolls, costs and marks. */
void wf_window_fill(const wf_window *window, wf_reach *reach);

#endif
