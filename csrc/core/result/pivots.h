/* The cheapest turning along a route that a player has drawn for a unit that pivots: dynamic
 * programming over the facing with which it enters each cell. */
#ifndef WF_RESULT_PIVOTS_H
#define WF_RESULT_PIVOTS_H

#include "core/result/follow.h"

/* As wf_follow. The unit does not turn at the end. */
wf_status wf_follow_with_pivots(wf_query *query, wf_drawing drawing, int facing, wf_turn turn,
                                wf_halt *halt);

/* Judges each step, with the turning before it, into `steps` from 1 on. A forbidden step leaves the
 * facing as it was. What is around must be marked. */
wf_status wf_judge_with_pivots(wf_query *query, wf_drawing drawing, int facing, wf_step *steps);

#endif
