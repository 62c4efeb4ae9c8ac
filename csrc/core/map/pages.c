#include "core/map/pages.h"

#include <string.h>

/* Unless it is flat, the first page stays blank, and the second takes the writes that go nowhere.
 */
enum {
    DISCARDED = 1,
    FIRST_PAGE = 2
};

static size_t page_bytes(const wf_pages *pages) {
    return (size_t)WF_PAGE_SIZE * pages->item_size;
}

static size_t page_count(const wf_pages *pages) {
    return pages->cells / WF_PAGE_SIZE + 1;
}

/* Makes room for this many pages. Those not in use are always blank. */
static bool grow(wf_pages *pages, size_t count) {
    size_t old = pages->capacity;
    size_t words = 0;
    size_t room = 0;
    pages->members = wf_grow(pages->allocator, pages->members, &words, count, sizeof(uint64_t));
    if (words == 0 || WF_RESERVE(pages->allocator, &pages->used, count) != WF_OK) {
        return false;
    }
    pages->items = wf_grow(pages->allocator, pages->items, &room, count, page_bytes(pages));
    if (room == 0) {
        return false;
    }
    memset(pages->members + old, 0, (count - old) * sizeof(uint64_t));
    memset((char *)pages->items + old * page_bytes(pages), pages->blank,
           (count - old) * page_bytes(pages));
    pages->capacity = count;
    return true;
}

static bool add_table(wf_pages *pages) {
    size_t first = pages->tables.count;
    if (WF_RESERVE(pages->allocator, &pages->tables, first + WF_TABLE_SIZE) != WF_OK) {
        return false;
    }
    memset(pages->tables.items + first, 0, WF_TABLE_SIZE * sizeof(uint32_t));
    pages->tables.count += WF_TABLE_SIZE;
    return true;
}

static uint32_t *table_entry(const wf_pages *pages, uint32_t number) {
    return &pages->tables.items[pages->directory[number / WF_TABLE_SIZE] + number % WF_TABLE_SIZE];
}

void wf_pages_clear(wf_pages *pages) {
    for (size_t i = 0; i < pages->used.count; i++) {
        uint32_t number = pages->used.items[i];
        size_t at = wf_pages_find(pages, false, number * WF_PAGE_SIZE);
        uint64_t *members = &pages->members[at / WF_PAGE_SIZE];
        size_t first = (size_t)wf_lowest_bit(*members);
        size_t count = (size_t)wf_highest_bit(*members) + 1 - first;
        memset((char *)pages->items + (at + first) * pages->item_size, pages->blank,
               count * pages->item_size);
        *members = 0;
        if (!pages->flat) {
            *table_entry(pages, number) = 0;
        }
    }
    pages->used.count = 0;
}

wf_status wf_pages_start(wf_pages *pages, wf_allocator *allocator, uint32_t cells, size_t item_size,
                         uint8_t blank) {
    if (pages->items) {
        wf_pages_clear(pages);
        return WF_OK;
    }
    *pages = (wf_pages){
        .allocator = allocator, .cells = cells, .item_size = (uint8_t)item_size, .blank = blank};
    pages->directory =
        wf_alloc_zeroed(allocator, page_count(pages) / WF_TABLE_SIZE + 1, sizeof(uint32_t));
    if (!pages->directory || !add_table(pages) || !grow(pages, 8)) {
        wf_pages_free(pages);
        return WF_NO_MEMORY;
    }
    return WF_OK;
}

void wf_pages_free(wf_pages *pages) {
    wf_free(pages->items);
    wf_free(pages->members);
    wf_free(pages->used.items);
    wf_free(pages->directory);
    wf_free(pages->tables.items);
    *pages = (wf_pages){0};
}

void wf_pages_trim(wf_pages *pages, size_t bytes) {
    size_t held = pages->capacity * page_bytes(pages) + pages->tables.capacity * sizeof(uint32_t);
    if (held > bytes && !pages->flat) {
        wf_pages_free(pages);
    }
}

void wf_pages_flatten(wf_pages *pages) {
    if (pages->flat) {
        return;
    }
    uint64_t failures = pages->allocator->failures;
    wf_pages flat = {pages->allocator, pages->cells, pages->item_size, pages->blank, .flat = true};
    if (!grow(&flat, page_count(pages))) {
        wf_pages_free(&flat);
        pages->allocator->failures = failures;
        return;
    }
    for (size_t i = 0; i < pages->used.count; i++) {
        uint32_t number = flat.used.items[flat.used.count++] = pages->used.items[i];
        flat.members[number] = wf_pages_members(pages, number);
        memcpy((char *)flat.items + number * page_bytes(pages),
               wf_pages_read(pages, number * WF_PAGE_SIZE), page_bytes(pages));
    }
    wf_pages_free(pages);
    *pages = flat;
}

size_t wf_pages_open(wf_pages *pages, wf_index index) {
    uint32_t number = index / WF_PAGE_SIZE;
    if (pages->flat) {
        pages->used.items[pages->used.count++] = number;
        return index;
    }
    uint32_t *table = &pages->directory[number / WF_TABLE_SIZE];
    if (*table == 0 && add_table(pages)) {
        *table = (uint32_t)pages->tables.count - WF_TABLE_SIZE;
    }
    size_t page = FIRST_PAGE + pages->used.count;
    size_t most = FIRST_PAGE + page_count(pages);
    if (*table == 0 || (page == pages->capacity && !grow(pages, WF_MIN(page + page / 2, most)))) {
        return (size_t)DISCARDED * WF_PAGE_SIZE;
    }
    pages->used.items[pages->used.count++] = number;
    *table_entry(pages, number) = (uint32_t)(page * WF_PAGE_SIZE);
    return page * WF_PAGE_SIZE + index % WF_PAGE_SIZE;
}

void wf_pages_list_used(wf_pages *pages, uint32_t first, uint32_t last) {
    size_t count = 0;
    for (uint32_t number = first; number <= last; number++) {
        if (wf_pages_members(pages, number)) {
            pages->used.items[count++] = number;
        }
    }
    pages->used.count = count;
}

size_t wf_pages_count(const wf_pages *pages) {
    size_t count = 0;
    for (size_t i = 0; i < pages->used.count; i++) {
        count += (size_t)wf_count_bits(wf_pages_members(pages, pages->used.items[i]));
    }
    return count;
}

void wf_pages_sort(wf_pages *pages) {
    /* Sorting a page takes about as long as looking at 32 to see whether they are used. */
    if (pages->used.count < page_count(pages) / 32) {
        wf_indices_tidy(&pages->used);
    } else {
        wf_pages_list_used(pages, 0, (uint32_t)page_count(pages) - 1);
    }
}
