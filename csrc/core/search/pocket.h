/* A pocket: some nodes and all from which a route leads to them, found by a flood fill backward. If
 * that does not meet a search, the search cannot reach them. */
#ifndef WF_SEARCH_POCKET_H
#define WF_SEARCH_POCKET_H

#include "core/search/query.h"

/* Its nodes are the members of the query's `numbers`. All zeros can be started. */
typedef struct wf_pocket {
    wf_query *query;
    wf_cost dearest;  /* no dearer step can be taken */
    wf_indices seeds; /* the caller adds nodes, which may repeat */
    size_t done;      /* of the seeds */
    int64_t budget;   /* in nodes; below 0 once it has run out */
} wf_pocket;

wf_status wf_pocket_start(wf_pocket *pocket, wf_query *query, wf_cost dearest, int64_t budget);

/* Takes in the new seeds. WF_NO_ANSWER on meeting the query's search, or if the budget runs out. */
wf_status wf_pocket_fill(wf_pocket *pocket);

#endif
