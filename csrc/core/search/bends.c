#include "core/search/bends.h"

#define NO_ROUTE (UINT32_MAX - 1) /* as a count of bends */

/* A cell at a time. States are numbered from 1. */
typedef struct state {
    wf_cost time;
    wf_cost total;             /* of the cheapest route to it, once its arcs are done */
    uint32_t first, done, end; /* its arcs */
    uint32_t parent;           /* from which the walk came to it, or 0 */
    uint32_t next;             /* of the same cell, or 0 */
} state;

/* Goes with the arrival at the same position. */
typedef struct arc {
    uint32_t from;  /* a state */
    uint32_t bends; /* the fewest of the cheapest routes that end with it */
} arc;

typedef struct walker {
    wf_allocator *allocator;
    const wf_arrival_source *source;
    wf_pages latest; /* by cell, the number of a state */
    WF_VECTOR(state) states;
    WF_VECTOR(arc) arcs;
    wf_arrivals arrivals;
} walker;

static state *state_of(const walker *self, uint32_t number) {
    return &self->states.items[number - 1];
}

static uint32_t find_state(const walker *self, const wf_arrival *arrival) {
    uint32_t number = *(const uint32_t *)wf_pages_read(&self->latest, arrival->cell);
    while (number && state_of(self, number)->time != arrival->time) {
        number = state_of(self, number)->next;
    }
    return number;
}

static wf_status add_state(walker *self, wf_index cell, wf_cost time, uint32_t parent) {
    uint64_t failures = self->allocator->failures;
    uint32_t first = (uint32_t)self->arrivals.count;
    WF_TRY(self->source->list(self->source->context, cell, time, &self->arrivals));
    WF_TRY(WF_RESERVE(self->allocator, &self->arcs, self->arrivals.count));
    uint32_t *latest = wf_pages_write(&self->latest, cell);
    state added = {time,   time == 0 ? 0 : WF_COST_INFINITE, first,
                   first,  (uint32_t)self->arrivals.count,   parent,
                   *latest};
    WF_TRY(WF_PUSH(self->allocator, &self->states, added));
    *latest = (uint32_t)self->states.count;
    return self->allocator->failures == failures ? WF_OK : WF_NO_MEMORY;
}

/* The fewest bends of a route through a state that goes on by `rank`, or ends there if that is
 * negative. `best` is the first arc that gives them. */
static uint32_t count_bends(const walker *self, const state *at, int rank, uint32_t *best) {
    uint32_t fewest = at->time == 0 ? 0 : NO_ROUTE;
    for (uint32_t n = at->first; n < at->end; n++) {
        uint32_t bends = self->arcs.items[n].bends + (self->arrivals.items[n].rank != rank);
        *best = bends < fewest ? n : *best;
        fewest = WF_MIN(fewest, bends);
    }
    return fewest;
}

static wf_cost total_by(const walker *self, uint32_t n) {
    return state_of(self, self->arcs.items[n].from)->total + self->arrivals.items[n].cost;
}

static void finish_state(walker *self, state *at) {
    for (uint32_t n = at->first; n < at->end; n++) {
        at->total = WF_MIN(at->total, total_by(self, n));
    }
    for (uint32_t n = at->first, best = 0; n < at->end; n++) {
        const state *from = state_of(self, self->arcs.items[n].from);
        self->arcs.items[n].bends =
            total_by(self, n) == at->total
                ? count_bends(self, from, self->arrivals.items[n].rank, &best)
                : NO_ROUTE;
    }
}

/* Depth first from the end, so that a state is finished after all that lead to it. */
static wf_status walk_back(walker *self, wf_index end, wf_cost time) {
    WF_TRY(wf_pages_start(&self->latest, self->allocator, wf_frame_size(self->source->frame),
                          sizeof(uint32_t), 0));
    WF_TRY(add_state(self, end, time, 0));
    for (uint32_t number = 1; number;) {
        state *at = state_of(self, number);
        if (at->done == at->end) {
            finish_state(self, at);
            number = at->parent;
            continue;
        }
        uint32_t n = at->done++;
        wf_arrival arrival = self->arrivals.items[n];
        uint32_t from = find_state(self, &arrival);
        if (!from) {
            WF_TRY(add_state(self, arrival.cell, arrival.time, number));
            number = from = (uint32_t)self->states.count;
        }
        self->arcs.items[n].from = from;
    }
    return WF_OK;
}

static wf_status list_steps(const walker *self, wf_arrivals *out) {
    int rank = -1;
    for (const state *at = state_of(self, 1); at->time > 0;) {
        uint32_t best = 0;
        if (count_bends(self, at, rank, &best) == NO_ROUTE) {
            return WF_NO_ANSWER;
        }
        WF_TRY(WF_PUSH(self->allocator, out, self->arrivals.items[best]));
        rank = self->arrivals.items[best].rank;
        at = state_of(self, self->arcs.items[best].from);
    }
    return WF_OK;
}

wf_status wf_fewest_bends(wf_allocator *allocator, const wf_arrival_source *source, wf_index end,
                          wf_cost time, wf_arrivals *out) {
    walker self = {.allocator = allocator, .source = source};
    wf_status status = walk_back(&self, end, time);
    status = status == WF_OK ? list_steps(&self, out) : status;
    wf_pages_free(&self.latest);
    wf_free(self.states.items);
    wf_free(self.arcs.items);
    wf_free(self.arrivals.items);
    return status;
}
