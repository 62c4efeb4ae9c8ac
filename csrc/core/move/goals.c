#include "core/move/goals.h"

#include <stdlib.h>

/* Goals from `first` up to, but not including, `end`. */
typedef struct range {
    size_t first, end;
} range;

/* Deep enough for a tree of all cells of a map. */
enum {
    MOST_RANGES = 64
};

int64_t wf_open_steps(const wf_mover *mover, wf_cell vector) {
    int64_t x = llabs(vector.x);
    int64_t y = llabs(vector.y);
    if (mover->map->frame.grid == WF_HEX) {
        return (x + y + llabs((int64_t)vector.x + vector.y)) / 2;
    }
    return mover->rules.diagonal > 0 ? WF_MAX(x, y) : x + y;
}

static int64_t steps_between(const wf_mover *mover, wf_cell a, wf_cell b) {
    return wf_open_steps(mover, wf_frame_delta(&mover->map->frame, a, b));
}

static uint64_t z_order(wf_spot spot) {
    uint64_t order = 0;
    for (int bit = 0; (spot.x | spot.y) >> bit; bit++) {
        order |= (uint64_t)((spot.x >> bit & 1) | (spot.y >> bit & 1) << 1) << 2 * bit;
    }
    return order;
}

static int compare_goals(const void *a, const void *b) {
    uint64_t left = ((const wf_goal *)a)->order;
    uint64_t right = ((const wf_goal *)b)->order;
    return (left > right) - (left < right);
}

static void measure_radii(wf_goals *goals) {
    wf_goal *tree = goals->tree.items;
    range waiting[MOST_RANGES] = {{0, goals->tree.count}};
    for (size_t count = 1; count > 0;) {
        range next = waiting[--count];
        size_t middle = (next.first + next.end) / 2;
        if (next.end - next.first > 1) {
            for (size_t i = next.first; i < next.end; i++) {
                int64_t steps = steps_between(goals->mover, tree[middle].cell, tree[i].cell);
                tree[middle].radius = WF_MAX(tree[middle].radius, steps);
            }
            waiting[count++] = (range){next.first, middle};
            waiting[count++] = (range){middle + 1, next.end};
        }
    }
}

wf_status wf_goals_set(wf_goals *goals, wf_allocator *allocator, const wf_mover *mover,
                       const wf_indices *cells) {
    const wf_frame *frame = &mover->map->frame;
    WF_TRY(WF_RESERVE(allocator, &goals->tree, cells->count));
    goals->mover = mover;
    goals->tree.count = cells->count;
    for (size_t i = 0; i < cells->count; i++) {
        wf_spot spot = wf_index_spot(frame, cells->items[i]);
        goals->tree.items[i] = (wf_goal){wf_spot_cell(frame, spot), z_order(spot), 0};
    }
    qsort(goals->tree.items, cells->count, sizeof(wf_goal), compare_goals);
    measure_radii(goals);
    return WF_OK;
}

int64_t wf_goals_distance(const wf_goals *goals, wf_index index, int64_t bound) {
    wf_cell cell = wf_index_cell(&goals->mover->map->frame, index);
    range waiting[MOST_RANGES];
    waiting[0] = (range){0, goals->tree.count};
    for (size_t count = 1; count > 0;) {
        range next = waiting[--count];
        if (next.first < next.end) {
            size_t middle = (next.first + next.end) / 2;
            const wf_goal *center = &goals->tree.items[middle];
            int64_t steps = steps_between(goals->mover, cell, center->cell);
            bound = WF_MIN(bound, steps);
            if (steps - center->radius < bound) {
                waiting[count++] = (range){next.first, middle};
                waiting[count++] = (range){middle + 1, next.end};
            }
        }
    }
    return bound;
}

/* Two diagonals can stand in for two straight steps, and two straight steps for a diagonal. */
static wf_cost straight_bound(const wf_mover *mover) {
    return WF_MIN(mover->least_straight, mover->least_diagonal);
}

static wf_cost diagonal_bound(const wf_mover *mover) {
    return WF_MIN(mover->least_diagonal, 2 * mover->least_straight);
}

wf_cost wf_goals_stride(const wf_mover *mover) {
    return mover->rules.diagonal > 0 ? diagonal_bound(mover) : straight_bound(mover);
}

static wf_cost estimate_one(const wf_mover *mover, wf_cell from, wf_cell to, int64_t near) {
    wf_cell vector = wf_frame_delta(&mover->map->frame, from, to);
    int64_t steps = wf_open_steps(mover, vector);
    wf_cost cost = steps * straight_bound(mover);
    if (mover->rules.diagonal > 0) {
        int64_t diagonals = WF_MIN(llabs(vector.x), llabs(vector.y));
        cost += diagonals * (diagonal_bound(mover) - straight_bound(mover));
    }
    return steps <= near ? 0 : WF_MAX(cost - near * wf_goals_stride(mover), 0);
}

wf_cost wf_goals_estimate(const wf_goals *goals, wf_index index, int64_t near) {
    const wf_mover *mover = goals->mover;
    wf_cell cell = wf_index_cell(&mover->map->frame, index);
    if (goals->tree.count > WF_FEW_GOALS) {
        const wf_goal *center = &goals->tree.items[goals->tree.count / 2];
        return estimate_one(mover, cell, center->cell, near + center->radius);
    }
    wf_cost least = WF_COST_INFINITE;
    for (size_t i = 0; i < goals->tree.count; i++) {
        wf_cost cost = estimate_one(mover, cell, goals->tree.items[i].cell, near);
        least = WF_MIN(least, cost);
    }
    return least;
}
