/* A binary heap of tickets. All zeros is an empty one. */
#ifndef WF_MOVE_TICKETS_H
#define WF_MOVE_TICKETS_H

#include "core/base/cost.h"
#include "core/base/memory.h"

/* Ordered by turn, then cost. */
typedef struct wf_ticket {
    wf_cost cost;
    uint32_t turn;
    uint32_t item;
} wf_ticket;

typedef WF_VECTOR(wf_ticket) wf_tickets;

static inline bool wf_ticket_before(wf_ticket a, wf_ticket b) {
    return a.turn != b.turn ? a.turn < b.turn : a.cost < b.cost;
}

/* The first ticket is items[0]. */
wf_status wf_tickets_add(wf_allocator *allocator, wf_tickets *heap, wf_ticket ticket);
wf_ticket wf_tickets_take(wf_tickets *heap);

#endif
