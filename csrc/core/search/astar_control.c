#include "core/search/astar_control.h"

#include "core/search/path_ties.h"

enum {
    FIRST_BUDGET = 512,     /* cells that aiming may look at before the search has done any work */
    WIDER_BUDGET = 1 << 14, /* the same, if no cell near a goal can be an end */
    FIRST_REVIEW = 256,     /* expanded nodes; then at every doubling */
    BATCH = 1024,           /* nodes between checks for lack of memory */
    FIRST_GUESS = 16,       /* expanded nodes */
    LONG_TRIP = 24,         /* steps, beside which a look for a small pocket costs little */
    SMALL_POCKET = 64,      /* nodes */
    LONGEST_TURN_BITS = 40  /* at first: 300,000 points, so that four million turns fit */
};

static void release(void *part) {
    wf_astar *search = part;
    wf_goals_trim(&search->goals, true);
    wf_free(search->clock.passes.items);
    wf_free(search->ties.trials.items);
    wf_free(search->ties.finished.items);
    wf_free(search->ends.items);
    wf_free(search->open.items);
}

static const wf_part astar_part = {sizeof(wf_astar), release};

/* What looking at the goals may cost grows with what the search has cost. */
static int64_t budget_of(const wf_astar *search) {
    return FIRST_BUDGET + 4 * search->since_start;
}

static bool has_islands(const wf_astar *search) {
    return search->goals.landmarks && (search->goals.landmarks->valid & WF_ISLAND_LANE);
}

/* Islands show most pockets, but not those of units, rules, short turns or new walls. A game that
 * asks for a partial path expects one. */
static int64_t fill_budget_of(const wf_astar *search) {
    const wf_query *query = search->query;
    if (has_islands(search) && !(search->goals.landmarks->dated & WF_ISLAND_LANE) &&
        query->mover->graph->plain && query->around.marks.used.count == 0 &&
        !search->goals.request.in_turns && wf_stands(query->mover, search->goals.request.from)) {
        return 0;
    }
    int64_t share = has_islands(search) ? 64 : 16;
    return search->since_start / (search->goals.request.partial ? share / 4 : share);
}

/* Whether units seem to be in the way: the least key has risen by more than landmarks mostly fall
 * short. */
static bool is_held_up(wf_astar *search) {
    const wf_goals *goals = &search->goals;
    const wf_around *around = &search->query->around;
    wf_cost first = wf_estimate_of(&goals->estimate, goals->request.from);
    return around->barred.count + around->solid.count > 0 && goals->estimate.distances &&
           !goals->request.in_turns && wf_astar_least_key(search) > first + first / 8;
}

/* Aims at the goals, or as near to them as can be. */
static wf_status aim(wf_astar *search) {
    wf_goals *goals = &search->goals;
    int64_t near = goals->near;
    WF_TRY(wf_goals_aim(goals, budget_of(search), search->since_start == 0));
    if (goals->estimate.count == 0) {
        int64_t budget = WIDER_BUDGET + budget_of(search) + (int64_t)search->query->goals.count;
        WF_TRY(wf_goals_rule_out(goals, budget, fill_budget_of(search)));
    } else if (search->since_start == 0 && !has_islands(search) &&
               search->query->goals.count == 1 &&
               wf_estimate_of(&goals->estimate, goals->request.from) >
                   LONG_TRIP * goals->estimate.straight &&
               wf_goals_look_enclosed(goals)) {
        WF_TRY(wf_goals_rule_out(goals, FIRST_BUDGET, SMALL_POCKET));
    }
    if (goals->near == near || wf_goals_are_ruled_out(goals)) {
        return WF_OK;
    }
    return wf_goals_aim(goals, WIDER_BUDGET + budget_of(search), false);
}

