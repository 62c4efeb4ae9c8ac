/* The small arithmetic that C lacks. The macros evaluate their arguments more than once. */
#ifndef WF_BASE_NUMERIC_H
#define WF_BASE_NUMERIC_H

#include <stdint.h>

#define WF_MIN(a, b) ((a) < (b) ? (a) : (b))
#define WF_MAX(a, b) ((a) > (b) ? (a) : (b))
#define WF_CLAMP(value, least, most) WF_MIN(WF_MAX(value, least), most)
#define WF_ORDER(a, b) (((a) > (b)) - ((a) < (b))) /* for qsort */

/* Rounds down, where C rounds toward 0. `divisor` is above 0. */
static inline int64_t wf_floor_divide(int64_t value, int64_t divisor) {
    return value / divisor - (value % divisor < 0);
}

/* The remainder from 0 to count - 1. */
static inline int32_t wf_modulo(int32_t value, int32_t count) {
    int32_t rest = value % count;
    return rest < 0 ? rest + count : rest;
}

#endif
