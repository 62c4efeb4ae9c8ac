#include "core/search/turns.h"

wf_turn wf_turn_of(const wf_around *around, wf_cost points, wf_cost per_turn) {
    wf_rounding rounding = wf_rounding_of(around);
    wf_turn turn = {points, wf_most_within(points, rounding), 0,
                    wf_counted(WF_MAX_STEP_COST, rounding.free_bits), rounding};
    if (around->mover->rules.shortfall == WF_ANY_LEFT) {
        turn.credit = wf_most_within(points - 1, rounding) + 1;
    } else if (around->mover->rules.shortfall == WF_FIRST_STEP) {
        turn.credit = wf_counted(points > 0 && points >= per_turn, rounding.free_bits);
    }
    return turn;
}

wf_status wf_route_add_up(wf_allocator *allocator, wf_route *route, wf_rounding rounding,
                          const wf_turn *turn, bool ended) {
    size_t count = route->cells.count;
    wf_cost spent = 0;
    for (size_t n = 0; n < count; n++) {
        spent += route->steps.items[n];
        if (turn) {
            wf_cost left = ended && n + 1 == count ? 0 : wf_turn_left(turn, spent);
            WF_TRY(WF_PUSH(allocator, &route->moments, (wf_moment){left, 1}));
        }
    }
    route->cost = wf_reported(spent, rounding);
    route->free_bits = rounding.free_bits;
    return WF_OK;
}

void wf_clock_start(wf_clock *clock, const wf_around *around, const wf_request *request,
                    wf_cost stride, wf_cost unit) {
    clock->stride = around->mover->rules.shortfall == WF_STRICT ? WF_COST_INFINITE : stride;
    clock->passes.count = 0;
    for (int later = 0; later < 2; later++) {
        wf_turn turn =
            wf_turn_of(around, later ? request->per_turn : request->left, request->per_turn);
        wf_cost last_start = (turn.credit - 1) / unit * unit; /* of a step on credit */
        wf_cost length = WF_MAX(turn.most, turn.credit > 0 ? last_start + stride : 1);
        clock->turns[later] = turn;
        clock->lengths[later] = WF_MIN(length, clock->longest);
    }
}

/* Kept just below WF_UNREACHED, so that every step onto the cell looks like a gain. */
static uint32_t latest_pass(const wf_pages *costs, wf_index cell) {
    return (uint32_t)(WF_UNREACHED - wf_cost_at(costs, false, cell));
}

uint32_t wf_clock_add_pass(wf_clock *clock, wf_pages *costs, wf_index cell, wf_span span,
                           wf_cost time) {
    uint32_t latest = latest_pass(costs, cell);
    uint32_t same_turn = 0;
    for (uint32_t number = latest; number; number = clock->passes.items[number - 1].next) {
        const wf_pass *other = &clock->passes.items[number - 1];
        /* The current turn has other points than the rest, so what it spent does not compare. */
        bool compares = other->turn_start == span.start ||
                        (other->turn_start > 0 && other->turn_start < span.start);
        if (compares && other->time - other->turn_start <= time - span.start) {
            return 0;
        }
        same_turn = other->turn_start == span.start ? number : same_turn;
    }
    if (same_turn) {
        clock->passes.items[same_turn - 1].time = time;
        return same_turn;
    }
    if (WF_PUSH(costs->allocator, &clock->passes, (wf_pass){time, span.start, cell, latest}) !=
        WF_OK) {
        return 0;
    }
    wf_set_cost(costs, false, cell, WF_UNREACHED - (wf_cost)clock->passes.count);
    return (uint32_t)clock->passes.count;
}

wf_cost wf_clock_find_pass(const wf_clock *clock, const wf_pages *costs, wf_index cell,
                           wf_span span) {
    for (uint32_t number = latest_pass(costs, cell); number;) {
        const wf_pass *pass = &clock->passes.items[number - 1];
        if (pass->turn_start == span.start) {
            return pass->time;
        }
        number = pass->next;
    }
    return WF_UNREACHED;
}

wf_moment wf_clock_moment(const wf_clock *clock, wf_cost time) {
    wf_span span = wf_span_at(clock, WF_MAX(time - 1, 0));
    wf_cost turn = span.start ? 2 + (span.start - clock->lengths[0]) / clock->lengths[1] : 1;
    return (wf_moment){time == span.end ? 0 : wf_turn_left(span.turn, time - span.start),
                       (int32_t)turn};
}