/* The longer it takes, the harder it looks for a reason. */
static wf_status review(wf_astar *search) {
    wf_goals *goals = &search->goals;
    int64_t near = goals->near;
    search->next_review *= 2;
    if (!search->pauses) {
        wf_query_flatten(search->query, search->since_start);
    }
    size_t reached = wf_pages_count(&search->query->costs) +
                     (search->goals.request.in_turns ? search->clock.passes.count : 0);
    if (search->shift > 0 && wf_is_thrashing(search->since_start, (int64_t)reached)) {
        search->shift = 0;
        WF_TRY(wf_astar_reorder_queue(search));
    }
    if (wf_astar_has_arrived(search)) {
        return WF_OK;
    }
    int64_t fill_budget = is_held_up(search) ? 4 * search->since_start : fill_budget_of(search);
    WF_TRY(wf_goals_rule_out(goals, budget_of(search), fill_budget));
    if (wf_goals_are_ruled_out(goals) ||
        (goals->near == near && goals->listed && !goals->is_provisional)) {
        return WF_OK;
    }
    WF_TRY(aim(search));
    return wf_astar_reorder_queue(search);
}

static void set_clock(wf_astar *search, const wf_request *request, wf_cost stride) {
    const wf_around *around = &search->query->around;
    bool graph_has_all_prices = !search->pauses && !around->has_extra && !around->function.call &&
                                around->free_bits == 0 && wf_stands(around->mover, request->from);
    wf_clock_start(&search->clock, around, request, stride,
                   graph_has_all_prices ? around->mover->graph->unit : 1);
}

/* The turns to the first goal, by the estimate that a clock with this stride allows. */
static double estimate_turns(wf_astar *search, const wf_request *request, wf_cost stride) {
    const wf_query *query = search->query;
    wf_estimate estimate;
    set_clock(search, request, stride);
    wf_estimate_start(&estimate, &query->around, search->goals.landmarks, WF_ARRIVING,
                      search->clock.stride);
    wf_estimate_aim(&estimate, wf_node_of(query->mover, query->goals.items[0], 0));
    return (double)wf_estimate_of(&estimate, request->from) / (double)search->clock.lengths[1];
}

/* A turn that can take a step on credit must be long enough for the dearest, if landmarks are to
 * guide it. That weakens them, so the straight line alone may be better. */
static void start_clock(wf_astar *search, const wf_request *request) {
    const wf_around *around = &search->query->around;
    const wf_clock *clock = &search->clock;
    wf_cost by_line = wf_line_stride(around);
    wf_cost dearest =
        WF_MAX(by_line, wf_counted(around->mover->graph->range.most, around->free_bits));
    bool by_landmarks = search->goals.landmarks && estimate_turns(search, request, dearest) >=
                                                       estimate_turns(search, request, by_line);
    set_clock(search, request, by_landmarks ? dearest : by_line);
    search->goals.stride = clock->stride;
    search->goals.dearest =
        WF_MAX(wf_turn_allowance(&clock->turns[0], 0), wf_turn_allowance(&clock->turns[1], 0));
}

/* The request's `limit` or `turns` as a time. */
static wf_cost latest_time(const wf_astar *search, const wf_request *request) {
    if (!request->in_turns) {
        return wf_most_within(request->limit, wf_rounding_of(&search->query->around));
    }
    const wf_cost *lengths = search->clock.lengths;
    bool fits = request->turns > 0 && request->turns <= WF_COST_INFINITE / 2 / lengths[1];
    return fits ? lengths[0] + (request->turns - 1) * lengths[1] : WF_COST_INFINITE;
}

static void note_versions(wf_astar *search, const wf_landmarks *landmarks) {
    search->goals.landmarks = landmarks;
    search->landmark_version = landmarks ? landmarks->version : 0;
    if (search->pauses) {
        search->seen = wf_seen_now(search->query);
    }
}

