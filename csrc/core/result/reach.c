#include "core/result/reach.h"

#include <string.h>

/* What both kinds of reach keep. */
static wf_reach start_plan(const wf_query *query, const wf_turn *turn) {
    const wf_mover *mover = query->mover;
    wf_reach plan = {.set = wf_cell_set_plan(&query->words, &mover->map->frame, sizeof plan),
                     .turn = *turn,
                     .metric = wf_mover_metric(mover),
                     .degree = mover->degree,
                     .footprint_count = mover->rules.footprint.count,
                     .facing_bits = mover->facing_bits,
                     .facing_count = wf_facing_count(mover)};
    wf_cell_set *set = &plan.set;
    memcpy(plan.directions, mover->directions, sizeof plan.directions);
    plan.marks_at = query->around.marks.used.count ? wf_cell_set_extend(set, set->count, 1) : 0;
    plan.footprint_at = wf_cell_set_extend(set, plan.footprint_count, sizeof(wf_cell));
    return plan;
}

static void start_block(wf_reach *reach, const wf_reach *plan, const wf_query *query) {
    wf_cell_set *set = &reach->set;
    *reach = *plan;
    wf_cell_set_fill(set, &query->words);
    if (reach->marks_at) {
        wf_cell_set_gather(set, reach->marks_at, &query->around.marks, 1);
    }
    wf_cell_set_copy(set, reach->footprint_at, query->mover->rules.footprint.items,
                     reach->footprint_count * sizeof(wf_cell));
}

wf_reach wf_reach_plan(const wf_dijkstra *dijkstra) {
    wf_reach plan = start_plan(dijkstra->query, &dijkstra->turn);
    wf_cell_set *set = &plan.set;
    plan.ending_marks = dijkstra->ending_marks;
    plan.labels_at = plan.passing_at = wf_cell_set_extend(set, set->count, sizeof(wf_cost));
    if (dijkstra->endings.count > 0) {
        plan.passing_at = wf_cell_set_extend(set, set->count, sizeof(wf_cost));
    }
    plan.links = wf_dijkstra_plan_steps(dijkstra, set);
    return plan;
}

wf_reach wf_reach_plan_states(const wf_states *states) {
    wf_reach plan = start_plan(states->query, &states->turn);
    wf_cell_set *set = &plan.set;
    plan.states_at = wf_cell_set_extend(set, states->all.count, sizeof(wf_state));
    plan.bests_at =
        wf_cell_set_extend(set, set->count, (size_t)plan.facing_count * sizeof(uint32_t));
    return plan;
}

void wf_reach_fill_states(wf_reach *reach, const wf_reach *plan, const wf_states *states) {
    wf_cell_set *set = &reach->set;
    start_block(reach, plan, states->query);
    wf_cell_set_copy(set, reach->states_at, states->all.items,
                     states->all.count * sizeof(wf_state));
    uint32_t *bests = wf_cell_set_array(set, reach->bests_at);
    for (wf_members each = {.set = set}; wf_next_member(&each);) {
        for (int facing = 0; facing < reach->facing_count; facing++) {
            *bests++ = wf_best_state(states, wf_node_of(states->query->mover, each.index, facing));
        }
    }
}

/* The number of a cell's best state with this facing, or 0. */
static uint32_t state_at(const wf_reach *reach, uint32_t position, int facing) {
    const wf_state *states = wf_cell_set_array(&reach->set, reach->states_at);
    const uint32_t *bests = wf_cell_set_array(&reach->set, reach->bests_at);
    bests += (size_t)position * (size_t)reach->facing_count;
    uint32_t best = bests[WF_MAX(facing, 0)];
    for (int other = 1; facing < 0 && other < reach->facing_count; other++) {
        if (bests[other] &&
            (!best || wf_state_is_better(&states[bests[other] - 1], &states[best - 1]))) {
            best = bests[other];
        }
    }
    return best;
}

static wf_cost label_at(const wf_reach *reach, size_t array, uint32_t position) {
    return ((const wf_cost *)wf_cell_set_array(&reach->set, array))[position];
}

/* Whether no route leaves any points on a cell, so that one which ends the move is as good. */
static bool is_spent(const wf_reach *reach, uint32_t position) {
    wf_cost label = label_at(reach, reach->passing_at, position);
    return label == WF_UNREACHED || wf_turn_left(&reach->turn, label >> WF_RANK_BITS) == 0;
}

void wf_reach_fill(wf_reach *reach, const wf_reach *plan, const wf_dijkstra *dijkstra) {
    wf_cell_set *set = &reach->set;
    start_block(reach, plan, dijkstra->query);
    wf_cost *labels = wf_cell_set_array(set, reach->labels_at);
    wf_dijkstra_copy(dijkstra, labels);
    if (dijkstra->endings.count > 0) {
        wf_cell_set_copy(set, reach->passing_at, labels, set->count * sizeof *labels);
    }
    for (size_t i = 0; i < dijkstra->endings.count; i++) {
        uint32_t position = wf_cell_set_find(set, dijkstra->endings.items[i].here);
        if (is_spent(reach, position)) {
            labels[position] = WF_MIN(labels[position], dijkstra->endings.items[i].cost);
        }
    }
    wf_dijkstra_copy_steps(dijkstra, set, reach->links);
}

static bool is_marked(const wf_reach *reach, uint32_t position, unsigned marks) {
    return reach->marks_at &&
           (((const uint8_t *)wf_cell_set_array(&reach->set, reach->marks_at))[position] & marks);
}

