/* A roster lists the cells of a result, and gives each its position in index order, at which the
 * result keeps its values. It stands at the start of the result's flat block. */
#ifndef WF_MOVE_ROSTER_H
#define WF_MOVE_ROSTER_H

#include "core/base/bits.h"
#include "core/move/sheet.h"

/* The members among the cells of one page. It has at least one. */
typedef struct wf_roll {
    uint64_t members;
    uint32_t number; /* of the page */
    uint32_t before; /* members of earlier rolls */
} wf_roll;

typedef struct wf_roster {
    wf_frame frame;
    uint32_t count, roll_count;
    size_t rolls_at; /* in bytes from the roster's start */
    size_t bytes;    /* of the whole block */
} wf_roster;

/* Starts the plan of a block: a header of `header_bytes`, then the rolls of the sheet's settled
 * cells. It sorts the sheet. */
wf_roster wf_roster_plan(wf_sheet *sheet, const wf_frame *frame, size_t header_bytes);

/* The same for a plan whose frame and counts are set. */
void wf_roster_place_rolls(wf_roster *plan, size_t header_bytes);

/* Adds an array to the plan, and returns where it starts. */
size_t wf_roster_extend(wf_roster *plan, size_t count, size_t size);

/* Writes the rolls of a block whose header is a copy of the plan. */
void wf_roster_fill(wf_roster *roster, const wf_sheet *sheet);

/* The array that starts `at` bytes into the block. */
static inline void *wf_roster_array(const wf_roster *roster, size_t at) {
    return (char *)roster + at;
}

/* Writes the array that starts there. */
void wf_roster_copy(wf_roster *roster, size_t at, const void *items, size_t bytes);

static inline const wf_roll *wf_roster_rolls(const wf_roster *roster) {
    return wf_roster_array(roster, roster->rolls_at);
}

/* The position of a member; WF_NOWHERE for any other index, and for WF_NOWHERE. */
uint32_t wf_roster_find(const wf_roster *roster, wf_index index);

/* The first member at or after `index`, or WF_NOWHERE. */
wf_index wf_roster_next(const wf_roster *roster, wf_index index);

/* Start with only `roster` set. */
typedef struct wf_roll_call {
    const wf_roster *roster;
    wf_index index;    /* of the present member */
    uint32_t position; /* likewise */
    uint32_t called, rolls_begun;
    uint64_t rest;
} wf_roll_call;

/* Moves on to the next member. False after the last. */
static inline bool wf_roll_call_next(wf_roll_call *call) {
    if (call->called == call->roster->count) {
        return false;
    }
    const wf_roll *rolls = wf_roster_rolls(call->roster);
    if (!call->rest) {
        call->rest = rolls[call->rolls_begun++].members;
    }
    call->index =
        rolls[call->rolls_begun - 1].number * WF_PAGE_SIZE + (wf_index)wf_lowest_bit(call->rest);
    call->rest &= call->rest - 1;
    call->position = call->called++;
    return true;
}

#endif
