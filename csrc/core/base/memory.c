#include "core/base/memory.h"

/* Stands before each block, so that freeing needs nothing but the pointer. */
typedef struct header {
    wf_allocator *allocator;
    size_t bytes;
} header;

static void *resize(wf_allocator *allocator, void *block, size_t count, size_t size) {
    if (size != 0 && count > (SIZE_MAX / 2) / size) {
        allocator->failures++;
        return NULL;
    }
    header *old = block ? (header *)block - 1 : NULL;
    size_t old_bytes = old ? old->bytes : 0;
    size_t bytes = sizeof(header) + count * size;
    header *grown = allocator->resize(allocator->context, old, old_bytes, bytes);
    if (!grown) {
        allocator->failures++;
        return NULL;
    }
    *grown = (header){allocator, bytes};
    allocator->held += bytes - old_bytes;
    allocator->fresh += bytes - old_bytes;
    return grown + 1;
}

void *wf_alloc(wf_allocator *allocator, size_t count, size_t size) {
    return resize(allocator, NULL, count, size);
}

void *wf_alloc_zeroed(wf_allocator *allocator, size_t count, size_t size) {
    void *block = wf_alloc(allocator, count, size);
    return block ? memset(block, 0, count * size) : NULL;
}

void wf_free(void *block) {
    if (block) {
        header *head = (header *)block - 1;
        wf_allocator *allocator = head->allocator;
        allocator->held -= head->bytes;
        allocator->resize(allocator->context, head, head->bytes, 0);
    }
}

void *wf_grow(wf_allocator *allocator, void *items, size_t *capacity, size_t wanted, size_t size) {
    size_t count = WF_MAX(wanted, *capacity + *capacity / 2 + 8);
    void *grown = resize(items ? ((header *)items - 1)->allocator : allocator, items, count, size);
    if (!grown) {
        return items;
    }
    *capacity = count;
    return grown;
}
