#include "core/base/labels.h"

wf_status wf_labels_start(wf_allocator *allocator, wf_labels *labels, uint32_t cells) {
    if (!labels->directory) {
        WF_TRY(wf_labels_reserve(allocator, labels, 1));
        memset(labels->values.items, 0x7F, WF_LABEL_PAGE * sizeof(wf_cost));
        labels->directory = wf_alloc_zeroed(allocator, cells / WF_LABEL_PAGE + 1, sizeof(uint32_t));
        if (!labels->directory) {
            return WF_NO_MEMORY;
        }
    }
    for (size_t i = 0; i < labels->in_use.count; i++) {
        labels->directory[labels->in_use.items[i]] = 0;
    }
    labels->in_use.count = 0;
    labels->values.count = WF_LABEL_PAGE;
    return WF_OK;
}

/* `in_use` grows first, so that it always has room for every page of `values`. */
wf_status wf_labels_grow(wf_allocator *allocator, wf_labels *labels, size_t more) {
    size_t pages = labels->values.count / WF_LABEL_PAGE + more;
    pages += pages / 8 + 16;
    WF_TRY(WF_RESERVE(allocator, &labels->in_use, pages));
    size_t capacity = 0; /* so that it grows by no more than is asked */
    labels->values.items =
        wf_grow(allocator, labels->values.items, &capacity, pages * WF_LABEL_PAGE, sizeof(wf_cost));
    labels->values.capacity = WF_MAX(capacity, labels->values.capacity);
    return capacity ? WF_OK : WF_NO_MEMORY;
}

void wf_labels_free(wf_labels *labels) {
    wf_free(labels->directory);
    wf_free(labels->values.items);
    wf_free(labels->in_use.items);
    *labels = (wf_labels){0};
}
