/* A crowd: units of one mover, each on a cell of its own, in groups that share a set of goals. */
#ifndef WF_CROWD_CROWD_H
#define WF_CROWD_CROWD_H

#include "core/live/distances.h"

/* Units are numbered from 1, and a number is used again once its unit has left. */
#define WF_NOBODY 0

/* Who chooses first: those who do not yield, then by most ticks, longest trip and lowest serial. */
typedef struct wf_priority {
    bool yields;
    uint64_t ticks;
    wf_cost trip;
    uint64_t serial;
} wf_priority;

typedef struct wf_group {
    struct wf_group *next; /* with the same first goal */
    wf_indices goals;      /* tidy */
    bool idle;             /* it is one unit without goals, whose goal here is its own place */
    uint32_t members;

    /* To the goals that are still free, and only as far out as its units have needed. */
    wf_distances distances;
    bool full;            /* none is free, so they lead to all */
    uint64_t checked;     /* the latest attempt at a tick in which they were brought up to date */
    uint64_t foreseen;    /* likewise, in which their size was estimated */
    uint64_t busy;        /* likewise, in which a member was off the goals */
    wf_priority priority; /* in that tick */
} wf_group;

typedef struct wf_unit {
    wf_group *group; /* NULL while the number is unused */
    wf_index at;
    bool arrived;    /* `at` is one of its goals */
    uint64_t serial; /* counts the units that came before it */

    /* The ticks since it was last on a goal, and how far it had to go then. */
    uint64_t ticks;
    wf_cost trip;
    /* Rises by 2 with each step that leads no nearer, and falls by 1 with one that does or in rest,
     * so it grows only while the unit is going to and fro. */
    uint8_t setbacks;

    /* While a tick is planned. */
    wf_index next; /* WF_NOWHERE until the unit has chosen */
    bool gains;    /* `next` is nearer */
} wf_unit;

/* What a crowd knows of a cell. */
typedef struct wf_crowd_cell {
    uint32_t occupant;
    uint32_t claimant; /* it is there after this tick, if its `next` agrees */
    wf_group *groups;  /* those whose first goal this is */
} wf_crowd_cell;

/* All zeros can be freed. */
typedef struct wf_crowd {
    wf_workspace workspace;
    wf_query *query; /* with nothing around */
    WF_VECTOR(wf_unit) units;
    wf_indices unused; /* numbers; it has room for all */
    wf_pages cells;
    uint64_t serials, ticks, attempts;
    int stalls; /* like `setbacks`, for whoever chooses first, and waiting counts too */
} wf_crowd;

/* Once `workspace` and `query` are set. */
wf_status wf_crowd_start(wf_crowd *crowd);
void wf_crowd_free(wf_crowd *crowd);

static inline wf_unit *wf_crowd_unit(const wf_crowd *crowd, uint32_t number) {
    return &crowd->units.items[number - 1];
}

WF_INLINE const wf_crowd_cell *wf_crowd_cell_at(const wf_crowd *crowd, wf_index index) {
    return (const wf_crowd_cell *)crowd->cells.items + wf_pages_find(&crowd->cells, false, index);
}

/* The unit on a cell, or NULL. */
WF_INLINE wf_unit *wf_occupant(const wf_crowd *crowd, wf_index index) {
    uint32_t number = wf_crowd_cell_at(crowd, index)->occupant;
    return number == WF_NOBODY ? NULL : wf_crowd_unit(crowd, number);
}

bool wf_is_goal(const wf_group *group, wf_index index);

static inline size_t wf_crowd_size(const wf_crowd *crowd) {
    return crowd->units.count - crowd->unused.count;
}

/* The number to give the next new unit. */
static inline uint32_t wf_crowd_new_number(const wf_crowd *crowd) {
    const wf_indices *unused = &crowd->unused;
    return unused->count ? unused->items[unused->count - 1] : (uint32_t)crowd->units.count + 1;
}

/* Adds a unit or changes it. No other may be on the cell. `goals` are tidy, or NULL for none. */
wf_status wf_crowd_set(wf_crowd *crowd, uint32_t number, wf_index at, const wf_indices *goals);
void wf_crowd_remove(wf_crowd *crowd, uint32_t number);

/* Moves each unit to its `next`, if it has one, which is a member of `cells`. Gives how many are
 * then underway. */
uint32_t wf_crowd_move(wf_crowd *crowd);

#endif
