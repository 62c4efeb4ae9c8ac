#include "core/march/list.h"

#include <string.h>

#include "core/base/bits.h"

/* It stays in the heap when its march is removed, until it comes to the top. */
typedef struct wf_arrival {
    double time;
    uint32_t slot;
} wf_arrival;

/* The slots of one address, chained by `next_same`. `last` is WF_NO_SLOT while the bucket is
 * unused, and `first` once they are all gaps. */
typedef struct wf_march_bucket {
    uint32_t first, last;
} wf_march_bucket;

/* A slot uses at most one bucket, so the table is never half full. */
static size_t bucket_count(uint32_t capacity) {
    return 2 * (size_t)capacity + 1;
}

size_t wf_march_list_bytes(uint32_t capacity) {
    size_t each =
        sizeof(wf_listed_march) + sizeof(wf_march_slot) + sizeof(wf_arrival) + sizeof(uint32_t);
    return capacity * each + bucket_count(capacity) * sizeof(wf_march_bucket);
}

wf_march_list wf_march_list_in(void *block, uint32_t capacity) {
    wf_march_list list = {.capacity = capacity, .items = block};
    list.heap = (wf_arrival *)(list.items + capacity);
    list.slots = (wf_march_slot *)(list.heap + capacity);
    list.buckets = (wf_march_bucket *)(list.slots + capacity);
    list.gaps = (uint32_t *)(list.buckets + bucket_count(capacity));
    return list;
}

/* Linear probing. Gives the march's bucket, or the unused one that it would get. */
static wf_march_bucket *find_bucket(const wf_march_list *list, const wf_march *march) {
    size_t count = bucket_count(list->capacity);
    uint64_t hash = (uint64_t)(uintptr_t)march * UINT64_C(0x9E3779B97F4A7C15) >> 32;
    size_t at = (size_t)(hash * count >> 32);
    while (list->buckets[at].last != WF_NO_SLOT &&
           list->slots[list->buckets[at].last].march != march) {
        at = at + 1 < count ? at + 1 : 0;
    }
    return &list->buckets[at];
}

static bool is_sooner(wf_arrival a, wf_arrival b) {
    return a.time < b.time || (a.time == b.time && a.slot < b.slot);
}

static void sift_up(wf_arrival *heap, uint32_t at, wf_arrival arrival) {
    for (; at > 0 && is_sooner(arrival, heap[(at - 1) / 2]); at = (at - 1) / 2) {
        heap[at] = heap[(at - 1) / 2];
    }
    heap[at] = arrival;
}

static void pop_heap(wf_march_list *list) {
    wf_arrival *heap = list->heap;
    uint32_t count = --list->heap_count;
    uint32_t at = 0;
    for (uint32_t child = 1; child < count; at = child, child = 2 * at + 1) {
        child += child + 1 < count && is_sooner(heap[child + 1], heap[child]);
        heap[at] = heap[child];
    }
    sift_up(heap, at, heap[count]);
}

static void index_slot(wf_march_list *list, uint32_t slot) {
    wf_march_bucket *bucket = find_bucket(list, list->slots[slot].march);
    *(bucket->first == WF_NO_SLOT ? &bucket->first : &list->slots[bucket->last].next_same) = slot;
    bucket->last = slot;
    sift_up(list->heap, list->heap_count++, (wf_arrival){list->items[slot].arrive, slot});
}

static void build_indexes(wf_march_list *list) {
    if (list->indexed) {
        return;
    }
    list->indexed = true;
    memset(list->buckets, 0xFF, bucket_count(list->capacity) * sizeof *list->buckets);
    memset(list->gaps, 0, list->capacity * sizeof *list->gaps);
    for (uint32_t slot = 0; slot < list->used; slot++) {
        index_slot(list, slot);
    }
}

uint32_t wf_march_list_add(wf_march_list *list, const wf_march *march) {
    uint32_t slot = list->used++;
    list->count++;
    list->slots[slot] = (wf_march_slot){march, WF_NO_SLOT, false};
    list->items[slot] = (wf_listed_march){march->seamless && march->constant_speed ? NULL : march,
                                          march->depart, march->arrive, wf_march_line_of(march)};
    if (list->indexed) {
        index_slot(list, slot);
    }
    return slot;
}

uint32_t wf_march_list_remove(wf_march_list *list, const wf_march *march) {
    build_indexes(list);
    wf_march_bucket *bucket = find_bucket(list, march);
    uint32_t slot = bucket->first;
    if (slot != WF_NO_SLOT) {
        bucket->first = list->slots[slot].next_same;
        list->slots[slot].is_gap = true;
        list->items[slot].march = NULL;
        list->count--;
        for (uint32_t node = slot; node < list->capacity; node |= node + 1) {
            list->gaps[node]++;
        }
    }
    return slot;
}

uint32_t wf_march_list_nth(const wf_march_list *list, uint32_t place) {
    if (list->count == list->used) {
        return place;
    }
    uint32_t slot = 0;
    for (uint32_t span = UINT32_C(1) << wf_highest_bit(list->used); span > 0; span /= 2) {
        if (slot + span <= list->used && span - list->gaps[slot + span - 1] <= place) {
            slot += span;
            place -= span - list->gaps[slot - 1];
        }
    }
    return slot;
}

uint32_t wf_march_list_next(wf_march_list *list) {
    build_indexes(list);
    while (list->heap_count > 0 && list->slots[list->heap[0].slot].is_gap) {
        pop_heap(list);
    }
    return list->heap_count > 0 ? list->heap[0].slot : WF_NO_SLOT;
}

/* Walks the heap in preorder, and turns back at each node that is not due. Nodes count from 1. */
uint32_t wf_march_list_count_due(wf_march_list *list, double now) {
    (void)wf_march_list_next(list); /* clears the top of gaps, so that they are walked only once */
    uint32_t count = 0;
    for (uint32_t node = 1; node > 0;) {
        if (node <= list->heap_count && list->heap[node - 1].time <= now) {
            count += !list->slots[list->heap[node - 1].slot].is_gap;
            node *= 2;
        } else {
            while (node % 2 == 1) {
                node /= 2;
            }
            node += node > 0;
        }
    }
    return count;
}
