/* What the points of a turn can buy, and the clock by which a path is counted in turns.
 *
 * The clock lays the turns end to end, so that "in this turn, with so much spent" is one number, a
 * *time*, and A* can use it as its cost. A step that ends the move takes until the turn's end. No
 * step takes less time than it lowers the estimate, so estimates of cost serve for time too. */
#ifndef WF_SEARCH_TURNS_H
#define WF_SEARCH_TURNS_H

#include "core/search/query.h"

/* How a search's totals become points. */
typedef struct wf_rounding {
    bool down;     /* to whole points */
    int free_bits; /* as in wf_around */
} wf_rounding;

static inline wf_rounding wf_rounding_of(const wf_around *around) {
    return (wf_rounding){around->mover->rules.rounds_down, around->free_bits};
}

/* A cost as a search counts it. Saturates at ±WF_COST_INFINITE. */
static inline wf_cost wf_counted(wf_cost cost, int free_bits) {
    wf_cost most = WF_COST_INFINITE >> free_bits;
    return cost >= most    ? WF_COST_INFINITE
           : cost <= -most ? -WF_COST_INFINITE
                           : cost * (INT64_C(1) << free_bits);
}

/* The greatest count of free steps. */
static inline wf_cost wf_free_mask(int free_bits) {
    return (INT64_C(1) << free_bits) - 1;
}

/* Whether one more free step would carry into the cost. */
static inline bool wf_count_is_full(wf_cost total, int free_bits) {
    return free_bits > 0 && (~total & wf_free_mask(free_bits)) == 0;
}

/* A total as it is compared and reported. */
static inline wf_cost wf_reported(wf_cost total, wf_rounding rounding) {
    if (rounding.free_bits > 0) {
        total = (total & ~wf_free_mask(rounding.free_bits)) / (INT64_C(1) << rounding.free_bits);
    }
    if (!rounding.down) {
        return total;
    }
    wf_cost rest = total % WF_COST_ONE;
    return total - (rest < 0 ? rest + WF_COST_ONE : rest);
}

/* The greatest total that is reported as `points` or less. */
static inline wf_cost wf_most_within(wf_cost points, wf_rounding rounding) {
    if (rounding.down && points < WF_COST_INFINITE) {
        points = wf_reported(points, (wf_rounding){true, 0}) + WF_COST_ONE - 1;
    }
    return wf_counted(points, rounding.free_bits) | wf_free_mask(rounding.free_bits);
}

typedef struct wf_turn {
    wf_cost points;
    wf_cost most;    /* the greatest total that the points cover */
    wf_cost credit;  /* while less than this is spent, any step may be taken */
    wf_cost dearest; /* of all steps */
    wf_rounding rounding;
} wf_turn;

/* A turn that has `points`, for a unit whose full turn has `per_turn`. */
wf_turn wf_turn_of(const wf_around *around, wf_cost points, wf_cost per_turn);

/* The dearest step that can be taken once `spent` is spent. */
static inline wf_cost wf_turn_allowance(const wf_turn *turn, wf_cost spent) {
    return spent < turn->credit ? turn->dearest : turn->most - spent;
}

static inline wf_cost wf_turn_left(const wf_turn *turn, wf_cost spent) {
    if (turn->points >= WF_COST_INFINITE) {
        return WF_COST_INFINITE;
    }
    return WF_MAX(turn->points - wf_reported(spent, turn->rounding), 0);
}

/* A free step needs some points left. */
static inline bool wf_turn_affords(const wf_turn *turn, wf_cost spent, wf_cost step) {
    return step == WF_FREE ? wf_turn_left(turn, spent) > 0 : step <= wf_turn_allowance(turn, spent);
}

/* Gives a route whose cells and steps are set its cost, as one move. With a `turn` it also gets
 * moments, of which the last has no points left if the move has `ended`. */
wf_status wf_route_add_up(wf_allocator *allocator, wf_route *route, wf_rounding rounding,
                          const wf_turn *turn, bool ended);

/* A way to stand on an ally's cell. Any other cell needs only its earliest time, since the unit can
 * wait there; this one needs a time in each turn that gets there with more points left. */
typedef struct wf_pass {
    wf_cost time, turn_start;
    wf_index node;
    uint32_t next; /* of the same node, counted from 1, or 0 */
} wf_pass;

