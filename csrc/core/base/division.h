/* Division that rounds down, where that of C rounds toward 0. Divisors are above 0. */
#ifndef WF_BASE_DIVISION_H
#define WF_BASE_DIVISION_H

#include <stdint.h>

static inline int64_t wf_floor_divide(int64_t value, int64_t divisor) {
    return value / divisor - (value % divisor < 0);
}

/* The remainder from 0 to count - 1. */
static inline int32_t wf_modulo(int32_t value, int32_t count) {
    int32_t rest = value % count;
    return rest < 0 ? rest + count : rest;
}

#endif
