/* The goals of a field with `near`, kept so that the end of a route can be traced to one of them.
 */
#ifndef WF_SEARCH_GOAL_RANGES_H
#define WF_SEARCH_GOAL_RANGES_H

#include "core/map/region.h"

/* A route that ends within some steps of `center` is in range of `goal`. The two are the same,
 * unless the goal must be seen: then each cell that sees one is a center, with 0 steps. */
typedef struct wf_goal_range {
    wf_index center, goal;
    double start_cost;
} wf_goal_range;

typedef struct wf_goal_ranges {
    wf_goal_range *items; /* by center; none without `near` */
    size_t count, capacity;
    int32_t steps;
    wf_metric metric;
} wf_goal_ranges;

/* For qsort. Where ranges overlap, the first in this order counts: by start cost, then by tile. */
int wf_compare_goal_ranges(const void *a, const void *b);

/* The goal of a route that ends on a cell: without ranges, that cell. It looks only at the centers
 * in the rows within reach, and adds their count to `work`. */
wf_index wf_goal_of_end(const wf_goal_ranges *ranges, const wf_frame *frame, wf_index end,
                        uint64_t *work);

#endif
