#include "core/move/buckets.h"

#include "core/base/bits.h"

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
