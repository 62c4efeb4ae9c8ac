/* SplitMix64 (Steele, Lea and Flood), as a generator and as a hash. Its bits are part of the API:
 * they may never change. It is not for secrets. */
#ifndef WF_BASE_RANDOM_H
#define WF_BASE_RANDOM_H

#include <stdint.h>

/* Any state is valid. */
typedef struct wf_random {
    uint64_t state;
} wf_random;

#define WF_RANDOM_INCREMENT UINT64_C(0x9E3779B97F4A7C15)

/* What a generator in the state `key` draws after `number` other draws. */
static inline uint64_t wf_hash(uint64_t key, uint64_t number) {
    uint64_t bits = key + (number + 1) * WF_RANDOM_INCREMENT;
    bits = (bits ^ bits >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94D049BB133111EB);
    return bits ^ bits >> 31;
}

static inline uint64_t wf_random_bits(wf_random *random) {
    uint64_t bits = wf_hash(random->state, 0);
    random->state += WF_RANDOM_INCREMENT;
    return bits;
}

/* From 0 to below 1, by the top 53 bits. */
static inline double wf_fraction(uint64_t bits) {
    return (double)(int64_t)(bits >> 11) * 0x1p-53;
}

/* From 0 to count - 1. A draw in the last, incomplete multiple of `count` is rejected, since it
 * would favor low numbers. */
static inline uint64_t wf_random_below(wf_random *random, uint64_t count) {
    for (;;) {
        uint64_t bits = wf_random_bits(random);
        uint64_t rest = bits % count;
        if (bits - rest <= UINT64_MAX - (count - 1)) {
            return rest;
        }
    }
}

#endif
