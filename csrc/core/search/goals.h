/* Where a path may end, and the estimate that leads there. */
#ifndef WF_SEARCH_GOALS_H
#define WF_SEARCH_GOALS_H

#include "core/search/estimate.h"
#include "core/search/pocket.h"

/* A node of a ball tree in an array: the middle of each range is the center of all goals in it. */
typedef struct wf_ball {
    wf_point center;
    int32_t radius;
    wf_index goal;
    uint64_t order; /* along a Z-shaped curve, which keeps near cells together */
} wf_ball;

/* All zeros can be started or freed. */
typedef struct wf_goals {
    wf_query *query;
    wf_request request;
    wf_index start; /* the cell of its `from` */

    /* The caller sets these, and aims again when they change. */
    const wf_landmarks *landmarks; /* or NULL */
    wf_cost stride;                /* as in wf_estimate_start */
    wf_cost dearest;               /* no turn can pay for a dearer step */

    /* No end is nearer to a goal: the request's `near`, or more once that is ruled out. */
    int64_t near;
    bool has_met; /* a flood fill from there has met the search, so no other need be tried */

    /* Set by wf_goals_aim. Goals that look far are left out, and no route to one of them costs less
     * than `horizon`. */
    wf_estimate estimate;
    wf_cost threshold, horizon;
    bool is_provisional; /* it hopes for open ground, and leaves the landmarks out */
    bool listed;         /* if so, `ends` has all that are `near` the other goals */
    wf_indices ends;     /* nodes, in order */

    WF_VECTOR(wf_ball) tree; /* made on first use */
    wf_pocket pocket;
} wf_goals;

/* For the query's goals, of which there is at least one. What is around must be marked. */
void wf_goals_start(wf_goals *goals, wf_query *query, const wf_request *request);

/* Frees what is large, or `all`. */
void wf_goals_trim(wf_goals *goals, bool all);

/* Whether every end that the request allows is ruled out. */
static inline bool wf_goals_are_ruled_out(const wf_goals *goals) {
    return !goals->request.partial && goals->near > goals->request.near;
}

static inline bool wf_goals_accept_facing(const wf_goals *goals, wf_index node) {
    int arrive = goals->request.arrive;
    return arrive < 0 || wf_facing_of(goals->query->mover, node) == arrive;
}

/* Makes the estimate. Beside the goals themselves it looks at about `budget` cells. Only the
 * first may be provisional. */
wf_status wf_goals_aim(wf_goals *goals, int64_t budget, bool is_first);

/* Raises `near` for as long as no cell so near to a goal can be reached: it cannot be stood on, is
 * on another island, or lies in a pocket of at most `fill_budget` nodes. Otherwise A* would search
 * the whole map. It looks at about `budget` cells. */
wf_status wf_goals_rule_out(wf_goals *goals, int64_t budget, int64_t fill_budget);

/* Whether no long straight run of steps arrives at the first goal, as none does in a small pocket.
 */
bool wf_goals_look_enclosed(const wf_goals *goals);

/* The steps on open ground to the nearest goal, or `bound` if that is less. A goal in range
 * that the request's vision does not see counts as one step out of range. */
int64_t wf_goals_distance(wf_goals *goals, wf_index index, int64_t bound);

/* The first goal by tile that the end of a complete route is near, and sees if it must. */
wf_index wf_goals_first_near(const wf_goals *goals, wf_index end);

#endif
