/* The goals of a search, and how far a cell is from the nearest, in steps on open ground. */
#ifndef WF_MOVE_GOALS_H
#define WF_MOVE_GOALS_H

#include "core/move/mover.h"

typedef struct wf_goal {
    wf_cell cell;
    uint64_t order; /* along a Z-shaped curve, which keeps near cells together */
    int64_t radius; /* of its subtree */
} wf_goal;

/* A tree of balls in an array: the middle of each range is the center of all goals in it. */
typedef struct wf_goals {
    const wf_mover *mover;
    WF_VECTOR(wf_goal) tree;
} wf_goals;

/* Replaces the goals. There is at least one, and none repeats. */
wf_status wf_goals_set(wf_goals *goals, wf_allocator *allocator, const wf_mover *mover,
                       const wf_indices *cells);

/* The steps that a vector takes on open ground. */
int64_t wf_open_steps(const wf_mover *mover, wf_cell vector);

/* The distance to the nearest goal, or `bound` if that is less. */
int64_t wf_goals_distance(const wf_goals *goals, wf_index index, int64_t bound);

/* No route of grid steps to within `near` of a goal costs less, and no step lowers this by more
 * than it costs. */
wf_cost wf_goals_estimate(const wf_goals *goals, wf_index index, int64_t near);

/* The most by which one step lowers the estimate. */
wf_cost wf_goals_stride(const wf_mover *mover);

/* With more goals than this, the estimate aims at one ball around them all. */
#define WF_FEW_GOALS 8

#endif
