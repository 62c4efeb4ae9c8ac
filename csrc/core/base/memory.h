/* All core memory comes through an allocator, so that a host can count it, cap it or fail it. */
#ifndef WF_BASE_MEMORY_H
#define WF_BASE_MEMORY_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "core/base/numeric.h"
#include "core/base/status.h"

/* An allocator must outlive its blocks. */
typedef struct wf_allocator {
    /* Like realloc, but told the old size. A new size of 0 frees. */
    void *(*resize)(void *context, void *block, size_t old_size, size_t new_size);
    void *context;
    size_t held;  /* bytes in live blocks */
    size_t fresh; /* bytes taken since the host last set this to 0 */
    /* Counts failures. Queues, pages and graphs drop a write for which there is no memory, so that
     * hot loops need no checks; whoever runs such a loop compares this before and after. */
    uint64_t failures;
} wf_allocator;

/* Room for `count` items of `size` bytes, or NULL. */
void *wf_alloc(wf_allocator *allocator, size_t count, size_t size);
void *wf_alloc_zeroed(wf_allocator *allocator, size_t count, size_t size);

/* Gives a block back to the allocator that it came from. NULL is ignored. */
void wf_free(void *block);

/* A growing array. All zeros is an empty one; wf_free(vector.items) frees it. */
#define WF_VECTOR(type)                                                                            \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

typedef WF_VECTOR(char) wf_bytes;

/* Makes room for `wanted` items in all, and gives a wf_status. Arguments are evaluated twice. */
#define WF_RESERVE(allocator, vector, wanted)                                                      \
    ((wanted) <= (vector)->capacity ||                                                             \
             ((vector)->items = wf_grow((allocator), (vector)->items, &(vector)->capacity,         \
                                        (wanted), sizeof *(vector)->items),                        \
              (wanted) <= (vector)->capacity)                                                      \
         ? WF_OK                                                                                   \
         : WF_NO_MEMORY)

/* Appends one item, and gives a wf_status. */
#define WF_PUSH(allocator, vector, ...)                                                            \
    (WF_RESERVE(allocator, vector, (vector)->count + 1) == WF_OK                                   \
         ? ((vector)->items[(vector)->count] = (__VA_ARGS__), (vector)->count++, WF_OK)            \
         : WF_NO_MEMORY)

/* Frees a vector of scratch if a query made it large. */
#define WF_TRIM(vector)                                                                            \
    do {                                                                                           \
        if ((vector)->capacity * sizeof *(vector)->items > 65536) {                                \
            wf_free((vector)->items);                                                              \
            (vector)->items = NULL;                                                                \
            (vector)->count = (vector)->capacity = 0;                                              \
        }                                                                                          \
    } while (0)

/* The slow half of WF_RESERVE. On failure it returns `items` and leaves `capacity` alone. */
void *wf_grow(wf_allocator *allocator, void *items, size_t *capacity, size_t wanted, size_t size);

static inline wf_status wf_append(wf_allocator *allocator, wf_bytes *out, const char *bytes,
                                  size_t length) {
    if (length > 0) {
        WF_TRY(WF_RESERVE(allocator, out, out->count + length));
        memcpy(out->items + out->count, bytes, length);
        out->count += length;
    }
    return WF_OK;
}

#define WF_COUNT(array) (sizeof(array) / sizeof *(array))

#endif