typedef struct wf_clock {
    wf_turn turns[2]; /* the current one, and the later ones */
    wf_cost lengths[2];
    wf_cost stride;  /* no step may lower the estimate by more */
    wf_cost longest; /* longer turns are cut to this, so that times cannot overflow */
    WF_VECTOR(wf_pass) passes;
} wf_clock;

/* One turn on the clock. */
typedef struct wf_span {
    wf_cost start, end;
    const wf_turn *turn;
} wf_span;

/* Sets all but `longest`. Only a step on credit can lower the estimate by more than it spends, so
 * without credit `stride` becomes infinite. `unit` divides the cost of every step. */
void wf_clock_start(wf_clock *clock, const wf_around *around, const wf_request *request,
                    wf_cost stride, wf_cost unit);

/* The turn in which a unit acts from this time on. */
static inline wf_span wf_span_at(const wf_clock *clock, wf_cost time) {
    if (time < clock->lengths[0]) {
        return (wf_span){0, clock->lengths[0], &clock->turns[0]};
    }
    wf_cost start = time - (time - clock->lengths[0]) % clock->lengths[1];
    return (wf_span){start, start + clock->lengths[1], &clock->turns[1]};
}

static inline wf_span wf_next_span(const wf_clock *clock, wf_span span) {
    return (wf_span){span.end, span.end + clock->lengths[1], &clock->turns[1]};
}

/* The time after a priced arc that is taken at `time`, or WF_UNREACHED if this turn cannot pay. */
static inline wf_cost wf_time_after(wf_span span, wf_cost time, wf_arc arc) {
    wf_cost spent = time - span.start;
    if (!wf_turn_affords(span.turn, spent, arc.cost)) {
        return WF_UNREACHED;
    }
    wf_cost counts = wf_free_mask(span.turn->rounding.free_bits);
    bool ends = (arc.ends != 0) | (((spent + arc.cost) | counts) >= span.turn->most);
    return time + arc.cost + (-(wf_cost)ends & (span.end - time - arc.cost)); /* with no branch */
}

/* Whether a priced arc that is taken at `time`, or after waiting there, arrives at `wanted`. */
static inline bool wf_arrives(const wf_clock *clock, wf_arc arc, bool can_wait, wf_cost time,
                              wf_cost wanted) {
    if (time >= wanted || arc.cost == 0) {
        return false;
    }
    wf_span span = wf_span_at(clock, time);
    return wf_time_after(span, time, arc) == wanted ||
           (can_wait && wf_time_after(wf_next_span(clock, span), span.end, arc) == wanted);
}

/* What becomes of a step that would take until `limit` or longer. It arrives no sooner than the
 * turn's `end` plus its price under a mask, which keeps all bits if turns are strict and else only
 * those of WF_FORBIDDEN_PRICE. */
typedef struct wf_overrun {
    wf_cost limit, end;
    int64_t price_mask;
    bool is_exact; /* it arrives just then, if the unit can wait and no rule ends the move */
} wf_overrun;

/* At a time in a turn, where no step is dearer than `dearest`. */
WF_INLINE wf_overrun wf_overrun_at(const wf_clock *clock, wf_span span, wf_cost time,
                                   wf_cost dearest) {
    if (clock->stride == WF_COST_INFINITE) {
        return (wf_overrun){span.end + 1, span.end, -1, dearest <= clock->lengths[1]};
    }
    return (wf_overrun){span.start + span.turn->most, span.end, WF_FORBIDDEN_PRICE,
                        time - span.start < span.turn->credit};
}

/* A lower bound on the time after a step of this price or more, in this turn or the next. */
WF_INLINE wf_cost wf_soonest_after(wf_overrun overrun, wf_cost time, wf_cost price) {
    return time + price < overrun.limit ? time + price : overrun.end + (price & overrun.price_mask);
}

/* Notes that an ally's cell can be passed at a time within a turn. Gives the number of the pass,
 * counted from 1, or 0 if another is as good. The cell's item of `costs` leads to its passes. */
uint32_t wf_clock_add_pass(wf_clock *clock, wf_pages *costs, wf_index cell, wf_span span,
                           wf_cost time);

/* The time of a cell's pass in this turn, or WF_UNREACHED. */
wf_cost wf_clock_find_pass(const wf_clock *clock, const wf_pages *costs, wf_index cell,
                           wf_span span);

/* The turn and the points left of a unit that arrives at this time. */
wf_moment wf_clock_moment(const wf_clock *clock, wf_cost time);

#endif
