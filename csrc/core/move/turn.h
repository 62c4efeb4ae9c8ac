/* What the points of one turn can buy. */
#ifndef WF_MOVE_TURN_H
#define WF_MOVE_TURN_H

#include "core/move/rules.h"

typedef struct wf_turn {
    wf_cost points;
    wf_cost most;   /* the greatest total that the points cover */
    wf_cost credit; /* while less than this is spent, any step may be taken */
    bool rounds_down;
} wf_turn;

/* A total as it is compared and reported. */
static inline wf_cost wf_reported(wf_cost total, bool rounds_down) {
    if (!rounds_down) {
        return total;
    }
    wf_cost rest = total % WF_COST_ONE;
    return total - (rest < 0 ? rest + WF_COST_ONE : rest);
}

/* The greatest total that is reported as `points` or less. */
static inline wf_cost wf_most_within(wf_cost points, bool rounds_down) {
    bool exact = !rounds_down || points >= WF_COST_INFINITE;
    return exact ? points : wf_reported(points, true) + WF_COST_ONE - 1;
}

/* A turn that has `points`, for a unit whose full turn has `per_turn`. */
static inline wf_turn wf_turn_of(const wf_rules *rules, wf_cost points, wf_cost per_turn) {
    wf_turn turn = {points, wf_most_within(points, rules->rounds_down), 0, rules->rounds_down};
    if (rules->shortfall == WF_ANY_LEFT) {
        turn.credit = wf_most_within(points - 1, rules->rounds_down) + 1;
    } else if (rules->shortfall == WF_FIRST_STEP) {
        turn.credit = points > 0 && points >= per_turn;
    }
    return turn;
}

/* The dearest step that can be taken once `spent` is spent. */
static inline wf_cost wf_turn_allowance(const wf_turn *turn, wf_cost spent) {
    return spent < turn->credit ? WF_MAX_STEP_COST : turn->most - spent;
}

static inline wf_cost wf_turn_left(const wf_turn *turn, wf_cost spent) {
    if (turn->points >= WF_COST_INFINITE) {
        return WF_COST_INFINITE;
    }
    return WF_MAX(turn->points - wf_reported(spent, turn->rounds_down), 0);
}

/* Gives a route whose cells and steps are set its cost, as one move. With a `turn` it also gets
 * moments, of which the last has no points left if the move has `ended`. */
wf_status wf_route_add_up(wf_allocator *allocator, wf_route *route, bool rounds_down,
                          const wf_turn *turn, bool ended);

#endif
