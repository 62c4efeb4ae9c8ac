#include "core/move/search.h"

#include "core/move/pocket.h"
#include "core/move/ways.h"

#define NO_LABEL UINT32_MAX

enum {
    LOOKOUT = 64, /* how far from a goal it looks beforehand for a cell on which it could end */
    FIRST_PROBE = 256, /* labels at which it first looks for a pocket, and then at every doubling */
    LAST_PROBE = 16384
};

typedef struct label {
    wf_cost spent; /* in its turn; the turn's whole length once the move has ended */
    wf_cost total; /* of all steps, which breaks ties */
    wf_cost step;
    wf_index cell;
    uint32_t turn;
    uint32_t parent, sibling; /* the label before, and another of the same cell */
    uint8_t rank;
    bool closed;
} label;

/* On the sheet, a cell's `way` is 1 once it has labels, and its `link` is the latest. */
struct wf_search {
    wf_query *query;
    wf_errand errand;
    wf_goals goals;
    WF_VECTOR(label) labels;
    wf_tickets open;
    wf_pocket pocket;
    size_t next_probe;

    /* The current turn and the later ones. A turn's length is more than can be spent in it, by so
     * much that a step which ends the move still takes as long as the estimate allows for. */
    wf_turn turns[2];
    wf_cost lengths[2];

    bool guided;  /* by the estimate, which links would undercut */
    int64_t near; /* the errand's, or more if nothing so near can be stood on */
    uint32_t best;
    int64_t best_distance;
    wf_ticket last; /* once a goal is found, no later ticket matters */
};

static void release(void *part) {
    wf_search *search = part;
    wf_free(search->goals.tree.items);
    wf_free(search->labels.items);
    wf_free(search->open.items);
    wf_free(search->pocket.cells.items);
}

static const wf_part search_part = {sizeof(wf_search), release};

static wf_ticket ticket_for(const wf_search *search, uint32_t number) {
    const label *self = &search->labels.items[number];
    wf_cost ahead =
        search->guided ? wf_goals_estimate(&search->goals, self->cell, search->near) : 0;
    wf_ticket ticket = {self->spent + ahead - search->lengths[self->turn > 1], self->turn, number};
    if (ticket.cost >= 0) {
        ticket.turn += 1 + (uint32_t)(ticket.cost / search->lengths[1]);
        ticket.cost = ticket.cost % search->lengths[1] - search->lengths[1];
    }
    return ticket;
}

static bool is_sooner(const label *a, const label *b) {
    return a->turn != b->turn ? a->turn < b->turn : a->spent < b->spent;
}

static bool is_better(const wf_search *search, const label *a, const label *b) {
    if (a->turn != b->turn || a->spent != b->spent) {
        return is_sooner(a, b);
    }
    if (a->total != b->total) {
        return a->total < b->total;
    }
    const label *labels = search->labels.items;
    return wf_outranks(a->rank, labels[a->parent].cell, b->rank, labels[b->parent].cell);
}

static bool has_many_labels(const wf_search *search, unsigned marks) {
    return search->errand.in_turns && (marks & WF_SHARED);
}

/* The label of the same cell that `fresh` competes with, or NO_LABEL. */
static uint32_t find_rival(const wf_search *search, const wf_page *page, const label *fresh) {
    unsigned at = fresh->cell % WF_PAGE_SIZE;
    uint32_t number = page->way[at] ? page->link[at] : NO_LABEL;
    if (!has_many_labels(search, page->marks[at])) {
        return number;
    }
    uint32_t rival = NO_LABEL;
    for (; number != NO_LABEL; number = search->labels.items[number].sibling) {
        const label *other = &search->labels.items[number];
        /* The current turn has other points than the rest, so what it spent does not compare. */
        if (other->turn > 1 && other->turn < fresh->turn && other->spent <= fresh->spent) {
            return number;
        }
        rival = other->turn == fresh->turn ? number : rival;
    }
    return rival;
}

