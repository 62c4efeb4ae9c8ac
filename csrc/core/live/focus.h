/* Distances for one traveler: an A* from the goals toward it, which goes on a little way after it
 * is found (as in Silver, "Cooperative pathfinding", 2005). They then hold just the cells whose
 * cost, plus the estimate from their *focus*, is within their limit. Each such cell's cheapest
 * routes lie among them, since the estimate is consistent, so they can be repaired like any others.
 */
#ifndef WF_LIVE_FOCUS_H
#define WF_LIVE_FOCUS_H

#include "core/live/distances.h"
#include "core/search/estimate.h"

/* Starts the estimate from their focus, which is 0 everywhere if they have none. False if it is no
 * longer the one by which they were found. */
bool wf_focus_estimate(const wf_distances *self, const wf_around *around, wf_estimate *out);

WF_INLINE wf_cost wf_from_focus(const wf_estimate *estimate, wf_index index) {
    return estimate->count ? wf_least_bound(estimate, index, wf_point_at(estimate->frame, index))
                           : 0;
}

/* Where to find distances. */
typedef struct wf_extent {
    wf_index focus;  /* or WF_NOWHERE */
    wf_index wanted; /* if it can have no cost, the limit becomes infinite */
    wf_cost spare;   /* how far to go beyond it */
    wf_cost least;   /* of the limit */
} wf_extent;

/* Finds the costs anew, and sets the limit. Nothing is around, and there are no start costs. */
wf_status wf_distances_search(wf_distances *self, wf_query *query, wf_extent extent);

#endif
