#include "core/search/goals.h"

#include "core/search/near.h"

enum {
    MOST_RANGES = 64, /* deep enough for a tree of all cells of a map */
    CLUSTER = 8,      /* goals within this many steps share a target */
    RUN = 8           /* steps */
};

void wf_goals_start(wf_goals *goals, wf_query *query, const wf_request *request) {
    wf_indices_tidy(&query->goals);
    goals->query = query;
    goals->request = *request;
    goals->start = wf_cell_of(query->mover, request->from);
    goals->near = request->near;
    goals->has_met = false;
    goals->threshold = 0;
    goals->tree.count = 0;
}

void wf_goals_trim(wf_goals *goals, bool all) {
    WF_TRIM(&goals->ends);
    WF_TRIM(&goals->tree);
    WF_TRIM(&goals->pocket.seeds);
    if (all) {
        wf_free(goals->ends.items);
        wf_free(goals->tree.items);
        wf_free(goals->pocket.seeds.items);
    }
}

static int32_t steps_between(const wf_goals *goals, wf_point a, wf_point b) {
    int32_t diagonals = 0;
    return wf_steps_between(&goals->estimate, goals->query->mover->degree, a, b, &diagonals);
}

/* The graph keeps no steps from a hole, so it cannot know where a bridge leads from one. Nor has it
 * an estimate for turning where no unit can be. */
static bool lacks_estimate(const wf_goals *goals) {
    const wf_mover *mover = goals->query->mover;
    return (mover->bridges && !wf_map_has(mover->map, goals->start)) ||
           (mover->facing_bits > 0 && !wf_stands(mover, goals->request.from));
}

/* Appends the nodes of a cell on which the path may end. */
static wf_status add_nodes(const wf_goals *goals, wf_index cell, wf_indices *out) {
    const wf_query *query = goals->query;
    const wf_mover *mover = query->mover;
    wf_index from = goals->request.from;
    if (cell != goals->start &&
        ((wf_marks_at(&query->around, cell) & WF_BARRED) || !wf_may_stop(&query->around, cell))) {
        return WF_OK;
    }
    for (int facing = 0; facing < wf_facing_count(mover); facing++) {
        wf_index node = wf_node_of(mover, cell, facing);
        bool is_end =
            wf_goals_accept_facing(goals, node) &&
            (node == from ||
             (wf_stands(mover, node) &&
              !(wf_landmarks_apart(goals->landmarks, from, node) && wf_stands(mover, from))));
        WF_TRY(is_end ? WF_PUSH(query->workspace->allocator, out, node) : WF_OK);
    }
    return WF_OK;
}

/* The first and last x in row `y` of the ball of this radius around (0, 0). */
static void row_of_ball(int degree, int32_t radius, int32_t y, int32_t ends[2]) {
    ends[0] = -radius + (degree == 4 ? abs(y) : 0) + (degree == 6 && y < 0 ? -y : 0);
    ends[1] = radius - (degree == 4 ? abs(y) : 0) - (degree == 6 && y > 0 ? y : 0);
}

/* Whether all ends lie on the ring `near` steps from a goal, since the cells inside are ruled out.
 * Those that do not see it are not ruled out until one step later. */
static bool is_ring(const wf_goals *goals) {
    return goals->near > goals->request.near + (goals->request.vision != NULL);
}

static bool is_hidden(const wf_goals *goals, wf_index stand, wf_index goal) {
    return goals->request.vision && !wf_sees_goal(goals->query, goals->request.vision, stand, goal);
}

/* About how many cells list_ends looks at. */
static int64_t area_of(const wf_goals *goals) {
    int64_t side = 2 * goals->near + 1;
    return is_ring(goals) ? 4 * side : side * side;
}

