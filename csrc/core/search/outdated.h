/* Whether the edits made while a search was paused can change what it has found. */
#ifndef WF_SEARCH_OUTDATED_H
#define WF_SEARCH_OUTDATED_H

#include "core/search/query.h"

/* The counts of edits when a search last ran. */
typedef struct wf_seen {
    uint64_t edits, graphs_joined, graph_version, extra_edits;
} wf_seen;

wf_seen wf_seen_now(const wf_query *query);

/* True if an arc beside a member of the query's `costs` may have changed since then. */
bool wf_is_outdated(const wf_seen *seen, const wf_query *query, const wf_request *request);

#endif
