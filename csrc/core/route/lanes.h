/* The inside of landmarks, for the two files that work on it: landmarks.c reads the lanes and notes
 * what edits break, and lanes.c builds and mends them. */
#ifndef WF_ROUTE_LANES_H
#define WF_ROUTE_LANES_H

#include "core/base/queue.h"
#include "core/route/landmarks.h"

enum {
    ISLANDS = 0, /* the lane */
    ALL_LANES = (1 << WF_LANES) - 1,
    UNREACHED = UINT16_MAX
};

typedef enum phase {
    BLANKING,  /* setting the new table to UNREACHED */
    IDLE,      /* between jobs */
    CLEARING,  /* emptying a lane, and picking its landmarks */
    NUMBERING, /* looking for the next island */
    SPREADING  /* lowering numbers outward from what is queued */
} phase;

/* The cell of an island that would make the best landmark. */
typedef struct candidate {
    wf_index index;
    float merit;
} candidate;

struct wf_landmarks {
    wf_allocator *allocator;
    void *block;
    wf_lanes *cells; /* in `block`, aligned so that none straddles a cache line */
    uint32_t count;
    wf_cost unit; /* the length that 1 stands for; 0 until it is guessed */
    bool scaled;  /* the unit has been fitted to the map */

    /* Masks of lanes. */
    unsigned built, wanted, cracked, edited;
    wf_indices seeds[WF_LANES]; /* cells from which a cracked lane has yet to spread */
    int next_renewal;

    /* The job in hand. */
    phase phase;
    int lane;
    wf_index cursor;
    uint16_t farthest;
    WF_VECTOR(candidate) candidates; /* by island */
    wf_queue queue;
};

/* In units, rounded down. Diagonals cost no less than straight steps, so it is not negative. */
static inline uint32_t step_length(const wf_landmarks *self, const wf_ground *ground, wf_index a,
                                   int direction, wf_index b) {
    wf_cost rise = wf_ground_price(ground, b) - wf_ground_price(ground, a);
    wf_cost there = 2 * wf_ground_step(ground, ground->ways, direction, b) - rise;
    wf_cost back = 2 * wf_ground_step(ground, ground->ways, direction, a) + rise;
    return (uint32_t)WF_MIN(WF_MIN(there, back) / self->unit, UNREACHED);
}

#endif
