#include "core/search/ties.h"

static wf_cost estimate(const wf_estimate *of, wf_index node) {
    return wf_estimate_at(of, of->mover->degree, node);
}

/* Whether an arc that is taken at `time` can arrive at the trial's time. Prices the arc. */
WF_INLINE wf_status arrives(const wf_ties *ties, const wf_trial *trial, wf_arc *arc, wf_cost time,
                            bool *out) {
    wf_around *around = &ties->goals->query->around;
    wf_cost wanted = trial->arrival.time;
    *out = false;
    if (ties->clock ? time >= wanted : time + arc->cost > wanted) {
        return WF_OK;
    }
    /* A step whose cost is refused is an error only if the search itself needs it. */
    wf_status status = wf_price_arc(around, &trial->arcs, arc);
    if (status != WF_OK || arc->cost == 0) {
        return status == WF_INVALID ? WF_OK : status;
    }
    if (!ties->clock) {
        *out = time + arc->cost == wanted;
        return WF_OK;
    }
    wf_span span = wf_span_at(ties->clock, time);
    *out = wf_time_after(span, time, *arc) == wanted ||
           (!(wf_marks_at(around, arc->there) & WF_SHARED) &&
            wf_time_after(wf_next_span(ties->clock, span), span.end, *arc) == wanted);
    return WF_OK;
}

/* The time at which a best route can leave the far node of an arc, or WF_UNREACHED. */
WF_INLINE wf_status departure(const wf_ties *ties, const wf_trial *trial, wf_arc *arc,
                              wf_cost *time) {
    const wf_query *query = ties->goals->query;
    const wf_arc unpriced = *arc;
    unsigned marks = wf_marks_at(&query->around, arc->there);
    wf_cost known = wf_cost_at(&query->costs, query->costs.flat, arc->there);
    wf_cost earliest = 0;
    if (ties->clock && (marks & WF_SHARED)) {
        wf_span span = wf_span_at(ties->clock, trial->arrival.time - 1);
        known = wf_clock_find_pass(ties->clock, &query->costs, arc->there, span);
        earliest = span.start + 1;
    }
    bool found = false;
    WF_TRY(arrives(ties, trial, arc, *time = known, &found));
    if (!found && trial->on_plateau && !(marks & WF_BARRED) &&
        (ties->clock || known + unpriced.cost > trial->arrival.time) &&
        wf_stands(query->mover, arc->there)) {
        *arc = unpriced;
        *time = ties->best - estimate(&ties->goals->estimate, arc->there);
        if (*time < known && *time >= earliest) {
            WF_TRY(arrives(ties, trial, arc, *time, &found));
        }
        found = found && estimate(&ties->from_start, arc->there) <= *time;
    }
    *time = found ? *time : WF_UNREACHED;
    return WF_OK;
}

static uint32_t find_finished(const wf_ties *ties, wf_index node, wf_cost time) {
    const wf_pages *numbers = &ties->goals->query->numbers;
    uint32_t number = numbers->used.count ? *(const uint32_t *)wf_pages_read(numbers, node) : 0;
    while (number && ties->finished.items[number - 1].time != time) {
        number = ties->finished.items[number - 1].next;
    }
    return number;
}

/* Lets a finished arrival lead on to a trial, by a step of this cost, if that is its best so far.
 */
static void offer(const wf_ties *ties, wf_trial *trial, uint32_t number, wf_cost step) {
    wf_cost total = ties->finished.items[number - 1].total;
    if (total + step < trial->arrival.total) {
        trial->arrival.total = total + step;
        trial->arrival.before = number;
    }
}

WF_INLINE wf_status begin_trial(wf_ties *ties, wf_index node, wf_cost time, wf_cost least,
                                wf_cost step, bool on_plateau) {
    const wf_query *query = ties->goals->query;
    WF_TRY(WF_RESERVE(query->workspace->allocator, &ties->trials, ties->trials.count + 1));
    wf_trial *trial = &ties->trials.items[ties->trials.count++];
    bool is_start = node == ties->goals->request.from;
    trial->arrival = (wf_arrival){time, is_start && time == 0 ? 0 : WF_UNREACHED, node, 0, 0};
    trial->arcs = wf_arcs_of(query->mover, node, WF_ARRIVING);
    trial->arcs.starts = &query->costs;
    trial->least = is_start ? WF_UNREACHED : least;
    trial->step = step;
    trial->on_plateau = on_plateau;
    return WF_OK;
}

