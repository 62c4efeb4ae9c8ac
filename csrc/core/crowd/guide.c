#include "core/crowd/guide.h"

#include <stdlib.h>

#include "core/live/focus.h"
#include "core/live/repair.h"

/* How far distances reach beyond the cell that asked for them, in cheapest steps. Units are seldom
 * pushed farther back, and when one is, its distances are found anew. */
enum {
    SPARE_STEPS = 8
};

/* Whole pages count, since a narrow way down the map needs one for every cell or two. */
static int64_t cells_held(const wf_group *group) {
    return (int64_t)group->distances.costs.used.count * WF_PAGE_SIZE;
}

/* The cells of the rectangle, or on hexes the parallelogram, that has these two at opposite
 * corners. On open ground without diagonals they are all on a shortest way. */
static int64_t cells_between(const wf_frame *frame, wf_index from, wf_index to) {
    wf_cell way = wf_frame_delta(frame, wf_index_cell(frame, from), wf_index_cell(frame, to));
    int64_t x = abs(way.x) + 1;
    int64_t y = abs(way.y) + 1;
    int64_t z = abs(way.x + way.y) + 1;
    return frame->grid == WF_HEX ? WF_MIN(x * y, z * WF_MIN(x, y)) : x * y;
}

/* What a unit's group is expected to need, if it has no distances and has not been counted yet. */
static int64_t cells_foreseen(wf_crowd *crowd, const wf_unit *unit) {
    wf_group *group = unit->group;
    if (unit->arrived || group->distances.costs.items || group->foreseen == crowd->attempts) {
        return 0;
    }
    group->foreseen = crowd->attempts;
    crowd->workspace.work += group->goals.count;
    const wf_frame *frame = &crowd->query->mover->map->frame;
    int64_t least = group->goals.count ? INT64_MAX : 0;
    for (size_t i = 0; i < group->goals.count; i++) {
        int64_t cells = cells_between(frame, unit->at, group->goals.items[i]);
        least = WF_MIN(least, cells);
    }
    return least;
}

wf_status wf_guide_start(wf_guide *guide, wf_crowd *crowd) {
    int64_t foreseen = 0;
    guide->crowd = crowd;
    guide->status = WF_OK;
    guide->cells = 0;
    for (size_t i = 0; i < crowd->units.count; i++) {
        const wf_unit *unit = &crowd->units.items[i];
        if (unit->group) {
            guide->cells += cells_held(unit->group) / unit->group->members;
            foreseen += cells_foreseen(crowd, unit);
        }
    }
    return foreseen > 0 && guide->cells + foreseen > WF_MOST_GUIDED_CELLS ? WF_TOO_LARGE : WF_OK;
}

/* An idle unit makes way, so it does not count. */
static bool is_taken(const wf_crowd *crowd, wf_index goal) {
    const wf_unit *unit = wf_occupant(crowd, goal);
    return unit && unit->arrived && !unit->group->idle;
}

/* Makes the free goals the seeds. Units that share goals thus spread over them: those who have
 * arrived are pushed on, toward the next free one, by those who come after. */
static wf_status choose_seeds(wf_crowd *crowd, wf_group *group) {
    wf_query *query = crowd->query;
    const wf_indices *goals = &group->goals;
    WF_TRY(WF_RESERVE(crowd->workspace.allocator, &query->goals, goals->count));
    query->goals.count = 0;
    for (size_t i = 0; i < goals->count; i++) {
        if (!is_taken(crowd, goals->items[i]) && wf_stands(query->mover, goals->items[i])) {
            query->goals.items[query->goals.count++] = goals->items[i];
        }
    }
    group->full = query->goals.count == 0;
    for (; group->full && query->goals.count < goals->count; query->goals.count++) {
        query->goals.items[query->goals.count] = goals->items[query->goals.count];
    }
    crowd->workspace.work += goals->count;
    return wf_distances_take_goals(&group->distances, query);
}

/* A lone unit's distances cover little more than its own way. A larger group's cover all that is as
 * near, and grow by half at a time, since its other units may be anywhere. */
static wf_status reach_out(wf_query *query, const wf_unit *unit, wf_index index) {
    wf_distances *distances = &unit->group->distances;
    wf_extent extent = {unit->at, index, SPARE_STEPS * query->mover->by_terrain.least[0], 0};
    if (unit->group->members > 1) {
        wf_cost limit = distances->limit < WF_COST_INFINITE ? distances->limit : 0;
        extent.focus = WF_NOWHERE;
        extent.least = distances->graph ? limit + limit / 2 : limit;
    }
    return wf_distances_search(distances, query, extent);
}

static wf_status cover(wf_crowd *crowd, const wf_unit *unit, wf_index index) {
    const wf_mover *mover = crowd->query->mover;
    wf_distances *distances = &unit->group->distances;
    if (unit->group->checked != crowd->attempts) {
        WF_TRY(choose_seeds(crowd, unit->group));
    }
    if (!wf_distances_are_current(distances, mover)) {
        WF_TRY(wf_distances_repair(distances, crowd->query, &(wf_indices){0}));
    }
    bool known =
        wf_distances_are_current(distances, mover) &&
        (distances->limit == WF_COST_INFINITE || wf_distance_at(distances, index) != WF_UNREACHED);
    return known ? WF_OK : reach_out(crowd->query, unit, index);
}

wf_cost wf_find_remaining(wf_guide *guide, const wf_unit *unit, wf_index index) {
    wf_group *group = unit->group;
    const wf_distances *distances = &group->distances;
    if (guide->status != WF_OK || !wf_stands(guide->crowd->query->mover, index)) {
        return WF_UNREACHED;
    }
    guide->cells -= cells_held(group);
    guide->status = cover(guide->crowd, unit, index);
    guide->cells += cells_held(group);
    wf_guide_note(guide, guide->cells > WF_MOST_GUIDED_CELLS ? WF_TOO_LARGE : WF_OK);
    group->checked = guide->status == WF_OK ? guide->crowd->attempts : 0;
    return guide->status == WF_OK ? wf_distance_at(distances, index) : WF_UNREACHED;
}
