#include "core/base/names.h"

#include <string.h>

static uint32_t *bucket_of(const wf_names *names, wf_text name) {
    uint32_t hash = 2166136261U; /* FNV-1a */
    for (size_t i = 0; i < name.length; i++) {
        hash = (hash ^ (unsigned char)name.bytes[i]) * 16777619U;
    }
    return &names->buckets[(hash ^ hash >> 16) & (names->bucket_count - 1)];
}

static void chain(wf_names *names, uint32_t id) {
    uint32_t *bucket = bucket_of(names, wf_names_text(names, id));
    names->list.items[id - 1].next = *bucket;
    *bucket = id;
}

static void unchain(wf_names *names, uint32_t id) {
    uint32_t *link = bucket_of(names, wf_names_text(names, id));
    while (*link != id) {
        link = &names->list.items[*link - 1].next;
    }
    *link = names->list.items[id - 1].next;
}

static wf_status grow_buckets(wf_allocator *allocator, wf_names *names) {
    uint32_t count = WF_MAX(8, names->bucket_count * 2);
    uint32_t *buckets = wf_alloc_zeroed(allocator, count, sizeof *buckets);
    if (!buckets) {
        return WF_NO_MEMORY;
    }
    wf_free(names->buckets);
    names->buckets = buckets;
    names->bucket_count = count;
    for (uint32_t id = 1; id <= wf_names_count(names); id++) {
        chain(names, id);
    }
    return WF_OK;
}

static wf_status copy_name(wf_allocator *allocator, wf_text name, wf_name *out) {
    char *bytes = wf_alloc(allocator, name.length + 1, 1);
    if (!bytes) {
        return WF_NO_MEMORY;
    }
    memcpy(bytes, name.bytes, name.length);
    bytes[name.length] = '\0';
    *out = (wf_name){bytes, name.length, 0};
    return WF_OK;
}

uint32_t wf_names_find(const wf_names *names, wf_text name) {
    uint32_t id = names->buckets ? *bucket_of(names, name) : 0;
    while (id != 0) {
        const wf_name *entry = &names->list.items[id - 1];
        if (entry->length == name.length && memcmp(entry->bytes, name.bytes, name.length) == 0) {
            break;
        }
        id = entry->next;
    }
    return id;
}

wf_status wf_names_add(wf_allocator *allocator, wf_names *names, wf_text name) {
    WF_TRY(WF_RESERVE(allocator, &names->list, names->list.count + 1));
    if (names->list.count >= names->bucket_count) {
        WF_TRY(grow_buckets(allocator, names));
    }
    WF_TRY(copy_name(allocator, name, &names->list.items[names->list.count]));
    chain(names, (uint32_t)++names->list.count);
    return WF_OK;
}

wf_status wf_names_replace(wf_allocator *allocator, wf_names *names, uint32_t id, wf_text name) {
    wf_name copy;
    WF_TRY(copy_name(allocator, name, &copy));
    unchain(names, id);
    wf_free(names->list.items[id - 1].bytes);
    names->list.items[id - 1] = copy;
    chain(names, id);
    return WF_OK;
}

void wf_names_remove_last(wf_names *names) {
    unchain(names, wf_names_count(names));
    wf_free(names->list.items[--names->list.count].bytes);
}

void wf_names_free(wf_names *names) {
    for (size_t i = 0; i < names->list.count; i++) {
        wf_free(names->list.items[i].bytes);
    }
    wf_free(names->list.items);
    wf_free(names->buckets);
    *names = (wf_names){0};
}
