#include "core/crowd/crowd.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_KEPT_AT_REST = 256, /* cells of a group's distances, for when it is pushed aside */
    MOST_SETBACKS = 32
};

wf_status wf_crowd_start(wf_crowd *crowd) {
    return wf_pages_start(&crowd->cells, crowd->workspace.allocator,
                          wf_frame_size(&crowd->query->mover->map->frame), sizeof(wf_crowd_cell),
                          0);
}

static void free_group(wf_group *group) {
    wf_distances_free(&group->distances);
    wf_free(group);
}

void wf_crowd_free(wf_crowd *crowd) {
    for (size_t i = 0; i < crowd->units.count; i++) {
        wf_group *group = crowd->units.items[i].group;
        if (group && --group->members == 0) {
            free_group(group);
        }
    }
    wf_free(crowd->units.items);
    wf_free(crowd->unused.items);
    wf_pages_free(&crowd->cells);
    wf_workspace_free(&crowd->workspace);
}

bool wf_is_goal(const wf_group *group, wf_index index) {
    const wf_indices *goals = &group->goals;
    return goals->count == 1 ? goals->items[0] == index
                             : bsearch(&index, goals->items, goals->count, sizeof index,
                                       wf_compare_indices) != NULL;
}

static wf_crowd_cell *edit_cell(wf_crowd *crowd, wf_index index) {
    return wf_pages_write(&crowd->cells, index);
}

static wf_index first_of(const wf_indices *goals) {
    return goals->count ? goals->items[0] : 0;
}

/* The group with these goals, which is made if there is none. NULL if memory runs out. */
static wf_group *find_group(wf_crowd *crowd, const wf_indices *goals, bool idle) {
    wf_group **first = &edit_cell(crowd, first_of(goals))->groups;
    size_t bytes = goals->count * sizeof(wf_index);
    for (wf_group *group = *first; group; group = group->next) {
        crowd->workspace.work += 1 + goals->count / 16;
        if (group->idle == idle && group->goals.count == goals->count &&
            (bytes == 0 || memcmp(group->goals.items, goals->items, bytes) == 0)) {
            return group;
        }
    }
    wf_group *group = wf_alloc_zeroed(crowd->workspace.allocator, 1, sizeof *group + bytes);
    if (group) {
        *group = (wf_group){*first, {(wf_index *)(group + 1), goals->count, 0}, .idle = idle};
        if (bytes > 0) {
            memcpy(group->goals.items, goals->items, bytes);
        }
        *first = group;
    }
    return group;
}

static void leave(wf_crowd *crowd, wf_unit *unit) {
    wf_group *group = unit->group;
    edit_cell(crowd, unit->at)->occupant = WF_NOBODY;
    unit->group = NULL;
    if (--group->members > 0) {
        return;
    }
    wf_group **link = &edit_cell(crowd, first_of(&group->goals))->groups;
    for (; *link != group; link = &(*link)->next) {
        crowd->workspace.work++;
    }
    *link = group->next;
    free_group(group);
}

wf_status wf_crowd_set(wf_crowd *crowd, uint32_t number, wf_index at, const wf_indices *goals) {
    wf_allocator *allocator = crowd->workspace.allocator;
    const wf_indices place = {&at, 1, 1};
    const wf_indices *wanted = goals ? goals : &place;
    uint64_t failures = allocator->failures;
    WF_TRY(WF_RESERVE(allocator, &crowd->units, number));
    WF_TRY(WF_RESERVE(allocator, &crowd->unused, number));
    edit_cell(crowd, at);
    edit_cell(crowd, first_of(wanted));
    wf_group *group = allocator->failures == failures ? find_group(crowd, wanted, !goals) : NULL;
    if (!group) {
        return WF_NO_MEMORY;
    }
    group->members++;
    wf_unit *unit = wf_crowd_unit(crowd, number);
    if (number > crowd->units.count) {
        crowd->units.count++;
        *unit = (wf_unit){.serial = crowd->serials++};
    } else if (!unit->group) {
        crowd->unused.count--;
        *unit = (wf_unit){.serial = crowd->serials++};
    } else {
        unit->ticks = unit->group == group ? unit->ticks : 0;
        leave(crowd, unit);
    }
    unit->group = group;
    unit->at = at;
    unit->arrived = wf_is_goal(group, at);
    edit_cell(crowd, at)->occupant = number;
    return WF_OK;
}

void wf_crowd_remove(wf_crowd *crowd, uint32_t number) {
    leave(crowd, wf_crowd_unit(crowd, number));
    crowd->unused.items[crowd->unused.count++] = number;
}

uint32_t wf_crowd_move(wf_crowd *crowd) {
    uint32_t underway = 0;
    for (uint32_t number = 1; number <= crowd->units.count; number++) {
        wf_unit *unit = wf_crowd_unit(crowd, number);
        if (!unit->group) {
            continue;
        }
        bool moves = unit->next != WF_NOWHERE && unit->next != unit->at;
        int setbacks = unit->setbacks + (moves ? (unit->gains ? -1 : 2) : -unit->arrived);
        unit->setbacks = (uint8_t)WF_MIN(WF_MAX(setbacks, 0), MOST_SETBACKS);
        if (moves) {
            wf_crowd_cell *left = edit_cell(crowd, unit->at);
            left->occupant = left->occupant == number ? WF_NOBODY : left->occupant;
            edit_cell(crowd, unit->next)->occupant = number;
            unit->at = unit->next;
            unit->arrived = wf_is_goal(unit->group, unit->at);
        }
        unit->ticks = unit->arrived ? 0 : unit->ticks + 1;
        underway += !unit->arrived && !unit->group->idle;
        wf_distances *distances = &unit->group->distances;
        if (unit->group->busy != crowd->attempts && distances->count > MOST_KEPT_AT_REST) {
            wf_distances_free(distances);
            *distances = (wf_distances){0};
        }
    }
    crowd->ticks++;
    return underway;
}
