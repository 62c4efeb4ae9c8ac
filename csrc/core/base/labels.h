/* A number for each cell that a search touches. Cells share small pages that are handed out on the
 * first write, so time and memory follow the search and not the map. */
#ifndef WF_BASE_LABELS_H
#define WF_BASE_LABELS_H

#include <string.h>

#include "core/base/cost.h"
#include "core/base/memory.h"

/* What a cell holds until it is written: above WF_COST_INFINITE, and the same in every byte. */
#define WF_UNLABELED INT64_C(0x7F7F7F7F7F7F7F7F)

#define WF_LABEL_PAGE 16

/* All zeros is ready for wf_labels_start. */
typedef struct wf_labels {
    uint32_t *directory;        /* by page of cells: where its labels start in `values` */
    WF_VECTOR(wf_cost) values;  /* the first page stands for all that were never written */
    WF_VECTOR(uint32_t) in_use; /* the directory's entries to clear */
} wf_labels;

/* Makes every cell unlabeled. `cells` is the same each time. */
wf_status wf_labels_start(wf_allocator *allocator, wf_labels *labels, uint32_t cells);
void wf_labels_free(wf_labels *labels);

/* The slow half of wf_labels_reserve. */
wf_status wf_labels_grow(wf_allocator *allocator, wf_labels *labels, size_t more);

/* Makes room for `more` writes. */
static inline wf_status wf_labels_reserve(wf_allocator *allocator, wf_labels *labels, size_t more) {
    return labels->values.count + more * WF_LABEL_PAGE <= labels->values.capacity
               ? WF_OK
               : wf_labels_grow(allocator, labels, more);
}

static inline wf_cost wf_label(const wf_labels *labels, uint32_t cell) {
    return labels->values.items[labels->directory[cell / WF_LABEL_PAGE] + cell % WF_LABEL_PAGE];
}

static inline void wf_set_label(wf_labels *labels, uint32_t cell, wf_cost value) {
    uint32_t *page = &labels->directory[cell / WF_LABEL_PAGE];
    if (*page == 0) {
        *page = (uint32_t)labels->values.count;
        memset(labels->values.items + *page, 0x7F, WF_LABEL_PAGE * sizeof value);
        labels->values.count += WF_LABEL_PAGE;
        labels->in_use.items[labels->in_use.count++] = cell / WF_LABEL_PAGE;
    }
    labels->values.items[*page + cell % WF_LABEL_PAGE] = value;
}

#endif