static wf_status offer(wf_search *search, label fresh) {
    wf_allocator *allocator = search->query->workspace->allocator;
    wf_page *page = wf_sheet_touch(&search->query->sheet, fresh.cell);
    unsigned at = fresh.cell % WF_PAGE_SIZE;
    if (!page) {
        return WF_NO_MEMORY;
    }
    uint32_t number = find_rival(search, page, &fresh);
    if (number == NO_LABEL) {
        fresh.sibling = page->way[at] ? page->link[at] : NO_LABEL;
        WF_TRY(WF_PUSH(allocator, &search->labels, fresh));
        page->way[at] = 1;
        page->link[at] = number = (uint32_t)search->labels.count - 1;
    } else {
        label *rival = &search->labels.items[number];
        if (!is_better(search, &fresh, rival)) {
            return WF_OK;
        }
        bool sooner = is_sooner(&fresh, rival);
        fresh.sibling = rival->sibling;
        fresh.closed = rival->closed && !sooner;
        *rival = fresh;
        if (!sooner) {
            return WF_OK;
        }
    }
    return wf_tickets_add(allocator, &search->open, ticket_for(search, number));
}

/* Offers a step as the next in `turn`, of which `spent` is spent, if the unit can take it then. */
static wf_status take_step(wf_search *search, label next, const wf_step *step, uint32_t turn,
                           wf_cost spent) {
    const wf_turn *points = &search->turns[turn > 1];
    if (step->cost > wf_turn_allowance(points, spent)) {
        return WF_OK;
    }
    next.turn = turn;
    next.spent = spent + step->cost;
    if (search->errand.in_turns && (step->ends || next.spent >= points->most)) {
        next.spent = search->lengths[turn > 1];
    }
    return offer(search, next);
}

/* Whether a cell's only label is as soon as `from`, so that no step from there can improve it. */
static bool is_behind(const wf_search *search, wf_index cell, const label *from) {
    const wf_page *page = wf_sheet_find(&search->query->sheet, cell);
    unsigned at = cell % WF_PAGE_SIZE;
    return page && page->way[at] && !has_many_labels(search, page->marks[at]) &&
           !is_sooner(from, &search->labels.items[page->link[at]]);
}

static wf_status expand(wf_search *search, uint32_t number, bool can_stop) {
    wf_query *query = search->query;
    const label from = search->labels.items[number];
    wf_ways ways;
    wf_step step = {0};
    wf_ways_start(&ways, query, from.cell, WF_LEAVING);
    while (wf_ways_next(&ways, &step)) {
        if (is_behind(search, step.to, &from)) {
            continue;
        }
        WF_TRY(wf_step_judge(query, &step));
        if (step.forbidden) {
            continue;
        }
        label next = {.total = from.total + step.cost,
                      .step = step.cost,
                      .cell = step.to,
                      .parent = number,
                      .rank = query->mover->ranks.back[step.direction]};
        WF_TRY(take_step(search, next, &step, from.turn, from.spent));
        if (search->errand.in_turns && can_stop) {
            WF_TRY(take_step(search, next, &step, from.turn + 1, 0));
        }
    }
    return WF_OK;
}

static bool is_better_end(const label *a, const label *b) {
    if (a->turn != b->turn || a->spent != b->spent) {
        return is_sooner(a, b);
    }
    return a->total != b->total ? a->total < b->total : a->cell < b->cell;
}

/* Weighs a label on which the unit may stop as the end of the path. */
static void consider_end(wf_search *search, wf_ticket ticket, unsigned marks) {
    const label *self = &search->labels.items[ticket.item];
    int64_t distance = marks & WF_GOAL ? 0 : INT64_MAX;
    if (distance > 0 && search->best_distance > 0) {
        distance = wf_goals_distance(&search->goals, self->cell, search->best_distance + 1);
    }
    distance = WF_MAX(distance, search->near);
    if (distance > search->best_distance) {
        return;
    }
    if (search->best == NO_LABEL || distance < search->best_distance ||
        is_better_end(self, &search->labels.items[search->best])) {
        search->best = ticket.item;
        search->best_distance = distance;
        if (distance == search->near) {
            search->last = ticket;
        }
    }
}

