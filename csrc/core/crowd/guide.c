#include "core/crowd/guide.h"

#include "core/live/focus.h"
#include "core/live/repair.h"

/* How far distances reach beyond the cell that asked for them, in cheapest steps. Units are seldom
 * pushed farther back, and when one is, its distances are found anew. */
enum {
    SPARE_STEPS = 8
};

void wf_guide_start(wf_guide *guide, wf_crowd *crowd) {
    guide->crowd = crowd;
    guide->status = WF_OK;
    guide->cells = 0;
    for (size_t i = 0; i < crowd->units.count; i++) {
        const wf_group *group = crowd->units.items[i].group;
        guide->cells += group ? group->distances.count / group->members : 0;
    }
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
    guide->cells -= distances->count;
    guide->status = cover(guide->crowd, unit, index);
    guide->cells += distances->count;
    wf_guide_note(guide, guide->cells > WF_MOST_GUIDED_CELLS ? WF_TOO_LARGE : WF_OK);
    group->checked = guide->status == WF_OK ? guide->crowd->attempts : 0;
    return guide->status == WF_OK ? wf_distance_at(distances, index) : WF_UNREACHED;
}
