#include "core/move/tickets.h"

static void rise(wf_ticket *tickets, size_t at, wf_ticket ticket) {
    for (; at > 0 && wf_ticket_before(ticket, tickets[(at - 1) / 2]); at = (at - 1) / 2) {
        tickets[at] = tickets[(at - 1) / 2];
    }
    tickets[at] = ticket;
}

wf_status wf_tickets_add(wf_allocator *allocator, wf_tickets *heap, wf_ticket ticket) {
    WF_TRY(WF_RESERVE(allocator, heap, heap->count + 1));
    rise(heap->items, heap->count++, ticket);
    return WF_OK;
}

/* The gap sinks to a leaf, and the last ticket rises from there: half the usual comparisons. */
wf_ticket wf_tickets_take(wf_tickets *heap) {
    wf_ticket *tickets = heap->items;
    wf_ticket first = tickets[0];
    size_t count = --heap->count;
    size_t at = 0;
    for (size_t child = 1; child < count; child = 2 * at + 1) {
        child += child + 1 < count && wf_ticket_before(tickets[child + 1], tickets[child]);
        tickets[at] = tickets[child];
        at = child;
    }
    rise(tickets, at, tickets[count]);
    return first;
}
