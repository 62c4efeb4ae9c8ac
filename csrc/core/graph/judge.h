/* The judge: whether a mover's rules allow a step on the map as it is, at what cost, and why. It
 * fills the graph, and answers for drawn routes. What is around the unit is judged in around.h. */
#ifndef WF_GRAPH_JUDGE_H
#define WF_GRAPH_JUDGE_H

#include "core/graph/mover.h"

typedef enum wf_cause {
    WF_NO_CAUSE,
    WF_BY_GAP, /* the cells are not adjacent */
    WF_BY_BORDER,
    WF_BY_HOLE,
    WF_BY_TERRAIN,
    WF_BY_CORNERS,
    WF_BY_WALL,
    WF_BY_OVER, /* a leap passes over other terrain */
    WF_BY_RULE,
    WF_BY_RISE,
    WF_BY_DROP,
    WF_BY_ENEMY,
    WF_BY_BLOCK,
    WF_BY_ALLY, /* in the way of a slide */
    WF_BY_SOLID,
    WF_BY_ZONE,
    WF_BY_DRAIN,
    WF_BY_PIVOT, /* the unit cannot face that way */
    WF_BY_FUNCTION
} wf_cause;

/* The price of a step for one cell of the footprint. */
typedef struct wf_price {
    wf_cost cost;
    uint32_t kind; /* of the terrain entered, if that priced or forbade it */
    uint32_t rule; /* the step rule that matched, counted from 1, or 0 */
    wf_cause forbidden;
    bool climbs;
} wf_price;

typedef enum wf_culprit {
    WF_RULE_OR_CLIMB,
    WF_EXTRA_COST,
    WF_ZONE_COST,
    WF_PIVOT_COST,
    WF_FREE_STEP /* see wf_count_free_steps */
} wf_culprit;

/* Why a query gave WF_INVALID: this step, or its extra cost, came to so many points. */
typedef struct wf_refusal {
    wf_index from, to;
    double points;
    uint32_t rule; /* counted from 1, or 0 */
    wf_culprit by;
} wf_refusal;

typedef struct wf_step {
    wf_index from, to;
    int direction;   /* of the grid, or WF_LEAPING or WF_LINKED */
    uint32_t number; /* the position in the rules of the leap or link; or the gait */
    wf_cost link_cost;

    /* The verdict. */
    wf_cost cost;   /* 0 if it is forbidden */
    wf_price price; /* the dearest, or the first that forbids */
    wf_cause forbidden, ends;
    uint32_t ending_rule;
    bool by_function, by_extra, by_zone, by_pivot; /* whether these changed the cost */
} wf_step;

static inline wf_step wf_link_step(wf_index from, wf_arc link) {
    return (wf_step){from, link.there, WF_LINKED, link.number, .link_cost = link.cost};
}

static inline wf_gait wf_gait_of(const wf_step *step) {
    return step->direction < WF_MAX_DIRECTIONS ? (wf_gait)step->number : WF_AHEAD;
}

static inline bool wf_goes_diagonally(const wf_mover *mover, int direction) {
    return direction < WF_MAX_DIRECTIONS && wf_is_diagonal(mover->map->frame.grid, direction);
}

/* The cell that a slide from `from` passes after so many of its parts, or WF_NOWHERE. */
static inline wf_index wf_slide_cell(const wf_mover *mover, wf_index from, const wf_leap *leap,
                                     int32_t parts) {
    wf_cell offset = {leap->by.x / leap->slide * parts, leap->by.y / leap->slide * parts};
    return wf_index_beside(&mover->map->frame, from, offset);
}

/* Judges a step between two cells of the frame. WF_INVALID if its cost is past the limits, as
 * `refusal` then says. */
wf_status wf_judge(const wf_mover *mover, wf_step *step, wf_refusal *refusal);

/* Whether `corners` bars a diagonal from a cell. The tidy cells of `solid` count as impassable. */
bool wf_cuts_corner(const wf_mover *mover, wf_index from, int direction, const wf_indices *solid);

/* Whether walls bar a step between two cells of the frame, and so also the step back. */
bool wf_is_walled(const wf_mover *mover, wf_index from, wf_index to, int direction);

/* Whether all that a unit on this cell covers is passable terrain, with no wall or forbidden edge
 * between.
 */
bool wf_fits(const wf_mover *mover, wf_index index);

/* The work of judging the steps of one cell, for a host to charge. */
static inline uint64_t wf_judge_work(const wf_mover *mover) {
    const wf_rules *rules = &mover->rules;
    uint64_t steps = rules->footprint.count * (mover->may_straddle ? 5 : 1);
    uint64_t tests = rules->steps.count + (rules->edges.count + rules->values.count) / 2;
    return steps * (1 + tests / 4) * (1 + mover->leap_cells / 4) + rules->links.count;
}

#endif
