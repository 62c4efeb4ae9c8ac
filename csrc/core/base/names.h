/* A set of strings, numbered from 1 in the order of arrival. The numbers follow edit history, so
 * no answer may depend on their order. */
#ifndef WF_BASE_NAMES_H
#define WF_BASE_NAMES_H

#include <stdint.h>

#include "core/base/memory.h"
#include "core/base/text.h"

typedef struct wf_name {
    char *bytes; /* followed by a zero */
    size_t length;
    uint32_t next; /* in the same bucket */
} wf_name;

/* All zeros is an empty set. */
typedef struct wf_names {
    WF_VECTOR(wf_name) list;
    uint32_t *buckets;
    uint32_t bucket_count;
} wf_names;

/* The number of `name`, or 0. */
uint32_t wf_names_find(const wf_names *names, wf_text name);

/* Adds a name that is not yet in the set. Its number is the new count. */
wf_status wf_names_add(wf_allocator *allocator, wf_names *names, wf_text name);

/* Gives the number `id` to a name that is not yet in the set. */
wf_status wf_names_replace(wf_allocator *allocator, wf_names *names, uint32_t id, wf_text name);

/* Removes the name with the highest number. There must be one. */
void wf_names_remove_last(wf_names *names);

void wf_names_free(wf_names *names);

static inline uint32_t wf_names_count(const wf_names *names) {
    return (uint32_t)names->list.count;
}

/* Valid until that number is given to another name. */
static inline wf_text wf_names_text(const wf_names *names, uint32_t id) {
    return (wf_text){names->list.items[id - 1].bytes, names->list.items[id - 1].length};
}

#endif