/* Appends the possible ends that are `near` a goal. Once that has been raised, they are a ring. */
static wf_status list_ends(const wf_goals *goals, wf_index goal, wf_indices *out) {
    const wf_mover *mover = goals->query->mover;
    int32_t radius = (int32_t)goals->near;
    for (int32_t y = -radius; y <= radius; y++) {
        int32_t ends[2];
        row_of_ball(mover->degree, radius, y, ends);
        bool hollow = is_ring(goals) && abs(y) < radius;
        for (int32_t x = ends[0]; x <= ends[1]; x += hollow ? ends[1] - ends[0] : 1) {
            wf_index index = wf_index_beside(&mover->map->frame, goal, (wf_cell){x, y});
            size_t before = out->count;
            WF_TRY(index == WF_NOWHERE ? WF_OK : add_nodes(goals, index, out));
            if (out->count > before && radius <= goals->request.near &&
                is_hidden(goals, index, goal)) {
                out->count = before;
            }
        }
    }
    goals->query->workspace->work += (uint64_t)area_of(goals);
    return WF_OK;
}

static void add_ends(const wf_goals *goals, wf_target *target, size_t first) {
    for (size_t i = first; i < goals->ends.count; i++) {
        wf_target_add(target, &goals->estimate, goals->ends.items[i]);
    }
}

/* Has a goal's ends, from `first` on, join the target that is nearest, or start one. */
static void join_target(wf_goals *goals, wf_point center, size_t first) {
    wf_estimate *estimate = &goals->estimate;
    wf_target *nearest = NULL;
    int32_t least = estimate->count < WF_MOST_TARGETS ? CLUSTER + 1 : INT32_MAX;
    for (int n = 0; n < estimate->count; n++) {
        int32_t steps = steps_between(goals, center, estimate->targets[n].center);
        nearest = steps < least ? &estimate->targets[n] : nearest;
        least = WF_MIN(least, steps);
    }
    if (nearest) {
        nearest->radius = WF_MAX(nearest->radius, least + (int32_t)goals->near);
    } else {
        nearest = &estimate->targets[estimate->count++];
        wf_target_start(nearest, estimate, center, (int32_t)goals->near);
    }
    add_ends(goals, nearest, first);
}

/* Makes a goal a target, if `takes` and its bound is within the threshold; or else lowers the
 * horizon to that bound. The straight line spares most goals a closer look. */
static wf_status sort_goal(wf_goals *goals, wf_index goal, bool takes) {
    const wf_estimate *estimate = &goals->estimate;
    int degree = estimate->mover->degree;
    wf_index from = goals->request.from;
    wf_point start = wf_point_at(estimate->frame, goals->start);
    wf_point center = wf_point_at(estimate->frame, goal);
    bool bounded = goals->query->goals.count > 1 && wf_stands(estimate->mover, from);
    int32_t radius = (int32_t)goals->near;
    wf_cost bound = bounded ? wf_line_bound(estimate, degree, start, center, radius) : 0;
    if (bound >= goals->horizon && (!takes || bound > goals->threshold)) {
        return WF_OK;
    }
    size_t first = goals->ends.count;
    WF_TRY(goals->listed ? list_ends(goals, goal, &goals->ends) : WF_OK);
    if (goals->listed && goals->ends.count == first) {
        return WF_OK;
    }
    if (bounded) {
        wf_target own;
        wf_target_start(&own, estimate, center, radius);
        add_ends(goals, &own, first);
        bound = wf_target_bound(estimate, degree, &own, from, start);
    }
    if (takes && bound <= goals->threshold) {
        join_target(goals, center, first);
    } else {
        goals->horizon = WF_MIN(goals->horizon, bound);
        goals->ends.count = first;
    }
    return WF_OK;
}

static bool is_past_horizon(const wf_goals *goals, wf_index goal) {
    const wf_estimate *estimate = &goals->estimate;
    return estimate->straight > 0 && goals->horizon < WF_COST_INFINITE &&
           wf_is_beyond(
               goal, goals->start,
               wf_index_span(estimate->frame, goals->horizon / estimate->straight + goals->near));
}

