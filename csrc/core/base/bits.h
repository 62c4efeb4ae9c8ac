/* What hot loops ask of the compiler: hints, vector instructions, and scans of 64-bit words. */
#ifndef WF_BASE_BITS_H
#define WF_BASE_BITS_H

#include <stdint.h>

#ifdef _MSC_VER
#include <intrin.h>
#endif

/* WF_SSE2 and WF_NEON are 1 where those intrinsics can be used, else 0. MSVC does not define
 * __SSE2__, and NEON means that of 64-bit ARM, which can also reduce a vector to one number. */
#if !defined(WF_PORTABLE) &&                                                                       \
    (defined(__SSE2__) || defined(_M_X64) || (defined(_M_IX86_FP) && _M_IX86_FP >= 2))
#include <emmintrin.h>
#define WF_SSE2 1
#else
#define WF_SSE2 0
#endif

#if !defined(WF_PORTABLE) && ((defined(__aarch64__) && defined(__ARM_NEON)) || defined(_M_ARM64))
#include <arm_neon.h>
#define WF_NEON 1
#else
#define WF_NEON 0
#endif

/* For hot code: a function whose constant arguments decide what it does, a loop over the
 * directions, and a condition that seldom holds, whose branch then takes no registers. */
#ifdef __GNUC__
#define WF_INLINE static inline __attribute__((always_inline))
#define WF_UNROLL _Pragma("GCC unroll 8")
#define WF_SELDOM(condition) __builtin_expect(!!(condition), 0)
#elif defined(_MSC_VER)
#define WF_INLINE static __forceinline
#define WF_UNROLL
#define WF_SELDOM(condition) (condition)
#else
#define WF_INLINE static inline
#define WF_UNROLL
#define WF_SELDOM(condition) (condition)
#endif

/* A hint that memory will be read. It need not exist. */
WF_INLINE void wf_prefetch(const void *base, int64_t bytes) {
#ifdef __GNUC__
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): pointer arithmetic may not leave an array */
    __builtin_prefetch((const void *)((uintptr_t)base + (uintptr_t)bytes));
#elif WF_SSE2
    _mm_prefetch((const char *)((uintptr_t)base + (uintptr_t)bytes), _MM_HINT_T0);
#else
    (void)base, (void)bytes;
#endif
}

/* The same for the items `offset` before and after one of an array. */
WF_INLINE void wf_prefetch_both(const void *items, int64_t size, int64_t index, int64_t offset) {
    wf_prefetch(items, (index + offset) * size);
    wf_prefetch(items, (index - offset) * size);
}

/* The position of the lowest set bit. `word` must not be 0. */
static inline int wf_lowest_bit(uint64_t word) {
#ifdef __GNUC__
    return __builtin_ctzll(word);
#elif defined(_MSC_VER) && defined(_WIN64)
    unsigned long position;
    _BitScanForward64(&position, word);
    return (int)position;
#elif defined(_MSC_VER)
    unsigned long position;
    if (_BitScanForward(&position, (uint32_t)word)) {
        return (int)position;
    }
    _BitScanForward(&position, (uint32_t)(word >> 32));
    return (int)position + 32;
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
#elif defined(_MSC_VER) && defined(_WIN64)
    unsigned long position;
    _BitScanReverse64(&position, word);
    return (int)position;
#elif defined(_MSC_VER)
    unsigned long position;
    if (_BitScanReverse(&position, (uint32_t)(word >> 32))) {
        return (int)position + 32;
    }
    _BitScanReverse(&position, (uint32_t)word);
    return (int)position;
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