static wf_status restart(wf_astar *search, wf_request request) {
    wf_query *query = search->query;
    const wf_cost *least = query->mover->graph->range.least;
    wf_allocator *allocator = query->workspace->allocator;
    wf_index start = wf_cell_of(query->mover, request.from);
    WF_TRY(wf_around_mark(&query->around, &start, 1, request.in_turns));
    WF_TRY(wf_query_start_costs(query));
    WF_TRY(wf_around_keep_answers(&query->around));
    wf_goals_start(&search->goals, query, &request);
    search->goals.stride = search->goals.dearest = WF_COST_INFINITE;
    if (request.in_turns) {
        start_clock(search, &request);
    }
    search->latest = latest_time(search, &request);
    search->cutoff =
        request.partial ? WF_COST_INFINITE : WF_MIN(search->latest + 1, WF_COST_INFINITE);
    search->since_start = 0;
    search->next_review = FIRST_REVIEW;
    search->width = 1;
    bool guesses = !search->pauses && !query->around.function.call && request.ties != WF_TIES_BENDS;
    search->next_guess = guesses ? 0 : INT64_MAX;
    /* A bucket is an eighth of a step wide, but no wider than an entry's tag can tell. */
    int step_bits = wf_highest_bit((uint64_t)WF_MAX(WF_MIN(least[0], least[1]), 8));
    search->shift = WF_MIN(step_bits + query->around.free_bits - 3, 32);
    search->ends.count = search->open.count = 0;
    search->best = WF_COST_INFINITE;
    search->best_distance = request.partial ? INT32_MAX : request.near;
    wf_set_cost(&query->costs, false, request.from, 0);
    WF_TRY(aim(search));
    WF_TRY(WF_PUSH(allocator, &search->open, (wf_entry){0, request.from, 0}));
    wf_astar_fill_queue(search);
    return WF_OK;
}

wf_status wf_astar_start(wf_query *query, const wf_request *request, const wf_landmarks *landmarks,
                         bool pauses, wf_astar **out) {
    wf_astar *search = *out = wf_workspace_part(query->workspace, &astar_part);
    if (!search) {
        return WF_NO_MEMORY;
    }
    search->query = query;
    search->pauses = pauses;
    search->expanded = 0;
    search->clock.longest = INT64_C(1) << LONGEST_TURN_BITS;
    note_versions(search, landmarks);
    return restart(search, *request);
}

static wf_status walk_back(wf_astar *search, wf_cost best, bool has_plateau, int64_t most_tried) {
    wf_goals *goals = &search->goals;
    wf_ties *ties = &search->ties;
    ties->goals = goals;
    ties->clock = goals->request.in_turns ? &search->clock : NULL;
    ties->best = best;
    ties->has_plateau = has_plateau;
    ties->most_tried = most_tried;
    wf_status status = wf_break_ties(ties, has_plateau ? &goals->ends : &search->ends);
    search->expanded += ties->tried;
    wf_route *route = &search->query->route;
    route->complete = (has_plateau ? goals->near : search->best_distance) <= goals->request.near;
    WF_TRY(status == WF_OK ? wf_route_to_cells(search->query->workspace->allocator, route,
                                               search->query->mover->facing_bits)
                           : WF_OK);
    if (status == WF_OK && route->complete && goals->request.near > 0) {
        route->goal = wf_goals_first_near(goals, route->cells.items[route->cells.count - 1]);
    }
    if (status != WF_OK || goals->request.ties == WF_TIES_ORDER) {
        return status;
    }
    return goals->request.ties == WF_TIES_BENDS
               ? wf_unbend_path(search->query, ties->clock, best)
               : wf_straighten_path(search->query, &goals->request);
}

/* The least key is mostly the cost of the answer, at the start and when it has stayed the same for
 * long. The walk back can show that by itself, which spares A* the plateau: with landmarks, about
 * 40% of all work. In turns it cannot, and only the width is set. WF_NO_ANSWER if the guess is
 * wrong, or takes too long. */
static wf_status guess(wf_astar *search) {
    const wf_mover *mover = search->query->mover;
    const wf_goals *goals = &search->goals;
    wf_cost before = search->level;
    search->level = WF_COST_INFINITE;
    search->next_guess = search->since_start + search->since_start / 2 + FIRST_GUESS;
    if (wf_astar_has_arrived(search) || !goals->listed || !wf_stands(mover, goals->request.from)) {
        return WF_NO_ANSWER;
    }
    search->level = wf_astar_least_key(search);
    search->width = search->since_start > 0 && search->level != before ? WF_WIDEST_GROUP : 1;
    if (search->width > 1 || search->level >= goals->horizon || search->level > search->latest ||
        goals->request.in_turns) {
        return WF_NO_ANSWER;
    }
    int64_t steps = (search->level >> search->query->around.free_bits) /
                        WF_MAX(mover->by_terrain.least[0], WF_MIN_STEP_COST) +
                    4;
    wf_status status =
        walk_back(search, search->level, true,
                  (goals->estimate.distances ? 16 : 2) * steps + 2 * search->since_start);
    search->next_guess += 2 * search->ties.tried; /* trying a node takes as long as expanding two */
    return status;
}

