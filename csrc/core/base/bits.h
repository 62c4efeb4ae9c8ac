/* What hot loops ask of the compiler: hints, and scans of 64-bit words. */
#ifndef WF_BASE_BITS_H
#define WF_BASE_BITS_H

#include <stdint.h>

/* For hot code: a function whose constant arguments decide what it does, and a loop over the
 * directions. */
#ifdef __GNUC__
#define WF_INLINE static inline __attribute__((always_inline))
#define WF_UNROLL _Pragma("GCC unroll 8")
#else
#define WF_INLINE static inline
#define WF_UNROLL
#endif

/* A hint that memory will be read. It need not exist. */
WF_INLINE void wf_prefetch(const void *base, int64_t bytes) {
#ifdef __GNUC__
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): pointer arithmetic may not leave an array */
    __builtin_prefetch((const void *)((uintptr_t)base + (uintptr_t)bytes));
#else
    (void)base, (void)bytes;
#endif
}

/* The position of the lowest set bit. `word` must not be 0. */
static inline int wf_lowest_bit(uint64_t word) {
#ifdef __GNUC__
    return __builtin_ctzll(word);
#else
    int position = 0;
    while (!(word >> position & 1)) {
        position++;
    }
    return position;
#endif
}

/* The position of the highest set bit. `word` must not be 0. */
static inline int wf_highest_bit(uint64_t word) {
#ifdef __GNUC__
    return 63 - __builtin_clzll(word);
#else
    int position = 63;
    while (!(word >> position & 1)) {
        position--;
    }
    return position;
#endif
}

static inline uint32_t wf_count_bits(uint64_t word) {
    word -= word >> 1 & UINT64_C(0x5555555555555555);
    word = (word & UINT64_C(0x3333333333333333)) + (word >> 2 & UINT64_C(0x3333333333333333));
    word = (word + (word >> 4)) & UINT64_C(0x0F0F0F0F0F0F0F0F);
    return (uint32_t)(word * UINT64_C(0x0101010101010101) >> 56);
}

#endif