/* Sorts the goals from the start's row down, and then up, until the rows are too far. */
static wf_status sort_goals(wf_goals *goals, bool takes) {
    const wf_indices *all = &goals->query->goals;
    size_t middle = 0;
    for (size_t rest = all->count; rest > 0; rest /= 2) {
        middle += all->items[middle + rest / 2] < goals->start ? (rest + 1) / 2 : 0;
    }
    goals->horizon = WF_COST_INFINITE;
    goals->query->workspace->work += all->count;
    for (size_t i = middle; i < all->count && !is_past_horizon(goals, all->items[i]); i++) {
        WF_TRY(sort_goal(goals, all->items[i], takes));
    }
    for (size_t i = middle; i > 0 && !is_past_horizon(goals, all->items[i - 1]); i--) {
        WF_TRY(sort_goal(goals, all->items[i - 1], takes));
    }
    return WF_OK;
}

wf_status wf_goals_aim(wf_goals *goals, int64_t budget, bool is_first) {
    wf_estimate *estimate = &goals->estimate;
    const wf_mover *mover = goals->query->mover;
    int64_t count = (int64_t)goals->query->goals.count;
    goals->listed = !lacks_estimate(goals) && area_of(goals) - 1 <= budget / count;
    goals->ends.count = 0;
    wf_estimate_start(estimate, &goals->query->around, goals->listed ? goals->landmarks : NULL,
                      WF_ARRIVING, lacks_estimate(goals) ? 0 : goals->stride);
    if (count > 1) {
        /* A goal that looks a quarter farther than the nearest seldom turns out to be nearer. */
        WF_TRY(sort_goals(goals, false));
        goals->threshold = WF_MAX(goals->threshold, goals->horizon + goals->horizon / 4);
    }
    WF_TRY(sort_goals(goals, true));
    wf_indices_tidy(&goals->ends);
    goals->is_provisional = false;
    if (estimate->distances && estimate->by_line && wf_stands(mover, goals->request.from)) {
        /* Each bound takes as long as the other, so mostly only the better at the start is used. */
        const wf_landmark_distances *distances = estimate->distances;
        estimate->distances = NULL;
        wf_cost by_line = wf_estimate_of(estimate, goals->request.from);
        estimate->distances = distances;
        estimate->by_line = false;
        wf_cost by_landmarks = wf_estimate_of(estimate, goals->request.from);
        goals->is_provisional = is_first && by_line >= by_landmarks;
        estimate->by_line = goals->is_provisional || by_line > by_landmarks;
        estimate->distances = goals->is_provisional ? NULL : distances;
    }
    return WF_OK;
}

wf_status wf_goals_rule_out(wf_goals *goals, int64_t budget, int64_t fill_budget) {
    const wf_indices *all = &goals->query->goals;
    wf_status status = wf_pocket_start(&goals->pocket, goals->query, goals->dearest, fill_budget);
    while (status == WF_OK && !goals->has_met && !wf_goals_are_ruled_out(goals) &&
           !lacks_estimate(goals) && area_of(goals) <= budget / (int64_t)all->count) {
        budget -= area_of(goals) * (int64_t)all->count;
        for (size_t i = 0; i < all->count && status == WF_OK; i++) {
            WF_TRY(list_ends(goals, all->items[i], &goals->pocket.seeds));
            status = wf_pocket_fill(&goals->pocket);
        }
        goals->near += status == WF_OK;
    }
    goals->has_met |= status == WF_NO_ANSWER && goals->pocket.budget >= 0;
    return status == WF_NO_ANSWER ? WF_OK : status;
}

bool wf_goals_look_enclosed(const wf_goals *goals) {
    const wf_query *query = goals->query;
    for (int rank = 0; rank < query->mover->degree && query->mover->facing_bits == 0; rank++) {
        wf_arc arc = {.there = query->goals.items[0]};
        for (int steps = 0;; steps++) {
            wf_arcs arcs = wf_arcs_of(query->mover, arc.there, WF_ARRIVING);
            if (steps == RUN) {
                return false;
            }
            if (!wf_step_at(&arcs, rank, &arc) ||
                (wf_marks_at(&query->around, arc.there) & WF_BARRED)) {
                break;
            }
        }
    }
    return true;
}

