/* The search for the best path under any rules, which can be paused. It is A* over labels: a label
 * is a way to stand on a cell, in some turn with some points spent.
 *
 * A cell where the unit may stop needs one label, the earliest, since the unit can wait there. An
 * ally's cell needs one for each turn that gets there with more points than any before. */
#ifndef WF_MOVE_SEARCH_H
#define WF_MOVE_SEARCH_H

#include "core/move/goals.h"
#include "core/move/query.h"
#include "core/move/turn.h"

/* What is asked, beside the query's surroundings and its goals, of which there is at least one. */
typedef struct wf_errand {
    wf_index from;
    bool in_turns;
    wf_cost per_turn, left;
    int32_t near;
    bool partial;
} wf_errand;

typedef struct wf_search wf_search;

/* The workspace's search, started on a query that must not change while it runs. */
wf_status wf_search_start(wf_query *query, const wf_errand *errand, wf_search **out);

/* Looks at up to `effort` labels. Once `done`, the query's route is the answer, or the status is
 * WF_NO_ANSWER. After that, any other failure or an edit of the map, it must be started again. */
wf_status wf_search_advance(wf_search *search, uint64_t effort, bool *done);

/* The same answer at once, by the mover's router where that can give it. */
wf_status wf_find_path(wf_query *query, const wf_errand *errand);

#endif
