/* The queue of floods. Unlike the router's wf_queue it gives out a whole bucket at a time. All
 * zeros is an empty one. */
#ifndef WF_MOVE_BUCKETS_H
#define WF_MOVE_BUCKETS_H

#include "core/map/region.h"
#include "core/move/tickets.h"

#define WF_RING_SIZE 64

/* Cells by cost, in buckets no wider than the cheapest step. So no cell of the lowest bucket can
 * improve on another, and they need no order. The next buckets form a ring; the rest wait in a
 * heap. */
typedef struct wf_buckets {
    wf_indices ring[WF_RING_SIZE];
    uint64_t filled; /* a bit for each bucket of the ring that is not empty */
    wf_tickets far;
    wf_allocator *allocator;
    wf_cost base;
    int shift;
    uint64_t lowest; /* the number of the bucket last taken */
} wf_buckets;

/* Empties the buckets, for costs of `base` or more that grow by `least_step` or more. */
void wf_buckets_start(wf_buckets *buckets, wf_allocator *allocator, wf_cost base,
                      wf_cost least_step);
void wf_buckets_free(wf_buckets *buckets);

static inline wf_status wf_buckets_add(wf_buckets *buckets, wf_cost cost, wf_index index) {
    uint64_t number = (uint64_t)(cost - buckets->base) >> buckets->shift;
    if (number - buckets->lowest >= WF_RING_SIZE) {
        return wf_tickets_add(buckets->allocator, &buckets->far,
                              (wf_ticket){(wf_cost)number, 0, index});
    }
    wf_indices *bucket = &buckets->ring[number % WF_RING_SIZE];
    buckets->filled |= UINT64_C(1) << number % WF_RING_SIZE;
    return WF_PUSH(buckets->allocator, bucket, index);
}

static inline bool wf_buckets_are_empty(const wf_buckets *buckets) {
    return !buckets->filled && buckets->far.count == 0;
}

/* The least cost that belongs in the bucket last taken. */
static inline wf_cost wf_buckets_floor(const wf_buckets *buckets) {
    return buckets->base + (wf_cost)(buckets->lowest << buckets->shift);
}

/* Takes out the lowest bucket, of which there must be one. `out` is valid until the next take. */
wf_status wf_buckets_take(wf_buckets *buckets, wf_indices *out);

#endif
