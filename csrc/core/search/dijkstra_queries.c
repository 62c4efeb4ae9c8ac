#include "core/search/dijkstra_queries.h"

#include <string.h>

#include "core/search/small_reach.h"

enum {
    LIKELY_TO_FIT = 36 /* steps over the cheapest terrain */
};

/* A search that outgrows the window starts again, which would ask a step function twice. */
static bool may_fit_window(const wf_mover *mover, wf_cost budget) {
    return budget / LIKELY_TO_FIT <= mover->by_terrain.least[0] && !mover->rules.has_step_function;
}

static wf_status search_move(wf_dijkstra *self, wf_index from, bool windowed) {
    WF_TRY(wf_dijkstra_start_costs(self, windowed ? from : WF_NOWHERE));
    wf_dijkstra_start_queue(self, self->least_step);
    if (windowed && wf_spread_small_reach(self, from)) {
        return WF_OK;
    }
    wf_dijkstra_add_seed(self, from, 0);
    return wf_dijkstra_spread(self);
}

static wf_status search_reach(wf_dijkstra *self, wf_index from) {
    wf_query *query = self->query;
    const wf_mover *mover = query->mover;
    const wf_turn *turn = &self->turn;
    const wf_cost *least = mover->by_rules.least; /* the graph's leaves out steps from a wall */
    bool any_left = mover->rules.shortfall == WF_ANY_LEFT;
    self->least_step = mover->graph->least_step;
    if (!wf_stands(mover, from)) {
        self->least_step = WF_MIN(self->least_step, WF_MIN(least[0], least[1]));
    }
    self->most = WF_MIN(turn->most, 2 * WF_MAX_SPENT);
    self->credit = turn->credit;
    self->highest = self->most + (any_left ? turn->dearest : 0);
    self->ample = any_left ? self->credit - 1 : self->most - self->least_step;
    if (!mover->graph->has_links && mover->rules.footprint.count == 1) {
        /* One more step or leap may be on credit, and an enemy's zone reaches one farther. */
        query->around.span = wf_index_span(&mover->map->frame,
                                           self->most / self->least_step + mover->longest_leap + 1);
    }
    WF_TRY(wf_around_mark(&query->around, &from, 1, true));
    WF_TRY(search_move(self, from, may_fit_window(mover, turn->most)));
    return self->outgrown ? search_move(self, from, false) : WF_OK;
}

wf_status wf_dijkstra_reach(wf_query *query, wf_index from, wf_cost budget, wf_cost per_turn,
                            wf_dijkstra **out) {
    WF_TRY(wf_dijkstra_begin(query, false, out));
    wf_status status = WF_OK;
    do {
        (*out)->turn = wf_turn_of(&query->around, budget, per_turn);
        status = search_reach(*out, from);
    } while (wf_count_free_steps(&query->around, status));
    return wf_dijkstra_finish(*out, status);
}

static wf_cost start_cost_of(const wf_query *query, wf_index goal) {
    const wf_pages *costs = &query->start_costs;
    double points = costs->used.count ? *(const double *)wf_pages_read(costs, goal) : 0;
    return wf_counted(wf_cost_from(points), query->around.free_bits);
}

/* Marks what is around a field. Beside a barred cell the octile shortcuts fail. */
static wf_status mark_field(wf_dijkstra *self, const wf_indices *exempt) {
    wf_around *around = &self->query->around;
    WF_TRY(wf_around_mark(around, exempt->items, exempt->count, false));
    for (size_t i = 0; i < around->barred.count && wf_dijkstra_is_octile(self); i++) {
        wf_around_mark_neighbors(around, around->barred.items[i], WF_BESIDE_BARRED);
    }
    return WF_OK;
}

static wf_status search_to_goals(wf_dijkstra *self, bool windowed) {
    wf_query *query = self->query;
    WF_TRY(wf_dijkstra_start_costs(self, windowed ? query->goals.items[0] : WF_NOWHERE));
    wf_dijkstra_start_queue(self, query->mover->graph->least_step);
    for (size_t i = 0; i < query->goals.count && !self->outgrown; i++) {
        wf_index goal = query->goals.items[i];
        wf_cost cost = start_cost_of(query, goal) - self->base;
        WF_TRY(cost > WF_MAX_SPENT && self->most > WF_MAX_SPENT ? WF_TOO_LARGE : WF_OK);
        if (cost <= self->most && wf_stands(query->mover, goal) &&
            !wf_covers_solid(&query->around, goal)) {
            wf_dijkstra_add_seed(self, goal, cost);
        }
    }
    return wf_dijkstra_spread(self);
}

/* Whether some step from a node leads to a cost that is lower than its own. The step of rank
 * `*likely`, which did so from the node before, is tried first. */
WF_INLINE bool will_be_lowered(const wf_dijkstra *self, wf_index index, wf_cost own, int *likely) {
    wf_query *query = self->query;
    wf_arcs arcs = wf_arcs_of(query->mover, index, WF_LEAVING);
    for (int tried = 0; tried < query->mover->degree; tried++) {
        wf_arc arc;
        if (wf_step_at(&arcs, *likely, &arc) && !arc.ask) {
            wf_cost beyond = wf_cost_at(self->costs, false, arc.there);
            if (beyond + arc.cost < own && wf_price_arc(&query->around, &arcs, &arc) == WF_OK &&
                arc.cost > 0 && beyond + arc.cost < own) {
                return true;
            }
        }
        *likely = *likely > 0 ? *likely - 1 : query->mover->degree - 1;
    }
    return false;
}

