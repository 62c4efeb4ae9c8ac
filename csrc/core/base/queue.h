/* The priority queue of every search: Dial's buckets, for keys that lie a little above the least.
 *
 * Buckets are 2^shift keys wide and unordered inside, so the order is exact only with a shift of 0.
 * The next few buckets form a ring, and entries beyond them wait in a binary heap. An entry for
 * which there is no memory is dropped, and the allocator counts a failure. */
#ifndef WF_BASE_QUEUE_H
#define WF_BASE_QUEUE_H

#include "core/base/bits.h"
#include "core/base/cost.h"
#include "core/base/memory.h"

#define WF_MOST_BUCKETS 256

/* The queue reads none of it. */
typedef struct wf_entry {
    wf_cost cost;
    uint32_t node, tag;
} wf_entry;

typedef WF_VECTOR(wf_entry) wf_bucket;

typedef struct wf_far_entry {
    uint64_t bucket;
    wf_entry entry;
} wf_far_entry;

/* All zeros is a queue that can be started or freed. */
typedef struct wf_queue {
    wf_allocator *allocator;
    int shift;
    wf_cost
        origin; /* of bucket 0, so that each search starts in the memory that the last one did */
    uint64_t lowest; /* the number of the bucket in hand */
    uint64_t mask;   /* the size of the ring, less 1 */
    size_t room;     /* entries that the ring and the spares have memory for */
    wf_bucket ring[WF_MOST_BUCKETS];
    wf_bucket spares[WF_MOST_BUCKETS]; /* the memory of buckets that are done with */
    size_t spare_count;
    WF_VECTOR(wf_far_entry) heap;
} wf_queue;

/* Empties the queue. No key may be below `least`, which is not negative, nor below the bucket in
 * hand. Keys are quickest within `span` of that bucket. */
void wf_queue_start(wf_queue *queue, wf_allocator *allocator, wf_cost least, int shift,
                    wf_cost span);

/* Frees its memory, if it holds more than `bytes`. It must then be started again. */
void wf_queue_trim(wf_queue *queue, size_t bytes);

/* Moves on to the lowest bucket that holds any entry. False if none does, or if all of its keys are
 * `bound` or more; it then stays where it is. */
bool wf_queue_advance(wf_queue *queue, wf_cost bound);

/* The slow half of wf_queue_push. */
void wf_queue_add(wf_queue *queue, uint64_t number, wf_entry entry);

static inline void wf_queue_push(wf_queue *queue, wf_cost key, wf_entry entry) {
    uint64_t number = (uint64_t)(key - queue->origin) >> queue->shift;
    wf_bucket *bucket = &queue->ring[number & queue->mask];
    if (WF_SELDOM(number - queue->lowest > queue->mask || bucket->count == bucket->capacity)) {
        wf_queue_add(queue, number, entry);
    } else {
        bucket->items[bucket->count++] = entry;
    }
}

static inline wf_bucket *wf_queue_bucket(wf_queue *queue) {
    return &queue->ring[queue->lowest & queue->mask];
}

/* The least key of the bucket in hand. */
static inline wf_cost wf_queue_floor(const wf_queue *queue) {
    return queue->origin + (wf_cost)(queue->lowest << queue->shift);
}

/* Takes the newest entry of the lowest bucket, so that a search dives through equal keys. False
 * once no key can be below `bound`; until then it may also give keys a little above. */
static inline bool wf_queue_pop(wf_queue *queue, wf_cost bound, wf_entry *out) {
    if (wf_queue_bucket(queue)->count == 0 && !wf_queue_advance(queue, bound)) {
        return false;
    }
    /* A field at a time: one wide load would have to wait for the narrow stores of a recent push.
     */
    wf_bucket *bucket = wf_queue_bucket(queue);
    const volatile wf_entry *entry = &bucket->items[--bucket->count];
    *out = (wf_entry){entry->cost, entry->node, entry->tag};
    return true;
}

/* Pops up to `most` entries of the lowest bucket, and gives their number. */
static inline int64_t wf_queue_take(wf_queue *queue, wf_cost bound, int64_t most, wf_entry *out) {
    int64_t count = wf_queue_pop(queue, bound, out);
    for (wf_bucket *bucket = wf_queue_bucket(queue); count < most && bucket->count > 0;) {
        out[count++] = bucket->items[--bucket->count];
    }
    return count;
}

#endif