/* Gives back what a large search took. */
static wf_status finish(wf_astar *search, wf_status status, bool *done) {
    WF_TRIM(&search->ties.trials);
    WF_TRIM(&search->ties.finished);
    WF_TRIM(&search->open);
    if (!search->pauses) {
        WF_TRIM(&search->clock.passes);
        wf_goals_trim(&search->goals, false);
    }
    *done = true;
    return status;
}

/* Sees to whatever made wf_astar_expand stop, short of the answer. */
static wf_status handle_stop(wf_astar *search, wf_status stop) {
    if (wf_query_has_failed(search->query) && stop != WF_ABORTED) {
        return WF_NO_MEMORY;
    }
    if (wf_count_free_steps(&search->query->around, stop)) {
        search->clock.longest = WF_MAX_SPENT / 8; /* a few of the dearest steps */
        return restart(search, search->goals.request);
    }
    if (stop == WF_TOO_LARGE && search->clock.longest < WF_MAX_SPENT) {
        search->clock.longest *= 16;
        return restart(search, search->goals.request);
    }
    if (stop == WF_NO_ANSWER) { /* it is at the horizon: farther goals may be as good */
        search->goals.threshold = search->goals.horizon + search->goals.horizon / 2;
        WF_TRY(aim(search));
        return wf_astar_reorder_queue(search);
    }
    WF_TRY(stop);
    return search->since_start >= search->next_review ? review(search) : WF_OK;
}

wf_status wf_astar_advance(wf_astar *search, int64_t effort, bool *done) {
    *done = false;
    while (!wf_goals_are_ruled_out(&search->goals)) {
        wf_status stop = search->since_start >= search->next_guess ? guess(search) : WF_NO_ANSWER;
        if (stop != WF_NO_ANSWER) {
            return finish(search, stop, done);
        }
        int64_t next_stop = WF_MIN(search->next_review, search->next_guess);
        int64_t batch = WF_MIN(WF_MIN(effort, BATCH), next_stop - search->since_start);
        int64_t unused = batch;
        stop = wf_astar_expand(search, &unused);
        effort -= batch - unused;
        search->expanded += batch - unused;
        search->since_start += batch - unused;
        if (stop == WF_NO_ANSWER &&
            (search->goals.horizon >= search->cutoff ||
             (wf_astar_has_arrived(search) && search->best < search->goals.horizon))) {
            break;
        }
        WF_TRY(handle_stop(search, stop));
        if (effort == 0 && stop == WF_OK) {
            return WF_OK;
        }
    }
    wf_status status = wf_query_has_failed(search->query) ? WF_NO_MEMORY : WF_NO_ANSWER;
    if (status == WF_NO_ANSWER && search->ends.count > 0) {
        wf_indices_tidy(&search->ends);
        status = walk_back(search, search->best,
                           wf_astar_has_arrived(search) && search->goals.listed, INT64_MAX);
    }
    return finish(search, status, done);
}

wf_status wf_astar_resume(wf_astar *search, const wf_landmarks *landmarks) {
    wf_goals *goals = &search->goals;
    bool edited = search->seen.edits != search->query->mover->map->edits;
    if (!edited && landmarks == goals->landmarks &&
        (!landmarks || landmarks->version == search->landmark_version)) {
        return WF_OK;
    }
    bool outdated = edited && wf_is_outdated(&search->seen, search->query, &goals->request);
    note_versions(search, landmarks);
    if (outdated) {
        return restart(search, goals->request);
    }
    wf_around_find_extra(&search->query->around);
    goals->has_met &= !edited;
    if (edited && goals->near > goals->request.near) { /* a way in may have been opened */
        goals->near = goals->request.near;
        WF_TRY(wf_goals_rule_out(goals, WIDER_BUDGET + budget_of(search),
                                 SMALL_POCKET + fill_budget_of(search)));
    }
    WF_TRY(aim(search));
    return wf_astar_reorder_queue(search);
}
