#include "core/base/queue.h"

void wf_queue_start(wf_queue *queue, wf_cost least, int shift) {
    for (int word = 0; word < WF_BUCKETS / 64; word++) {
        for (uint64_t bits = queue->filled[word]; bits; bits &= bits - 1) {
            queue->heads[word * 64 + wf_lowest_bit(bits)] = 0;
        }
        queue->filled[word] = 0;
    }
    queue->base = least;
    queue->shift = shift;
    queue->spare = queue->lowest = 0;
    queue->pool.count = 1;
    queue->heap.count = 0;
}

void wf_queue_free(wf_queue *queue) {
    wf_free(queue->pool.items);
    wf_free(queue->heap.items);
    queue->pool.items = queue->heap.items = NULL;
    queue->pool.capacity = queue->heap.capacity = 0;
}

/* The pool also keeps room for all of the heap, so that taking an entry cannot fail. */
wf_status wf_queue_grow(wf_allocator *allocator, wf_queue *queue, size_t more) {
    WF_TRY(WF_RESERVE(allocator, &queue->pool, queue->pool.count + queue->heap.count + more));
    queue->pool.items[0].next = 0;
    return WF_RESERVE(allocator, &queue->heap, queue->heap.count + more);
}

void wf_queue_defer(wf_queue *queue, wf_queued entry) {
    wf_queued *heap = queue->heap.items;
    size_t at = queue->heap.count++;
    for (; at > 0 && heap[(at - 1) / 2].key > entry.key; at = (at - 1) / 2) {
        heap[at] = heap[(at - 1) / 2];
    }
    heap[at] = entry;
}

static wf_queued take_least(wf_queue *queue) {
    wf_queued *heap = queue->heap.items;
    wf_queued least = heap[0];
    size_t count = --queue->heap.count;
    size_t at = 0;
    for (size_t child = 1; child < count; at = child, child = 2 * at + 1) {
        child += child + 1 < count && heap[child + 1].key < heap[child].key;
        if (heap[child].key >= heap[count].key) {
            break;
        }
        heap[at] = heap[child];
    }
    heap[at] = heap[count];
    return least;
}

static void refill(wf_queue *queue) {
    queue->lowest = 0;
    queue->base = queue->heap.items[0].key;
    while (queue->heap.count > 0 &&
           (queue->heap.items[0].key - queue->base) >> queue->shift < WF_BUCKETS) {
        wf_queued entry = take_least(queue);
        wf_queue_push(queue, entry.key, entry.item, entry.cost);
    }
}

bool wf_queue_advance(wf_queue *queue, wf_cost bound) {
    uint32_t word = queue->lowest / 64;
    queue->filled[word] &= ~(UINT64_C(1) << queue->lowest % 64);
    while (word < WF_BUCKETS / 64 && queue->filled[word] == 0) {
        word++;
    }
    if (word < WF_BUCKETS / 64) {
        queue->lowest = word * 64 + (uint32_t)wf_lowest_bit(queue->filled[word]);
    } else if (queue->heap.count > 0) {
        refill(queue);
    } else {
        return false;
    }
    return queue->base + ((wf_cost)queue->lowest << queue->shift) <= bound;
}
