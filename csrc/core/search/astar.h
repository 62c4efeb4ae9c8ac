/* A*, which makes every path that jump points do not: under any rules, in turns or not, to any
 * goals. This is its inner loop, which astar_control.c starts and steers. */
#ifndef WF_SEARCH_ASTAR_H
#define WF_SEARCH_ASTAR_H

#include "core/search/outdated.h"
#include "core/search/ties.h"

#define WF_WIDEST_GROUP 16 /* see `width` */

typedef struct wf_astar {
    wf_query *query;
    wf_goals goals;
    wf_clock clock;
    wf_ties ties;
    bool pauses; /* it has scratch of its own, which should not grow to the size of the map */

    int64_t expanded; /* nodes, and those tried in breaking ties; the caller may reset it */
    int64_t since_start, next_review, next_guess;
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

static inline bool wf_astar_has_arrived(const wf_astar *search) {
    return search->ends.count > 0 && search->best_distance <= search->goals.near;
}

/* Starts the queue with the entries of `open`, under the estimate as it now is. */
void wf_astar_fill_queue(wf_astar *search);

/* The same with the queue's own entries. */
wf_status wf_astar_reorder_queue(wf_astar *search);

/* Expands `*effort` nodes, and counts them off. WF_NO_ANSWER once no node can lead to a better end
 * below the goals' horizon. */
wf_status wf_astar_expand(wf_astar *search, int64_t *effort);

/* The least key in the queue. It is at or above the goals' horizon if none is below. */
wf_cost wf_astar_least_key(wf_astar *search);

#endif
