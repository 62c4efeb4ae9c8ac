/* A query: a mover, what is around it, and the scratch that every search shares. It is a part of a
 * map's workspace, so all of the map's movers use the same one. */
#ifndef WF_SEARCH_QUERY_H
#define WF_SEARCH_QUERY_H

#include "core/base/queue.h"
#include "core/graph/around.h"
#include "core/search/goal_ranges.h"
#include "core/search/route.h"

/* The blank item of `costs`: above every cost, and below any cost plus a forbidden step. */
#define WF_UNREACHED INT64_C(0x3F3F3F3F3F3F3F3F)

/* No turn or reach may spend more: about 20 billion points. */
#define WF_MAX_SPENT (INT64_C(1) << 56)

/* What a path is asked for, beside the query's goals. */
typedef struct wf_request {
    wf_index from; /* a node */
    int arrive;    /* the facing at the end, or -1 for any */
    bool in_turns;
    wf_cost per_turn, left;
    wf_cost limit; /* the most that the route may cost, or WF_COST_INFINITE; not in turns */
    int32_t turns; /* the most that it may take, or 0 */
    int32_t near;
    struct wf_vision *vision; /* by which an end must see the goal that it is near; or NULL */
    bool partial;
    wf_tie_rule ties;
} wf_request;

typedef struct wf_query {
    wf_workspace *workspace;
    const wf_mover *mover;

    /* The caller fills these in. */
    wf_around around;
    wf_indices goals;     /* in any order, with repeats; or the answer, if it is waypoints */
    wf_pages start_costs; /* of doubles */

    wf_route route;        /* the answer, if it is one */
    wf_goal_ranges ranges; /* see near.h */

    wf_pages costs;   /* what the search in hand knows each node to cost */
    wf_pages numbers; /* a uint32_t for each node, for one brief job at a time */
    wf_queue queue;
    wf_set_words words;
    uint64_t failures, judged; /* the counters when it began */
} wf_query;

/* The workspace's query, with nothing around. NULL if memory runs out. The mover may be NULL if
 * only the scratch is wanted, and must be current whenever the query runs. */
wf_query *wf_query_new(wf_workspace *workspace, const wf_mover *mover);

/* A search runs between these two. The first brings the graph up to date. The second counts the
 * work, and gives WF_NO_MEMORY in place of `status` if any write was dropped. */
wf_status wf_query_begin(wf_query *query);
wf_status wf_query_finish(wf_query *query, wf_status status, int64_t expanded);

/* The slow half of wf_query_has_failed. */
bool wf_query_is_overdrawn(const wf_query *query);

static inline bool wf_query_has_failed(const wf_query *query) {
    return query->workspace->allocator->failures != query->failures ||
           (query->workspace->work_limit > 0 && wf_query_is_overdrawn(query));
}

/* Gives back most of the scratch that a large query took. */
void wf_query_end(wf_query *query);

/* These blank `costs` and `numbers`. */
wf_status wf_query_start_costs(wf_query *query);
wf_status wf_query_start_numbers(wf_query *query, const wf_frame *frame);

/* Makes the costs and the graph flat, if a search that has expanded so many nodes pays for that. */
void wf_query_flatten(wf_query *query, int64_t expanded);

static inline bool wf_query_is_flat(const wf_query *query) {
    return query->costs.flat && query->mover->graph->nodes.flat;
}

WF_INLINE wf_cost wf_cost_at(const wf_pages *costs, bool flat, wf_index index) {
    return ((const wf_cost *)costs->items)[wf_pages_find(costs, flat, index)];
}

WF_INLINE void wf_set_cost(wf_pages *costs, bool flat, wf_index index, wf_cost cost) {
    size_t at = wf_pages_add(costs, flat, index);
    ((wf_cost *)costs->items)[at] = cost;
}

/* A wide bucket can hand out a node before its cost is final, and then again. That is rare with
 * ordinary costs, but near-equal ones could make it endless: such a search goes on in exact order.
 */
static inline bool wf_is_thrashing(int64_t expanded, int64_t reached) {
    return expanded > 2 * reached + 64;
}

#endif