static wf_cost cost_of_flight(const wf_dijkstra *self, wf_cost cost, double flight) {
    int bits = self->query->around.free_bits;
    return WF_MAX(wf_counted(wf_cost_from(wf_cost_points(cost >> bits) * -flight), bits),
                  -WF_UNREACHED / 2);
}

/* Every member is a seed, but nearly all will be lowered and queued then. Only the rest are queued
 * now, which spares the heap. The passes find the base, set the costs, and queue. */
static wf_status search_away(wf_dijkstra *self, double flight) {
    wf_pages *costs = self->costs;
    wf_cost highest = 0;
    int likely = 0;
    WF_TRY(mark_field(self, &(wf_indices){0}));
    wf_dijkstra_start_queue(self, self->query->mover->graph->least_step);
    for (int pass = 0; pass < 3; pass++) {
        self->base = cost_of_flight(self, highest, flight);
        for (size_t i = 0; i < costs->used.count; i++) {
            uint32_t page = costs->used.items[i];
            wf_cost *items =
                (wf_cost *)costs->items + wf_pages_find(costs, false, page * WF_PAGE_SIZE);
            for (uint64_t rest = wf_pages_members(costs, page); rest; rest &= rest - 1) {
                wf_index at = (wf_index)wf_lowest_bit(rest);
                if (pass == 0) {
                    highest = WF_MAX(highest, items[at]);
                } else if (pass == 1) {
                    items[at] = cost_of_flight(self, items[at], flight) - self->base;
                } else if (!will_be_lowered(self, page * WF_PAGE_SIZE + at, items[at], &likely)) {
                    wf_dijkstra_add_seed(self, page * WF_PAGE_SIZE + at, items[at]);
                }
            }
        }
    }
    self->most = self->highest = -self->base;
    return wf_dijkstra_spread(self);
}

static wf_status search_field(wf_dijkstra *self, wf_cost limit, double flight) {
    wf_query *query = self->query;
    const wf_mover *mover = query->mover;
    self->base = 0;
    self->members_only = false;
    wf_indices_tidy(&query->goals);
    for (size_t i = 0; i < query->goals.count; i++) {
        wf_cost cost = start_cost_of(query, query->goals.items[i]);
        self->base = WF_MIN(self->base, cost);
    }
    WF_TRY(self->base < -WF_MAX_SPENT ? WF_TOO_LARGE : WF_OK);
    self->most = self->highest = WF_MIN(
        wf_most_within(limit, wf_rounding_of(&query->around)) - self->base, WF_UNREACHED - 1);
    query->workspace->work += query->goals.count;
    WF_TRY(mark_field(self, &query->goals));
    bool windowed = query->goals.count > 0 && flight == 0 && may_fit_window(mover, self->most);
    wf_status status = search_to_goals(self, windowed);
    while (status == WF_OK && self->outgrown) {
        status = search_to_goals(self, false);
    }
    if (status == WF_OK && flight > 0 && !wf_query_has_failed(query)) {
        /* Without a limit, no other cell leads to a member. */
        self->members_only = limit < WF_COST_INFINITE || mover->rules.has_step_function;
        status = search_away(self, flight);
    }
    return status;
}

wf_status wf_dijkstra_field(wf_query *query, wf_cost limit, double flight, wf_dijkstra **out) {
    WF_TRY(wf_dijkstra_begin(query, true, out));
    query->around.free_bits = 0; /* a live field's free steps may be gone since its last search */
    wf_status status = WF_OK;
    do {
        status = search_field(*out, limit, flight);
    } while (wf_count_free_steps(&query->around, status));
    return wf_dijkstra_finish(*out, status);
}

void wf_dijkstra_copy(const wf_dijkstra *dijkstra, wf_cost *out) {
    const wf_pages *costs = dijkstra->costs;
    char *end = (char *)out;
    for (size_t i = 0; i < costs->used.count; i++) {
        uint32_t number = costs->used.items[i];
        end = wf_pages_copy(costs, sizeof *out, number, wf_pages_members(costs, number), end);
    }
    for (const wf_cost base = dijkstra->base; base != 0 && (char *)out < end; out++) {
        *out += base;
    }
}

wf_step_chains wf_dijkstra_plan_steps(const wf_dijkstra *dijkstra, wf_cell_set *plan) {
    size_t steps_at = wf_cell_set_extend(plan, dijkstra->steps.count, sizeof(wf_kept_step));
    return (wf_step_chains){steps_at, dijkstra->steps.count
                                          ? wf_cell_set_extend(plan, plan->count, sizeof(uint32_t))
                                          : 0};
}

void wf_dijkstra_copy_steps(const wf_dijkstra *dijkstra, wf_cell_set *set, wf_step_chains chains) {
    wf_kept_step *steps = wf_cell_set_array(set, chains.steps_at);
    uint32_t *firsts = wf_cell_set_array(set, chains.firsts_at);
    memset(firsts, 0, chains.firsts_at ? set->count * sizeof *firsts : 0);
    for (uint32_t i = 0; i < dijkstra->steps.count; i++) {
        uint32_t position = wf_cell_set_find(set, dijkstra->steps.items[i].here);
        steps[i] = dijkstra->steps.items[i];
        if (position != WF_NOWHERE) {
            steps[i].next = firsts[position];
            firsts[position] = i + 1;
        }
    }
}

void wf_dijkstra_end(wf_dijkstra *dijkstra) {
    WF_TRIM(&dijkstra->steps);
    WF_TRIM(&dijkstra->endings);
}
