#include "core/search/path_ties.h"

#include "core/search/bends.h"

WF_INLINE wf_status price(wf_query *query, const wf_arcs *arcs, wf_arc *arc) {
    wf_status status = wf_price_arc(&query->around, arcs, arc);
    arc->cost = status == WF_OK ? arc->cost : 0;
    return status == WF_INVALID ? WF_OK : status;
}

wf_status wf_query_step(void *context, wf_index from, int rank, wf_arc *out) {
    wf_query *query = context;
    wf_arcs arcs = wf_arcs_of(query->mover, from, WF_LEAVING);
    if (!wf_step_at(&arcs, rank, out)) {
        out->cost = 0;
        return WF_OK;
    }
    return price(query, &arcs, out);
}

static bool may_wait(void *context, wf_index cell) {
    return wf_may_stop(&((wf_query *)context)->around, cell);
}

wf_status wf_straighten_path(wf_query *query, const wf_request *request) {
    const wf_mover *mover = query->mover;
    wf_step_source source = {&mover->map->frame,
                             mover->degree,
                             mover->directions,
                             {wf_turn_of(&query->around, request->left, request->per_turn),
                              wf_turn_of(&query->around, request->per_turn, request->per_turn)},
                             wf_query_step,
                             may_wait,
                             query};
    query->workspace->work += 4 * query->route.cells.count;
    return wf_straighten(query->workspace->allocator, &source, &query->route);
}

typedef struct settled {
    wf_query *query;
    const wf_clock *clock;
} settled;

static wf_status list_arrivals(void *context, wf_index cell, wf_cost time, wf_arrivals *out) {
    const wf_clock *clock = ((settled *)context)->clock;
    wf_query *query = ((settled *)context)->query;
    wf_arcs arcs = wf_arcs_of(query->mover, cell, WF_ARRIVING);
    arcs.starts = &query->costs;
    query->workspace->work++;
    for (wf_arc arc; time > 0 && wf_next_arc(&arcs, &arc);) {
        bool can_wait = !clock || wf_may_stop(&query->around, arc.there);
        wf_cost known = can_wait ? wf_cost_at(&query->costs, false, arc.there)
                                 : wf_clock_find_pass(clock, &query->costs, arc.there,
                                                      wf_span_at(clock, time - 1));
        if (known >= time) {
            continue;
        }
        WF_TRY(price(query, &arcs, &arc));
        if (clock ? wf_arrives(clock, arc, can_wait, known, time) : known + arc.cost == time) {
            wf_arrival arrival = {arc.there, arc.rank, known, arc.cost};
            WF_TRY(WF_PUSH(query->workspace->allocator, out, arrival));
        }
    }
    return WF_OK;
}

/* The cost of a route as it is reported: each turn's total is rounded by itself. */
static wf_cost add_up(const settled *search, const wf_arrivals *steps, wf_cost time) {
    wf_rounding rounding = wf_rounding_of(&search->query->around);
    wf_cost cost = 0;
    wf_cost spent = 0;
    for (const wf_arrival *step = steps->items; step < steps->items + steps->count; step++) {
        spent += step->cost;
        if (step->time == 0 ||
            (search->clock && step->time <= wf_span_at(search->clock, time - 1).start)) {
            cost += wf_reported(spent, rounding);
            spent = 0;
        }
        time = step->time;
    }
    return cost;
}

static wf_status write_route(const settled *search, const wf_arrivals *steps, wf_cost time) {
    wf_allocator *allocator = search->query->workspace->allocator;
    wf_route *route = &search->query->route;
    wf_index end = route->cells.items[route->cells.count - 1];
    route->cells.count = route->steps.count = route->moments.count = 0;
    for (size_t n = steps->count + 1; n-- > 0;) {
        WF_TRY(wf_route_append(allocator, route, n ? steps->items[n - 1].cell : end,
                               n < steps->count ? steps->items[n].cost : 0));
        if (search->clock) {
            wf_moment moment = wf_clock_moment(search->clock, n ? steps->items[n - 1].time : time);
            WF_TRY(WF_PUSH(allocator, &route->moments, moment));
        }
    }
    return WF_OK;
}

wf_status wf_unbend_path(wf_query *query, const wf_clock *clock, wf_cost time) {
    const wf_route *route = &query->route;
    settled search = {query, clock};
    wf_arrival_source source = {&query->mover->map->frame, list_arrivals, &search};
    wf_arrivals steps = {0};
    wf_status status = wf_fewest_bends(query->workspace->allocator, &source,
                                       route->cells.items[route->cells.count - 1], time, &steps);
    if (status == WF_OK && steps.count > 0 && add_up(&search, &steps, time) == route->cost) {
        status = write_route(&search, &steps, time);
    }
    wf_free(steps.items);
    return status == WF_NO_ANSWER ? WF_OK : status;
}
