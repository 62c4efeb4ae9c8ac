/* A sampling heap profile, as in tcmalloc: it tells which script holds most of a shared limit.
 *
 * The block that holds every so-many-th allocated byte is remembered until it is freed, with the
 * script that was running. */
#ifndef WF_BIND_SCRIPT_HEAP_PROFILE_H
#define WF_BIND_SCRIPT_HEAP_PROFILE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define WFL_HEAP_SAMPLES 256

typedef struct wfl_heap_sample {
    const void *block; /* NULL for a free slot */
    uint32_t weight;   /* in intervals */
    uint32_t script;   /* its number, or 0 for none; UINT32_MAX until it is claimed */
} wfl_heap_sample;

typedef struct wfl_heap_profile {
    size_t interval, until_sample;             /* bytes */
    bool unclaimed;                            /* some samples wait for wfl_claim_samples */
    wfl_heap_sample samples[WFL_HEAP_SAMPLES]; /* direct-mapped, by address */
} wfl_heap_profile;

/* Starts a profile that is all zeros, for a heap of at most `limit` bytes. */
void wfl_start_profile(wfl_heap_profile *profile, size_t limit);

static inline wfl_heap_sample *wfl_sample_slot(wfl_heap_profile *profile, const void *block) {
    uint64_t hash = (uint64_t)(uintptr_t)block * UINT64_C(0x9E3779B97F4A7C15);
    return &profile->samples[(hash >> 48) % WFL_HEAP_SAMPLES];
}

/* Behind wfl_profile_resize. */
void wfl_take_sample(wfl_heap_profile *profile, const void *block, size_t size);

/* Notes that `old`, which may be NULL, has become `block`, of `size` bytes. */
static inline void wfl_profile_resize(wfl_heap_profile *profile, const void *old, const void *block,
                                      size_t size) {
    wfl_heap_sample *slot = wfl_sample_slot(profile, old);
    if (slot->block == old) {
        slot->block = NULL;
    }
    if (size < profile->until_sample) {
        profile->until_sample -= size;
    } else {
        wfl_take_sample(profile, block, size);
    }
}

/* Gives the new samples to a script. An allocator cannot look at Lua's stack to do that itself. */
void wfl_claim_samples(wfl_heap_profile *profile, uint32_t script);

/* The number of the script that holds most, or 0. */
uint32_t wfl_largest_holder(const wfl_heap_profile *profile);

#endif
