/* A paged array: an item for each cell of a map, in pages that are made on the first write, so that
 * time and memory follow the cells in use and not the map. Once many are in use it can be made
 * *flat*, an ordinary array by index, which is two to four times as quick to read.
 *
 * The cells that were written are its *members*; every other item is blank. A write for which there
 * is no memory goes nowhere, and the allocator counts a failure. */
#ifndef WF_MAP_PAGES_H
#define WF_MAP_PAGES_H

#include <string.h>

#include "core/base/bits.h"
#include "core/map/region.h"

#define WF_PAGE_SIZE 64   /* consecutive cells */
#define WF_TABLE_SIZE 256 /* consecutive pages */

/* All zeros can be started or freed. An item's *position* is its place in `items`. */
typedef struct wf_pages {
    wf_allocator *allocator;
    uint32_t cells;
    uint8_t item_size, blank; /* `blank` is every byte of a blank item */
    bool flat;
    void *items;
    uint64_t *members; /* a bit for each position */
    size_t capacity;   /* in pages */
    wf_indices used;   /* the numbers of the pages with members */
    /* A two-level page table. The first table and the first page stand for all that are blank. */
    uint32_t *directory;
    WF_VECTOR(uint32_t) tables;
} wf_pages;

/* Blanks every item. Each start of one array has the same arguments. */
wf_status wf_pages_start(wf_pages *pages, wf_allocator *allocator, uint32_t cells, size_t item_size,
                         uint8_t blank);

/* Blanks every item of an array that may never have been started. */
void wf_pages_clear(wf_pages *pages);
void wf_pages_free(wf_pages *pages);

/* Frees an array that is not flat, if it holds more than `bytes`. */
void wf_pages_trim(wf_pages *pages, size_t bytes);

/* Makes it flat, keeping the items. That is only for speed, so if memory runs out it stays as it is
 * and no failure is counted. */
void wf_pages_flatten(wf_pages *pages);

/* The slow half of wf_pages_add. */
size_t wf_pages_open(wf_pages *pages, wf_index index);

/* The position at which to read a cell. `flat` is a constant that may be true only if the array is
 * flat, and spares the test. */
WF_INLINE size_t wf_pages_find(const wf_pages *pages, bool flat, wf_index index) {
    if (flat || pages->flat) {
        return index;
    }
    uint32_t table = pages->directory[index / WF_PAGE_SIZE / WF_TABLE_SIZE];
    return (size_t)pages->tables.items[table + index / WF_PAGE_SIZE % WF_TABLE_SIZE] +
           index % WF_PAGE_SIZE;
}

static inline uint64_t wf_page_bit(size_t position) {
    return UINT64_C(1) << position % WF_PAGE_SIZE;
}

/* Makes a cell a member, and gives the position at which to write it. It may move `items`. */
WF_INLINE size_t wf_pages_add(wf_pages *pages, bool flat, wf_index index) {
    size_t at = wf_pages_find(pages, flat, index);
    if (WF_SELDOM(pages->members[at / WF_PAGE_SIZE] == 0)) {
        at = wf_pages_open(pages, index);
    }
    pages->members[at / WF_PAGE_SIZE] |= wf_page_bit(at);
    return at;
}

/* The array may never have been started. */
static inline bool wf_pages_has(const wf_pages *pages, wf_index index) {
    size_t at = pages->used.count ? wf_pages_find(pages, false, index) : 0;
    return pages->used.count && (pages->members[at / WF_PAGE_SIZE] & wf_page_bit(at));
}

/* The address of a cell's item, outside hot loops. */
static inline const void *wf_pages_read(const wf_pages *pages, wf_index index) {
    return (char *)pages->items + wf_pages_find(pages, false, index) * pages->item_size;
}

static inline void *wf_pages_write(wf_pages *pages, wf_index index) {
    size_t at = wf_pages_add(pages, false, index);
    return (char *)pages->items + at * pages->item_size;
}

/* The members of a page, by its number. */
static inline uint64_t wf_pages_members(const wf_pages *pages, uint32_t number) {
    return pages->members[wf_pages_find(pages, false, number * WF_PAGE_SIZE) / WF_PAGE_SIZE];
}

/* Lists `used` anew and in order, after bits of a flat array's `members` were set directly. All
 * members lie on the pages from `first` to `last`. */
void wf_pages_list_used(wf_pages *pages, uint32_t first, uint32_t last);

/* Copies the items of these members of a page, end to end, and gives where they end. `size` is the
 * items', as a constant. */
WF_INLINE char *wf_pages_copy(const wf_pages *pages, size_t size, uint32_t number, uint64_t members,
                              char *out) {
    const char *items = wf_pages_read(pages, number * WF_PAGE_SIZE);
    if (members && !(members & (members + (members & (0 - members))))) { /* they are one run */
        size_t first = (size_t)wf_lowest_bit(members);
        size_t bytes = ((size_t)wf_highest_bit(members) + 1 - first) * size;
        return (char *)memcpy(out, items + first * size, bytes) + bytes;
    }
    for (; members; members &= members - 1, out += size) {
        memcpy(out, items + (size_t)wf_lowest_bit(members) * size, size);
    }
    return out;
}

/* The number of members. */
size_t wf_pages_count(const wf_pages *pages);

/* Puts `used` in order. */
void wf_pages_sort(wf_pages *pages);

#endif
