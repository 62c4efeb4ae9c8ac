/* A priority queue for searches, whose keys mostly lie a little above the least.
 *
 * Keys near the least go into buckets 2^shift wide, and a bucket gives its newest entry first. So
 * the order is exact only with a shift of 0. Keys beyond the last bucket wait in a heap. */
#ifndef WF_BASE_QUEUE_H
#define WF_BASE_QUEUE_H

#include <stdbool.h>

#include "core/base/bits.h"
#include "core/base/cost.h"
#include "core/base/memory.h"

#define WF_BUCKETS 2048

typedef struct wf_queued {
    wf_cost key;
    wf_cost cost;  /* the caller's */
    uint32_t item; /* the caller's */
    uint32_t next;
} wf_queued;

/* All zeros is a queue, ready for wf_queue_start. */
typedef struct wf_queue {
    wf_cost base; /* the least key of bucket 0 */
    int shift;
    uint32_t spare;                   /* a chain of unused entries of the pool */
    uint32_t lowest;                  /* the bucket being emptied */
    uint64_t filled[WF_BUCKETS / 64]; /* a bit for each bucket from there on that was pushed to */
    uint32_t heads[WF_BUCKETS];
    WF_VECTOR(wf_queued) pool; /* entry 0 ends every chain */
    WF_VECTOR(wf_queued) heap;
} wf_queue;

/* Empties the queue. From now on no key may be below `least`, nor below a key already taken. */
void wf_queue_start(wf_queue *queue, wf_cost least, int shift);

/* Frees its memory. It can be started again. */
void wf_queue_free(wf_queue *queue);

/* The slow halves of the functions below. */
wf_status wf_queue_grow(wf_allocator *allocator, wf_queue *queue, size_t more);
void wf_queue_defer(wf_queue *queue, wf_queued entry);
bool wf_queue_advance(wf_queue *queue, wf_cost bound);

/* Makes room for `more` pushes. */
static inline wf_status wf_queue_reserve(wf_allocator *allocator, wf_queue *queue, size_t more) {
    size_t wanted = queue->pool.count + queue->heap.count + more;
    return wanted <= queue->pool.capacity && queue->heap.count + more <= queue->heap.capacity
               ? WF_OK
               : wf_queue_grow(allocator, queue, more);
}

static inline void wf_queue_push(wf_queue *queue, wf_cost key, uint32_t item, wf_cost cost) {
    uint64_t bucket = (uint64_t)(key - queue->base) >> queue->shift;
    if (bucket >= WF_BUCKETS) {
        wf_queue_defer(queue, (wf_queued){key, cost, item, 0});
        return;
    }
    wf_queued *pool = queue->pool.items;
    uint32_t spare = queue->spare;
    uint32_t slot = spare ? spare : (uint32_t)queue->pool.count;
    queue->pool.count += spare == 0;
    queue->spare = pool[spare].next;
    pool[slot] = (wf_queued){key, cost, item, queue->heads[bucket]};
    queue->heads[bucket] = slot;
    queue->filled[bucket / 64] |= UINT64_C(1) << bucket % 64;
}

/* Takes an entry from the first bucket. False once no key can be `bound` or less; until then it
 * may also give keys a little above. */
static inline bool wf_queue_pop(wf_queue *queue, wf_cost bound, wf_queued *out) {
    if (queue->heads[queue->lowest] == 0 && !wf_queue_advance(queue, bound)) {
        return false;
    }
    uint32_t slot = queue->heads[queue->lowest];
    *out = queue->pool.items[slot];
    queue->heads[queue->lowest] = out->next;
    queue->pool.items[slot].next = queue->spare;
    queue->spare = slot;
    return true;
}

#endif