/* Goals from `first` up to, but not including, `end`. */
typedef struct range {
    size_t first, end;
} range;

static uint64_t z_order(wf_spot spot) {
    uint64_t order = 0;
    for (int bit = 0; (spot.x | spot.y) >> bit; bit++) {
        order |= (uint64_t)((spot.x >> bit & 1) | (spot.y >> bit & 1) << 1) << 2 * bit;
    }
    return order;
}

static int compare_balls(const void *a, const void *b) {
    return WF_ORDER(((const wf_ball *)a)->order, ((const wf_ball *)b)->order);
}

static void build_tree(wf_goals *goals) {
    const wf_indices *all = &goals->query->goals;
    const wf_frame *frame = goals->estimate.frame;
    if (WF_RESERVE(goals->query->workspace->allocator, &goals->tree, all->count) != WF_OK) {
        return;
    }
    wf_ball *tree = goals->tree.items;
    for (size_t i = 0; i < all->count; i++) {
        tree[i] = (wf_ball){wf_point_at(frame, all->items[i]), 0, all->items[i],
                            z_order(wf_index_spot(frame, all->items[i]))};
    }
    goals->tree.count = all->count;
    goals->query->workspace->work += 8 * all->count;
    qsort(tree, all->count, sizeof *tree, compare_balls);
    range waiting[MOST_RANGES] = {{0, all->count}};
    for (size_t count = 1; count > 0;) {
        range next = waiting[--count];
        wf_ball *middle = &tree[(next.first + next.end) / 2];
        if (next.end - next.first > 1) {
            for (size_t i = next.first; i < next.end; i++) {
                int32_t steps = steps_between(goals, middle->center, tree[i].center);
                middle->radius = WF_MAX(middle->radius, steps);
            }
            waiting[count++] = (range){next.first, (size_t)(middle - tree)};
            waiting[count++] = (range){(size_t)(middle - tree) + 1, next.end};
        }
    }
}

int64_t wf_goals_distance(wf_goals *goals, wf_index index, int64_t bound) {
    wf_point point = wf_point_at(goals->estimate.frame, index);
    if (goals->tree.count == 0) {
        build_tree(goals);
    }
    range waiting[MOST_RANGES];
    waiting[0] = (range){0, goals->tree.count};
    for (size_t count = goals->tree.count > 0; count > 0;) {
        range next = waiting[--count];
        size_t middle = (next.first + next.end) / 2;
        const wf_ball *ball = &goals->tree.items[middle];
        int64_t steps = steps_between(goals, point, ball->center);
        bool hidden = steps <= goals->request.near && bound > goals->request.near &&
                      is_hidden(goals, index, ball->goal);
        bound = WF_MIN(bound, hidden ? goals->request.near + 1 : steps);
        if (steps - ball->radius < bound) {
            waiting[count] = (range){next.first, middle};
            count += next.first < middle;
            waiting[count] = (range){middle + 1, next.end};
            count += middle + 1 < next.end;
        }
    }
    return bound;
}

wf_index wf_goals_first_near(const wf_goals *goals, wf_index end) {
    const wf_indices *all = &goals->query->goals;
    const wf_frame *frame = goals->estimate.frame;
    wf_index span = wf_index_span(frame, goals->request.near);
    size_t n = 0;
    for (; n + 1 < all->count; n++) { /* if no other is, the last must be */
        wf_index goal = all->items[n];
        if (!wf_is_beyond(goal, end, span) &&
            steps_between(goals, wf_point_at(frame, end), wf_point_at(frame, goal)) <=
                goals->request.near &&
            !is_hidden(goals, end, goal)) {
            break;
        }
    }
    return all->items[n];
}
