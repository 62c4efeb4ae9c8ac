/* Picks the route among all that A* has found to be as good, so that it follows from the map alone.
 *
 * It walks back from the end, depth first, and takes at each node the first arc in the order of
 * ties by which a best route arrives. In turns, routes that arrive together can differ in cost, and
 * the cheaper comes first.
 *
 * A* settles every node whose time plus estimate is below the best time, but only dives through the
 * *plateau*, where that sum equals it: on open ground, most of the map. A node there can only have
 * the time that its estimate leaves, so the walk tries it with that, and backs out of dead ends. */
#ifndef WF_SEARCH_TIES_H
#define WF_SEARCH_TIES_H

#include "core/search/goals.h"
#include "core/search/turns.h"

/* A node that is being tried, and the arcs that have yet to be. Without turns a time is a cost. */
typedef struct wf_trial {
    wf_cost time;
    wf_arcs_left left;
    wf_index node;
    bool on_plateau;

    /* Only in turns. */
    uint32_t before; /* the finished trial that leads here best, counted from 1, or 0 */
    uint32_t next;   /* likewise, another at the same node */
    wf_cost total;   /* of that route's steps; WF_UNREACHED if there is none */
    wf_cost least;   /* no total is lower */
    wf_cost step;    /* the cost of the arc to the trial before */
} wf_trial;

/* All zeros can be used or freed. */
typedef struct wf_ties {
    wf_goals *goals;
    const wf_clock *clock; /* NULL without turns */
    wf_cost best;          /* the time of the ends */
    bool has_plateau;      /* else all nodes up to that time are settled */
    int64_t most_tried;

    wf_estimate from_start;
    WF_VECTOR(wf_trial) trials, finished;
    int64_t tried;
} wf_ties;

/* Has what is known of the nodes two steps away fetched into the cache. Waiting for it would
 * otherwise take a third of a search's time. */
WF_INLINE void wf_prefetch_near(const wf_query *query, const wf_estimate *estimate, wf_index cell) {
    int64_t width = estimate->frame->width;
    wf_prefetch_both(query->costs.items, sizeof(wf_cost), cell, 2 * width);
    wf_prefetch_both(query->mover->graph->nodes.items, sizeof(wf_node), cell, width);
    if (query->around.extra_layer) {
        wf_prefetch_both(query->around.extra_layer, sizeof(double), cell, 2 * width);
    }
    if (estimate->distances) {
        wf_prefetch_both(estimate->potentials, sizeof(int16_t), cell, 2 * width);
        wf_prefetch_both(estimate->distances, sizeof(wf_landmark_distances), cell, 3);
        wf_prefetch_both(estimate->distances, sizeof(wf_landmark_distances), cell, 2 * width - 1);
        wf_prefetch_both(estimate->distances, sizeof(wf_landmark_distances), cell, 2 * width + 1);
    }
}

/* Writes the query's route to the first of some ends that has the lowest total. They are in order,
 * and none is reached before the best time. WF_NO_ANSWER if none is reached then, or if that is not
 * known within `most_tried` nodes. Counts those in `tried`. */
wf_status wf_break_ties(wf_ties *ties, const wf_indices *ends);

#endif
