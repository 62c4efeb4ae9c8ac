/* A sheet holds what one query knows about each cell. It comes in pages, made on first touch, so
 * its cost follows the query and not the map. */
#ifndef WF_MOVE_SHEET_H
#define WF_MOVE_SHEET_H

#include "core/base/cost.h"
#include "core/map/region.h"

#define WF_PAGE_SIZE 64    /* consecutive indices */
#define WF_BOOK_SIZE 256   /* consecutive pages */
#define WF_SPARE_PAGES 192 /* kept from one query to the next */

/* The arrays are by index % WF_PAGE_SIZE. Each kind of query has its own use for `link` and
 * `way`. */
typedef struct wf_page {
    uint32_t number;             /* index / WF_PAGE_SIZE */
    uint64_t settled;            /* a bit for each cell of the result; 0 at first */
    uint8_t marks[WF_PAGE_SIZE]; /* 0 at first */
    uint8_t way[WF_PAGE_SIZE];   /* 0 at first */
    wf_cost cost[WF_PAGE_SIZE];  /* WF_COST_INFINITE at first */
    uint32_t link[WF_PAGE_SIZE]; /* not set at first */
} wf_page;

typedef struct wf_book {
    wf_page *pages[WF_BOOK_SIZE];
} wf_book;

/* All zeros is a sheet that can be started or freed. */
typedef struct wf_sheet {
    wf_allocator *allocator;
    WF_VECTOR(wf_book *) books;
    WF_VECTOR(wf_page *) pages; /* those in use, then the spare ones */
    size_t used;
} wf_sheet;

/* Blanks the sheet. Every start must be for a frame of the same size. */
wf_status wf_sheet_start(wf_sheet *sheet, wf_allocator *allocator, const wf_frame *frame);

/* Blanks the sheet, and gives back all but the spare pages. */
void wf_sheet_trim(wf_sheet *sheet);
void wf_sheet_free(wf_sheet *sheet);

/* Puts the pages in use in order of number. */
void wf_sheet_sort(wf_sheet *sheet);

/* Behind wf_sheet_touch. */
wf_page *wf_sheet_add(wf_sheet *sheet, wf_index index);

/* The page of a cell, or NULL if it was not touched. */
static inline wf_page *wf_sheet_find(const wf_sheet *sheet, wf_index index) {
    const wf_book *book = sheet->books.items[index / WF_PAGE_SIZE / WF_BOOK_SIZE];
    return book ? book->pages[index / WF_PAGE_SIZE % WF_BOOK_SIZE] : NULL;
}

/* The page of a cell, which stays where it is until the next start. NULL if memory runs out. */
static inline wf_page *wf_sheet_touch(wf_sheet *sheet, wf_index index) {
    wf_page *page = wf_sheet_find(sheet, index);
    return page ? page : wf_sheet_add(sheet, index);
}

static inline unsigned wf_sheet_marks(const wf_sheet *sheet, wf_index index) {
    const wf_page *page = wf_sheet_find(sheet, index);
    return page ? page->marks[index % WF_PAGE_SIZE] : 0;
}

static inline wf_cost wf_sheet_cost(const wf_sheet *sheet, wf_index index) {
    const wf_page *page = wf_sheet_find(sheet, index);
    return page ? page->cost[index % WF_PAGE_SIZE] : WF_COST_INFINITE;
}

static inline uint64_t wf_page_bit(wf_index index) {
    return UINT64_C(1) << index % WF_PAGE_SIZE;
}

/* Settles a cell that was touched, and gives its page; or NULL, if it was settled before. */
static inline wf_page *wf_sheet_settle(const wf_sheet *sheet, wf_index index) {
    wf_page *page = wf_sheet_find(sheet, index);
    if (page->settled & wf_page_bit(index)) {
        return NULL;
    }
    page->settled |= wf_page_bit(index);
    return page;
}

#endif
