#include "core/move/sheet.h"

#include <stdlib.h>
#include <string.h>

enum {
    FEW_PAGES = 64 /* sorted faster by insertion */
};

static wf_page **entry_of(const wf_sheet *sheet, uint32_t number) {
    return &sheet->books.items[number / WF_BOOK_SIZE]->pages[number % WF_BOOK_SIZE];
}

static void blank(wf_sheet *sheet) {
    for (size_t i = 0; i < sheet->used; i++) {
        *entry_of(sheet, sheet->pages.items[i]->number) = NULL;
    }
    sheet->used = 0;
}

wf_status wf_sheet_start(wf_sheet *sheet, wf_allocator *allocator, const wf_frame *frame) {
    size_t book_count = wf_frame_size(frame) / WF_PAGE_SIZE / WF_BOOK_SIZE + 1;
    sheet->allocator = allocator;
    /* NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers */
    WF_TRY(WF_RESERVE(allocator, &sheet->books, book_count));
    while (sheet->books.count < book_count) {
        sheet->books.items[sheet->books.count++] = NULL;
    }
    blank(sheet);
    return WF_OK;
}

static void keep_pages(wf_sheet *sheet, size_t count) {
    while (sheet->pages.count > count) {
        wf_free(sheet->pages.items[--sheet->pages.count]);
    }
}

void wf_sheet_trim(wf_sheet *sheet) {
    blank(sheet);
    keep_pages(sheet, WF_SPARE_PAGES);
}

void wf_sheet_free(wf_sheet *sheet) {
    keep_pages(sheet, 0);
    for (size_t i = 0; i < sheet->books.count; i++) {
        wf_free(sheet->books.items[i]);
    }
    wf_free(sheet->books.items);
    wf_free(sheet->pages.items);
}

static int compare_pages(const void *a, const void *b) {
    uint32_t left = (*(wf_page *const *)a)->number;
    uint32_t right = (*(wf_page *const *)b)->number;
    return (left > right) - (left < right);
}

void wf_sheet_sort(wf_sheet *sheet) {
    wf_page **pages = sheet->pages.items;
    if (sheet->used > FEW_PAGES) {
        qsort(pages, sheet->used, sizeof(wf_page *), compare_pages);
        return;
    }
    for (size_t i = 1; i < sheet->used; i++) {
        wf_page *page = pages[i];
        size_t at = i;
        for (; at > 0 && pages[at - 1]->number > page->number; at--) {
            pages[at] = pages[at - 1];
        }
        pages[at] = page;
    }
}

static bool have_spare_page(wf_sheet *sheet) {
    if (sheet->used < sheet->pages.count) {
        return true;
    }
    wf_page *page = wf_alloc(sheet->allocator, 1, sizeof *page);
    /* NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers */
    if (!page || WF_PUSH(sheet->allocator, &sheet->pages, page) != WF_OK) {
        wf_free(page);
        return false;
    }
    return true;
}

wf_page *wf_sheet_add(wf_sheet *sheet, wf_index index) {
    uint32_t number = index / WF_PAGE_SIZE;
    wf_book **book = &sheet->books.items[number / WF_BOOK_SIZE];
    if (!*book) {
        *book = wf_alloc_zeroed(sheet->allocator, 1, sizeof **book);
    }
    if (!*book || !have_spare_page(sheet)) {
        return NULL;
    }
    wf_page *page = sheet->pages.items[sheet->used++];
    page->number = number;
    page->settled = 0;
    memset(page->marks, 0, sizeof page->marks);
    memset(page->way, 0, sizeof page->way);
    for (int i = 0; i < WF_PAGE_SIZE; i++) {
        page->cost[i] = WF_COST_INFINITE;
    }
    *entry_of(sheet, number) = page;
    return page;
}
