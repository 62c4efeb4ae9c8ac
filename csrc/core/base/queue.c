#include "core/base/queue.h"

enum {
    LONG_RING =
        32 /* buckets; spares made A* 5% quicker, and the short rings of reaches 5% slower */
};

void wf_queue_start(wf_queue *queue, wf_allocator *allocator, wf_cost least, int shift,
                    wf_cost span) {
    for (uint64_t slot = 0, last = queue->mask; slot <= last; slot++) {
        queue->ring[slot].count = 0;
    }
    uint64_t ahead = WF_MIN(((uint64_t)span >> shift) + 1, WF_MOST_BUCKETS - 1);
    queue->allocator = allocator;
    queue->shift = shift;
    queue->origin = least;
    queue->lowest = 0;
    queue->mask = (UINT64_C(2) << wf_highest_bit(ahead)) - 1;
    queue->heap.count = 0;
}

void wf_queue_trim(wf_queue *queue, size_t bytes) {
    if (queue->room * sizeof(wf_entry) + queue->heap.capacity * sizeof(wf_far_entry) > bytes) {
        for (int slot = 0; slot < WF_MOST_BUCKETS; slot++) {
            wf_free(queue->ring[slot].items);
        }
        while (queue->spare_count > 0) {
            wf_free(queue->spares[--queue->spare_count].items);
        }
        wf_free(queue->heap.items);
        *queue = (wf_queue){0};
    }
}

static void sift_up(wf_far_entry *heap, size_t at, wf_far_entry entry) {
    for (; at > 0 && heap[(at - 1) / 2].bucket > entry.bucket; at = (at - 1) / 2) {
        heap[at] = heap[(at - 1) / 2];
    }
    heap[at] = entry;
}

/* The gap sinks to a leaf and the last entry rises from there, which halves the comparisons. */
static wf_entry take_from_heap(wf_queue *queue) {
    wf_far_entry *heap = queue->heap.items;
    wf_entry least = heap[0].entry;
    size_t count = --queue->heap.count;
    size_t at = 0;
    for (size_t child = 1; child < count; at = child, child = 2 * at + 1) {
        child += child + 1 < count && heap[child + 1].bucket < heap[child].bucket;
        heap[at] = heap[child];
    }
    sift_up(heap, at, heap[count]);
    return least;
}

void wf_queue_add(wf_queue *queue, uint64_t number, wf_entry entry) {
    if (number - queue->lowest > queue->mask) {
        if (WF_RESERVE(queue->allocator, &queue->heap, queue->heap.count + 1) == WF_OK) {
            sift_up(queue->heap.items, queue->heap.count++, (wf_far_entry){number, entry});
        }
        return;
    }
    wf_bucket *bucket = &queue->ring[number & queue->mask];
    if (bucket->capacity == 0 && queue->spare_count > 0) {
        *bucket = queue->spares[--queue->spare_count];
    }
    queue->room -= bucket->capacity;
    (void)WF_PUSH(queue->allocator, bucket, entry);
    queue->room += bucket->capacity;
}

/* The number of the first filled bucket of the ring, or UINT64_MAX. */
static uint64_t lowest_in_ring(const wf_queue *queue) {
    for (uint64_t number = queue->lowest; number <= queue->lowest + queue->mask; number++) {
        if (queue->ring[number & queue->mask].count > 0) {
            return number;
        }
    }
    return UINT64_MAX;
}

bool wf_queue_advance(wf_queue *queue, wf_cost bound) {
    while (wf_queue_bucket(queue)->count == 0) {
        uint64_t number = lowest_in_ring(queue);
        number = queue->heap.count > 0 ? WF_MIN(number, queue->heap.items[0].bucket) : number;
        if (number == UINT64_MAX || queue->origin + (wf_cost)(number << queue->shift) >= bound) {
            return false;
        }
        /* Few buckets of a long ring are in use at once, so they hand their memory on. */
        if (queue->mask >= LONG_RING && wf_queue_bucket(queue)->capacity > 0) {
            queue->spares[queue->spare_count++] = *wf_queue_bucket(queue);
            *wf_queue_bucket(queue) = (wf_bucket){0};
        }
        queue->lowest = number;
        while (queue->heap.count > 0 && queue->heap.items[0].bucket == number) {
            wf_queue_add(queue, number, take_from_heap(queue));
        }
    }
    return true;
}