static wf_status write_route(const wf_search *search, wf_route *route) {
    wf_allocator *allocator = search->query->workspace->allocator;
    bool rounds_down = search->turns[0].rounds_down;
    wf_cost in_turn = 0;
    wf_route_clear(route);
    for (uint32_t number = search->best; number != NO_LABEL;) {
        const label *self = &search->labels.items[number];
        WF_TRY(wf_route_append(allocator, route, self->cell, self->step));
        if (search->errand.in_turns) {
            const wf_turn *turn = &search->turns[self->turn > 1];
            wf_cost left = self->spent > turn->most ? 0 : wf_turn_left(turn, self->spent);
            WF_TRY(WF_PUSH(allocator, &route->moments, (wf_moment){left, (int32_t)self->turn}));
        }
        in_turn += self->step;
        number = self->parent;
        if (number == NO_LABEL || search->labels.items[number].turn != self->turn) {
            route->cost += wf_reported(in_turn, rounds_down);
            in_turn = 0;
        }
    }
    wf_route_reverse(route);
    route->complete = search->best_distance <= search->errand.near;
    return WF_OK;
}

static wf_status finish(wf_search *search) {
    wf_status status =
        search->best == NO_LABEL ? WF_NO_ANSWER : write_route(search, &search->query->route);
    WF_TRIM(&search->labels);
    WF_TRIM(&search->open);
    WF_TRIM(&search->goals.tree);
    return status;
}

static wf_status mark_sheet(wf_search *search) {
    wf_query *query = search->query;
    WF_TRY(wf_query_mark(query, &search->errand.from, 1));
    for (size_t i = 0; i < query->targets.count; i++) {
        WF_TRY(wf_query_put(query, query->targets.items[i], WF_GOAL));
    }
    return WF_OK;
}

/* No end farther from a goal will do. */
static int64_t farthest_end(const wf_search *search) {
    return search->errand.partial ? INT32_MAX : search->errand.near;
}

/* Starts on a newly marked sheet. */
static wf_status set_out(wf_search *search) {
    search->labels.count = search->open.count = 0;
    search->best = NO_LABEL;
    search->best_distance = farthest_end(search);
    search->last = (wf_ticket){WF_COST_INFINITE, UINT32_MAX, NO_LABEL};
    if (search->near > search->best_distance) {
        return WF_OK;
    }
    return offer(search, (label){.cell = search->errand.from, .turn = 1, .parent = NO_LABEL});
}

/* Starts over, aiming less near, if it turns out that the goals are in a pocket. */
static wf_status probe(wf_search *search) {
    wf_pocket *pocket = &search->pocket;
    int64_t near = search->near;
    pocket->query = search->query;
    pocket->goals = &search->goals;
    pocket->dearest =
        WF_MAX(wf_turn_allowance(&search->turns[0], 0), wf_turn_allowance(&search->turns[1], 0));
    pocket->budget = (int64_t)search->next_probe / 8;
    search->next_probe = search->next_probe < LAST_PROBE ? 2 * search->next_probe : SIZE_MAX;
    WF_TRY(wf_pocket_widen(pocket, farthest_end(search), &search->near));
    if (search->near == near) {
        return WF_OK;
    }
    WF_TRY(mark_sheet(search));
    return set_out(search);
}

/* Every ticket as soon as the goal's is still taken, since any of them may win a tie. */
wf_status wf_search_advance(wf_search *search, uint64_t effort, bool *done) {
    wf_tickets *open = &search->open;
    *done = false;
    while (open->count > 0 && !wf_ticket_before(search->last, open->items[0])) {
        label *self = &search->labels.items[open->items[0].item];
        if (self->closed) {
            wf_tickets_take(open);
            continue;
        }
        if (effort-- == 0) {
            return WF_OK;
        }
        wf_ticket ticket = wf_tickets_take(open);
        unsigned marks = wf_sheet_marks(&search->query->sheet, self->cell);
        self->closed = true;
        if (!(marks & WF_SHARED)) {
            consider_end(search, ticket, marks);
        }
        WF_TRY(expand(search, ticket.item, !(marks & WF_SHARED)));
        WF_TRY(search->labels.count >= search->next_probe ? probe(search) : WF_OK);
    }
    *done = true;
    return finish(search);
}

static bool may_end_on(const wf_search *search, wf_index index) {
    const wf_mover *mover = search->query->mover;
    return index == search->errand.from ||
           (wf_map_has(mover->map, index) && (mover->bridges || wf_fits(mover, index)) &&
            !(wf_sheet_marks(&search->query->sheet, index) & (WF_BARRED | WF_SHARED)));
}