/* Without turns the first route found is the answer, so only dead ends need remembering. */
static wf_status finish_trial(wf_ties *ties) {
    wf_query *query = ties->goals->query;
    const wf_trial *trial = &ties->trials.items[--ties->trials.count];
    WF_TRY(WF_PUSH(query->workspace->allocator, &ties->finished, trial->arrival));
    uint32_t number = (uint32_t)ties->finished.count;
    if (ties->clock || trial->arrival.total == WF_UNREACHED) {
        uint32_t *latest = wf_pages_write(&query->numbers, trial->arrival.node);
        ties->finished.items[number - 1].next = *latest;
        *latest = number;
    }
    if (ties->trials.count > 0) {
        offer(ties, &ties->trials.items[ties->trials.count - 1], number, trial->step);
    }
    return wf_query_has_failed(query) ? WF_NO_MEMORY : WF_OK;
}

/* Tries the next arcs of the latest trial, until one needs a trial of its own or none is left. */
static wf_status try_arcs(wf_ties *ties) {
    wf_trial *trial = &ties->trials.items[ties->trials.count - 1];
    trial->arcs.end = WF_ARRIVING; /* it is, but the compiler can now tell */
    for (wf_arc arc; trial->arrival.total > trial->least && wf_next_arc(&trial->arcs, &arc);) {
        wf_cost time = 0;
        WF_TRY(departure(ties, trial, &arc, &time));
        if (time == WF_UNREACHED) {
            continue;
        }
        wf_cost least = ties->clock ? estimate(&ties->from_start, arc.there) : time;
        uint32_t number = find_finished(ties, arc.there, time);
        if (number) {
            offer(ties, trial, number, arc.cost);
        } else if (least + arc.cost < trial->arrival.total) {
            bool on_plateau = trial->on_plateau &&
                              time + estimate(&ties->goals->estimate, arc.there) >= ties->best;
            return begin_trial(ties, arc.there, time, least, arc.cost, on_plateau);
        }
    }
    return finish_trial(ties);
}

static wf_status write_route(const wf_ties *ties, uint32_t last) {
    wf_query *query = ties->goals->query;
    wf_allocator *allocator = query->workspace->allocator;
    const wf_arrival *arrivals = ties->finished.items;
    wf_route *route = &query->route;
    size_t count = 0;
    for (uint32_t number = last; number; number = arrivals[number - 1].before) {
        count++;
    }
    wf_route_clear(route);
    WF_TRY(WF_RESERVE(allocator, &route->cells, count));
    WF_TRY(WF_RESERVE(allocator, &route->steps, count));
    WF_TRY(WF_RESERVE(allocator, &route->moments, ties->clock ? count : 0));
    route->cells.count = route->steps.count = count;
    route->moments.count = ties->clock ? count : 0;
    wf_cost turn_total = arrivals[last - 1].total; /* at the end of the turn in hand */
    for (const wf_arrival *at = &arrivals[last - 1]; count-- > 0;) {
        const wf_arrival *before = at->before ? &arrivals[at->before - 1] : at;
        route->cells.items[count] = at->node;
        route->steps.items[count] = at->total - before->total;
        if (ties->clock) {
            wf_moment *moment = &route->moments.items[count];
            *moment = wf_clock_moment(ties->clock, at->time);
            if (count + 1 < route->cells.count && moment->turn != moment[1].turn) {
                route->cost += wf_reported(turn_total - at->total, query->mover->rules.rounds_down);
                turn_total = at->total;
            }
        }
        at = before;
    }
    route->cost += wf_reported(turn_total, query->mover->rules.rounds_down);
    return WF_OK;
}

wf_status wf_break_ties(wf_ties *ties, const wf_indices *ends, int64_t *tried) {
    const wf_goals *goals = ties->goals;
    wf_query *query = goals->query;
    WF_TRY(wf_query_start_numbers(query, &query->mover->map->frame));
    wf_estimate_start(&ties->from_start, query->mover, goals->landmarks, WF_LEAVING, goals->stride);
    if (wf_stands(query->mover, goals->request.from)) {
        wf_estimate_aim(&ties->from_start, goals->request.from);
        ties->from_start.by_line &= goals->estimate.by_line;
    }
    ties->trials.count = ties->finished.count = 0;
    wf_cost lowest = WF_UNREACHED;
    uint32_t chosen = 0;
    for (size_t i = 0; i < ends->count; i++) {
        wf_cost bound = estimate(&ties->from_start, ends->items[i]);
        wf_cost least = ties->clock ? bound : ties->best;
        if (bound > ties->best || least >= lowest) {
            continue;
        }
        WF_TRY(begin_trial(ties, ends->items[i], ties->best, least, 0, ties->has_plateau));
        while (ties->trials.count > 0) {
            WF_TRY(try_arcs(ties));
        }
        if (ties->finished.items[ties->finished.count - 1].total < lowest) {
            chosen = (uint32_t)ties->finished.count;
            lowest = ties->finished.items[chosen - 1].total;
        }
    }
    *tried += (int64_t)ties->finished.count;
    return chosen ? write_route(ties, chosen) : WF_NO_ANSWER;
}