wf_cost wf_reach_cost(const wf_reach *reach, uint32_t position) {
    if (reach->states_at) {
        const wf_state *states = wf_cell_set_array(&reach->set, reach->states_at);
        return wf_state_cost(&states[state_at(reach, position, -1) - 1], reach->turn.rounding);
    }
    return wf_reported(label_at(reach, reach->labels_at, position) >> WF_RANK_BITS,
                       reach->turn.rounding);
}

/* Whether every step onto a cell ends the move. The start is entered by none. */
static bool ends_move(const wf_reach *reach, uint32_t position) {
    return label_at(reach, reach->labels_at, position) != WF_NO_RANK &&
           is_marked(reach, position, reach->ending_marks);
}

static wf_cost points_left(const wf_reach *reach, uint32_t position) {
    wf_cost spent = label_at(reach, reach->labels_at, position) >> WF_RANK_BITS;
    return is_spent(reach, position) || ends_move(reach, position)
               ? 0
               : wf_turn_left(&reach->turn, spent);
}

wf_cost wf_reach_passing_cost(const wf_reach *reach, uint32_t position) {
    return label_at(reach, reach->passing_at, position) >> WF_RANK_BITS;
}

wf_reach_end wf_reach_end_at(const wf_reach *reach, uint32_t position, int facing) {
    if (!reach->states_at) {
        return (wf_reach_end){wf_reach_cost(reach, position), points_left(reach, position), 1};
    }
    uint32_t number = state_at(reach, position, facing);
    if (number == 0) {
        return (wf_reach_end){0};
    }
    const wf_state *state =
        (const wf_state *)wf_cell_set_array(&reach->set, reach->states_at) + number - 1;
    return (wf_reach_end){wf_state_cost(state, reach->turn.rounding), state->left, state->turn};
}

bool wf_reach_can_stop(const wf_reach *reach, uint32_t position) {
    return !is_marked(reach, position, WF_SHARED);
}

/* The first by rank of the cheapest neighbors from which the move can go on. */
static wf_index cheapest_neighbor(const wf_reach *reach, wf_index cell) {
    wf_index cheapest = WF_NOWHERE;
    wf_cost least = WF_UNREACHED;
    for (int rank = 0; rank < reach->degree; rank++) {
        wf_index neighbor = wf_reach_neighbor(reach, cell, rank);
        uint32_t position = wf_cell_set_find(&reach->set, neighbor);
        if (position != WF_NOWHERE && !ends_move(reach, position) &&
            wf_reach_passing_cost(reach, position) < least) {
            cheapest = neighbor;
            least = wf_reach_passing_cost(reach, position);
        }
    }
    return cheapest;
}

/* The cell from which a label says that its route came. */
static wf_index cell_before(const wf_reach *reach, wf_index index, wf_cost label, bool may_end) {
    int rank = (int)(label & WF_NO_RANK);
    if (rank < WF_LEAPING) {
        return wf_reach_neighbor(reach, index, rank);
    }
    if (rank == WF_NO_RANK) {
        return cheapest_neighbor(reach, index);
    }
    uint32_t position = wf_cell_set_find(&reach->set, index);
    wf_index first = WF_NOWHERE;
    for (const wf_kept_step *link = NULL;
         (link = wf_next_kept(&reach->set, reach->links, position, link));) {
        if ((link->cost << WF_RANK_BITS | link->rank) == label && (may_end || !link->ends)) {
            first = WF_MIN(first, link->there);
        }
    }
    return first;
}

wf_status wf_reach_route(wf_allocator *allocator, const wf_reach *reach, wf_index to, int facing,
                         wf_route *out) {
    uint32_t end = wf_cell_set_find(&reach->set, to);
    if (reach->states_at) {
        WF_TRY(wf_state_route(allocator, wf_cell_set_array(&reach->set, reach->states_at),
                              state_at(reach, end, facing), reach->turn.rounding, out));
        return wf_route_to_cells(allocator, out, reach->facing_bits);
    }
    wf_cost label = label_at(reach, reach->labels_at, end);
    for (bool may_end = is_spent(reach, end); label != WF_NO_RANK; may_end = false) {
        wf_index before = cell_before(reach, to, label, may_end);
        wf_cost earlier = label_at(reach, reach->passing_at, wf_cell_set_find(&reach->set, before));
        WF_TRY(wf_route_append(allocator, out, to,
                               (label >> WF_RANK_BITS) - (earlier >> WF_RANK_BITS)));
        to = before;
        label = earlier;
    }
    WF_TRY(wf_route_append(allocator, out, to, 0));
    wf_route_reverse(out);
    return wf_route_add_up(allocator, out, reach->turn.rounding, &reach->turn,
                           points_left(reach, end) == 0);
}

wf_status wf_reach_stops(wf_allocator *allocator, const wf_reach *reach, bool covered,
                         wf_runs *out) {
    const wf_cell_set *set = &reach->set;
    const wf_cell *footprint = wf_cell_set_array(set, reach->footprint_at);
    size_t count = covered ? reach->footprint_count : 1;
    for (size_t i = 0; i < count; i++) {
        for (wf_members each = {.set = set}; wf_next_member(&each);) {
            wf_index index = wf_index_beside(&set->frame, each.index, footprint[i]);
            if (index != WF_NOWHERE && wf_reach_can_stop(reach, each.position)) {
                WF_TRY(wf_runs_add(allocator, out, (wf_run){index, index + 1}));
            }
        }
    }
    if (count > 1) {
        wf_runs_tidy(out);
    }
    return WF_OK;
}
