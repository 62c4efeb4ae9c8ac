/* A list of marches that is also their queue of arrivals.
 *
 * Marches fill *slots* in order. Removing one leaves a gap, so that nothing moves; a list that is
 * full or mostly gaps is copied to a new one. Three indexes are built when first needed: a binary
 * heap finds the next arrival, a hash table a march's slot, and a Fenwick tree the nth march. */
#ifndef WF_MARCH_LIST_H
#define WF_MARCH_LIST_H

#include "core/march/position.h"

#define WF_NO_SLOT UINT32_MAX

/* Marches lie scattered in memory, and fetching one takes longer than working out its position, so
 * a list copies what it needs of those that are seamless and have a constant speed. */
typedef struct wf_listed_march {
    const wf_march *march; /* NULL if the other fields are enough, and in a gap */
    double depart, arrive;
    wf_march_line line;
} wf_listed_march;

typedef struct wf_march_slot {
    const wf_march *march; /* in a gap it may be freed, and is only compared */
    uint32_t next_same;    /* the next slot with the same march, or WF_NO_SLOT */
    bool is_gap;
} wf_march_slot;

/* Its arrays lie in a block of the caller's. Its marches must live while they are in it. */
typedef struct wf_march_list {
    uint32_t count, used, capacity; /* marches; those and gaps; slots */
    wf_listed_march *items;
    wf_march_slot *slots;

    bool indexed;
    uint32_t heap_count;
    struct wf_arrival *heap;
    struct wf_march_bucket *buckets;
    uint32_t *gaps;
} wf_march_list;

size_t wf_march_list_bytes(uint32_t capacity);

/* An empty list in a block of wf_march_list_bytes. */
wf_march_list wf_march_list_in(void *block, uint32_t capacity);

/* Appends a march, which may be there already, and gives its slot. One must be unused. */
uint32_t wf_march_list_add(wf_march_list *list, const wf_march *march);

/* Removes a march from the first slot that has it, and gives that slot, or WF_NO_SLOT. */
uint32_t wf_march_list_remove(wf_march_list *list, const wf_march *march);

/* The slot of the march at a place from 0 to count - 1. */
uint32_t wf_march_list_nth(const wf_march_list *list, uint32_t place);

/* The slot of the first march to arrive, the first of equals; WF_NO_SLOT if there is none. */
uint32_t wf_march_list_next(wf_march_list *list);

/* How many marches have arrived by `now`. */
uint32_t wf_march_list_count_due(wf_march_list *list, double now);

/* To the last bit what wf_march_position gives. */
static inline wf_point wf_listed_position(const wf_listed_march *item, double now) {
    if (item->march) {
        return wf_march_position(item->march, now);
    }
    return wf_line_position(item->line, wf_progress(item->depart, item->arrive, now));
}

#endif
