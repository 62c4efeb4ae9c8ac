/* A*, which makes every path that jump points do not: under any rules, in turns or not, to any
 * goals. It can be paused.
 *
 * What it knows a node to cost does not depend on the estimate. So when the estimate must change,
 * for other goals or new landmarks, it only orders its queue anew and goes on. */
#ifndef WF_SEARCH_ASTAR_H
#define WF_SEARCH_ASTAR_H

#include "core/search/outdated.h"
#include "core/search/ties.h"

typedef struct wf_astar {
    wf_query *query;
    wf_goals goals;
    wf_clock clock;
    wf_ties ties;
    bool pauses; /* it has scratch of its own, which should not grow to the size of the map */

    int64_t expanded; /* nodes, and those tried in breaking ties; the caller may reset it */
    int64_t since_start, reached, next_review, next_guess;
    wf_cost level; /* the least key, when it last thought of guessing */
    /* How many nodes it takes from the queue at once. One lets it dive through a plateau. Where
     * there is none, several are a fifth quicker, since they do not wait for each other. */
    int64_t width;
    int shift; /* of the queue */

    /* No end may be later than `latest`. Keys from `cutoff` on lead to none, unless a partial route
     * will do: that may end far short of what the estimate counts. */
    wf_cost latest, cutoff;

    /* The ends found so far that are nearest to a goal, and of those the soonest. */
    wf_indices ends;
    int64_t best_distance;
    wf_cost best;

    wf_bucket open; /* while the queue is ordered anew */

    /* As it last saw them. */
    wf_seen seen;
    uint64_t landmark_version;
} wf_astar;

/* The workspace's search, started on a query that has begun and must not change while it runs.
 * `landmarks` may be NULL. */
wf_status wf_astar_start(wf_query *query, const wf_request *request, const wf_landmarks *landmarks,
                         bool pauses, wf_astar **out);

/* Expands up to `effort` nodes. Once `done`, the query's route is the answer, or the status is
 * WF_NO_ANSWER. After any other failure it must be started again. */
wf_status wf_astar_advance(wf_astar *search, int64_t effort, bool *done);

/* Lets a search that was paused, or done, go on after edits or with other landmarks. It starts over
 * only if a step beside a node that it has reached has changed. */
wf_status wf_astar_resume(wf_astar *search, const wf_landmarks *landmarks);

#endif
