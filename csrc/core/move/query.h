/* A query: a mover, what is around it, and the scratch of the searches. It is a part of a map's
 * workspace, so all of the map's movers share it. */
#ifndef WF_MOVE_QUERY_H
#define WF_MOVE_QUERY_H

#include "core/move/buckets.h"
#include "core/move/danger.h"
#include "core/move/lists.h"
#include "core/move/mover.h"

/* Marks on the sheet. Those up to WF_IN_ZONE hold for a unit that stands on the cell, whichever
 * cell of its footprint is the cause. */
enum {
    WF_BARRED = 1,
    WF_SHARED = 2, /* with an ally */
    WF_DRAINS = 4,
    WF_IN_ZONE = 8,
    WF_ENEMY = 16,
    WF_EXEMPT = 32,
    WF_GOAL = 64,
    WF_ENDED = 128, /* in a reach, the best route ends the move here */
    WF_SEALED = 128 /* in a search, it is in the goals' pocket */
};

/* Reprices a step of the grid: it may change `cost`, or set it to 0 to forbid the step. If the map
 * was edited meanwhile it must return WF_ABORTED. */
typedef struct wf_hook {
    wf_status (*call)(void *context, wf_index from, wf_index to, wf_cost *cost);
    void *context;
} wf_hook;

/* Points added to each step that enters a cell. At most one source is set. */
typedef struct wf_extra {
    wf_amounts amounts; /* tidy */
    wf_text layer;
    const wf_danger *danger;
    double weight;
} wf_extra;

/* Why a query gave WF_INVALID: this step, or its extra cost, came to so many points. */
typedef struct wf_refusal {
    wf_index from, to;
    double points;
    uint32_t rule; /* counted from 1, or 0 */
    bool by_extra;
} wf_refusal;

typedef struct wf_query {
    wf_workspace *workspace;
    wf_mover *mover;

    /* The caller fills these in. Lists may be in any order, with repeats. */
    wf_indices barred; /* the enemies, then the blocked cells */
    size_t enemy_count;
    wf_indices allies, drains;
    wf_extra extra;
    wf_hook hook;
    wf_indices targets;     /* the goals; or the answer, if it is waypoints */
    wf_amounts start_costs; /* tidy */
    bool on_sheet;          /* a field must not borrow from the router */

    wf_route route; /* the answer, if it is one */
    wf_refusal refusal;

    const double *extra_layer;
    wf_sheet sheet;
    wf_buckets buckets;
    wf_hops hops, seeds;
} wf_query;

/* The workspace's query, with nothing around. NULL if memory runs out. The mover may be NULL if
 * only the scratch is wanted, and must be current whenever the query runs. */
wf_query *wf_query_new(wf_workspace *workspace, wf_mover *mover);

/* Gives back most of the scratch that a large query took. */
void wf_query_end(wf_query *query);

/* Blanks the sheet and marks what is around, but for what a unit on an `exempt` cell covers. */
wf_status wf_query_mark(wf_query *query, const wf_index *exempt, size_t exempt_count);

/* Adds marks to a cell. WF_NOWHERE is ignored. */
static inline wf_status wf_query_put(wf_query *query, wf_index index, unsigned marks) {
    if (index != WF_NOWHERE) {
        wf_page *page = wf_sheet_touch(&query->sheet, index);
        if (!page) {
            return WF_NO_MEMORY;
        }
        page->marks[index % WF_PAGE_SIZE] |= (uint8_t)marks;
    }
    return WF_OK;
}

static inline bool wf_query_has_extra(const wf_query *query) {
    return query->extra.amounts.count > 0 || query->extra.layer.bytes || query->extra.danger;
}

static inline bool wf_query_has_zoc(const wf_query *query, wf_zoc zoc) {
    return query->mover->rules.zoc == zoc && query->enemy_count > 0;
}

/* Whether the terrain entered and WF_BARRED alone say if a step can be taken, and at what cost. */
static inline bool wf_query_is_plain(const wf_query *query) {
    return query->mover->plain && !wf_query_has_extra(query) &&
           !wf_query_has_zoc(query, WF_ZOC_FORBID);
}

/* The work of judging the steps of one cell. */
static inline uint64_t wf_query_step_work(const wf_query *query) {
    const wf_rules *rules = &query->mover->rules;
    return rules->footprint.count * (1 + rules->steps.count / 4) + rules->links.count;
}

/* No step or link costs less. */
wf_cost wf_query_least_step(const wf_query *query);

/* Empties the buckets, for a flood from the seeds or from a cost of 0. */
void wf_query_start_flood(wf_query *query);

#endif
