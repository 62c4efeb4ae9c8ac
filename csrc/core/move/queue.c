#include "core/move/queue.h"

#include "core/base/bits.h"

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

void wf_buckets_start(wf_buckets *buckets, wf_allocator *allocator, wf_cost base,
                      wf_cost least_step) {
    for (; buckets->filled; buckets->filled &= buckets->filled - 1) {
        buckets->ring[wf_lowest_bit(buckets->filled)].count = 0;
    }
    buckets->far.count = 0;
    buckets->allocator = allocator;
    buckets->base = base;
    buckets->shift = wf_highest_bit((uint64_t)least_step);
    buckets->lowest = 0;
}

void wf_buckets_free(wf_buckets *buckets) {
    for (int i = 0; i < WF_RING_SIZE; i++) {
        wf_free(buckets->ring[i].items);
    }
    wf_free(buckets->far.items);
    *buckets = (wf_buckets){0};
}

static uint64_t lowest_in_ring(const wf_buckets *buckets) {
    uint64_t turn = buckets->lowest % WF_RING_SIZE;
    uint64_t turned = buckets->filled >> turn | buckets->filled << (-turn % WF_RING_SIZE);
    return turned ? buckets->lowest + (uint64_t)wf_lowest_bit(turned) : UINT64_MAX;
}

wf_status wf_buckets_take(wf_buckets *buckets, wf_indices *out) {
    wf_tickets *far = &buckets->far;
    uint64_t number = lowest_in_ring(buckets);
    if (far->count > 0) {
        number = WF_MIN(number, (uint64_t)far->items[0].cost);
    }
    wf_indices *bucket = &buckets->ring[number % WF_RING_SIZE];
    uint64_t bit = UINT64_C(1) << number % WF_RING_SIZE;
    buckets->lowest = number;
    buckets->filled |= bit;
    while (far->count > 0 && (uint64_t)far->items[0].cost == number) {
        WF_TRY(WF_PUSH(buckets->allocator, bucket, wf_tickets_take(far).item));
    }
    *out = *bucket;
    bucket->count = 0;
    buckets->filled &= ~bit;
    return WF_OK;
}
