/* One step under all of a mover's rules: whether it can be taken, its cost, and why. */
#ifndef WF_MOVE_STEP_H
#define WF_MOVE_STEP_H

#include "core/move/query.h"

typedef enum wf_cause {
    WF_NO_CAUSE,
    WF_BY_GAP, /* the cells are not adjacent */
    WF_BY_BORDER,
    WF_BY_HOLE,
    WF_BY_TERRAIN,
    WF_BY_CORNERS,
    WF_BY_RULE,
    WF_BY_RISE,
    WF_BY_DROP,
    WF_BY_ENEMY,
    WF_BY_BLOCK,
    WF_BY_ZONE,
    WF_BY_DRAIN,
    WF_BY_HOOK
} wf_cause;

/* The price of a step for one cell of the footprint. */
typedef struct wf_price {
    wf_cost cost;
    wf_index entered;
    uint32_t rule; /* the step rule that matched, counted from 1, or 0 */
    wf_cause forbidden;
    bool climbs;
} wf_price;

typedef struct wf_step {
    wf_index from, to;
    int direction; /* or WF_LINKED */
    uint32_t link; /* its position in the rules */
    wf_cost link_cost;

    /* Set by wf_step_judge. */
    wf_cost cost;   /* 0 if it is forbidden */
    wf_price price; /* the dearest, or the first that forbids */
    wf_cause forbidden, ends;
    uint32_t ending_rule;
    bool hooked, has_extra; /* whether these changed the cost */
} wf_step;

/* Judges a step between two cells of the frame, on a marked sheet. WF_INVALID if its cost is past
 * the limits, as the query's refusal then says. */
wf_status wf_step_judge(wf_query *query, wf_step *step);

/* The same by the mover's terrain, step and climb rules alone. */
wf_status wf_step_judge_ground(wf_query *query, wf_step *step);

/* Whether a unit with this footprint that stands on `stand` covers `index`. */
bool wf_covers(const wf_frame *frame, const wf_cell *footprint, size_t count, wf_index stand,
               wf_index index);

/* Whether all that a unit on this cell covers is passable terrain. */
bool wf_fits(const wf_mover *mover, wf_index index);

#endif