/* No path ends nearer to this goal. */
static int64_t least_distance(const wf_search *search, wf_cell goal) {
    const wf_mover *mover = search->query->mover;
    for (int32_t radius = 0;; radius = WF_MAX(1, 2 * radius)) {
        int64_t least = radius + 1;
        for (int32_t y = -radius; y <= radius; y++) {
            for (int32_t x = -radius; x <= radius; x++) {
                wf_cell vector = {x, y};
                int64_t steps = wf_open_steps(mover, vector);
                if (steps < least && may_end_on(search, wf_cell_index(&mover->map->frame,
                                                                      wf_cell_add(goal, vector)))) {
                    least = steps;
                }
            }
        }
        search->query->workspace->work += (uint64_t)radius * (uint64_t)radius * 4;
        if (least <= radius || radius >= LOOKOUT ||
            (!search->errand.partial && radius >= search->errand.near)) {
            return least;
        }
    }
}

/* Spares a click on a wall or on a unit the flood of the whole map. */
static int64_t nearest_possible(const wf_search *search) {
    if (search->goals.tree.count > WF_FEW_GOALS) {
        return search->errand.near;
    }
    int64_t least = INT64_MAX;
    for (size_t i = 0; i < search->goals.tree.count; i++) {
        int64_t distance = least_distance(search, search->goals.tree.items[i].cell);
        least = WF_MIN(least, distance);
    }
    return WF_MAX(least, search->errand.near);
}

static void plan_turns(wf_search *search) {
    const wf_errand *errand = &search->errand;
    const wf_mover *mover = search->query->mover;
    wf_cost stride = wf_goals_stride(mover);
    for (int later = 0; later < 2; later++) {
        wf_cost points = later ? errand->per_turn : errand->left;
        wf_turn turn = wf_turn_of(&mover->rules, errand->in_turns ? points : WF_COST_INFINITE,
                                  errand->per_turn);
        search->turns[later] = turn;
        search->lengths[later] = WF_MAX(turn.most + 1, turn.credit + stride);
    }
}

wf_status wf_search_start(wf_query *query, const wf_errand *errand, wf_search **out) {
    wf_search *search = wf_workspace_part(query->workspace, &search_part);
    if (!search) {
        return WF_NO_MEMORY;
    }
    *out = search;
    search->query = query;
    search->errand = *errand;
    search->next_probe = FIRST_PROBE;
    wf_indices_tidy(&query->targets);
    WF_TRY(mark_sheet(search));
    WF_TRY(
        wf_goals_set(&search->goals, query->workspace->allocator, query->mover, &query->targets));
    query->workspace->work += 8 * query->targets.count;
    plan_turns(search);
    search->guided = !wf_mover_has_links(query->mover);
    search->near = nearest_possible(search);
    return set_out(search);
}

static bool is_listed(const wf_indices *list, wf_index index) {
    for (size_t i = 0; i < list->count; i++) {
        if (list->items[i] == index) {
            return true;
        }
    }
    return false;
}

static wf_status ask_router(wf_query *query, wf_index from) {
    wf_trip trip = {from, query->targets.items[0], query->barred.items, query->barred.count};
    if (is_listed(&query->allies, trip.to)) {
        return WF_NO_ANSWER;
    }
    WF_TRY(wf_mover_route(query->mover, query->workspace, &trip, &query->route));
    query->route.cost = wf_reported(query->route.cost, query->mover->rules.rounds_down);
    return WF_OK;
}

wf_status wf_find_path(wf_query *query, const wf_errand *errand) {
    if (wf_query_is_plain(query) && !errand->in_turns && errand->near == 0 &&
        query->targets.count == 1 && query->targets.items[0] != errand->from) {
        wf_status status = ask_router(query, errand->from);
        if (status != WF_NO_ANSWER || !errand->partial) {
            return status;
        }
    }
    wf_search *search = NULL;
    bool done = false;
    WF_TRY(wf_search_start(query, errand, &search));
    return wf_search_advance(search, UINT64_MAX, &done);
}
