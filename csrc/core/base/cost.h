/* Costs are fixed point, so that sums are exact and the same on every machine. */
#ifndef WF_BASE_COST_H
#define WF_BASE_COST_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

typedef int64_t wf_cost;

/* One point. It is a multiple of 100 and of each number from 2 to 16, and in these units the square
 * root of 2 is off by less than 2e-9. */
#define WF_COST_ONE INT64_C(3603600)

/* The cost that marks a free step, since 0 marks a forbidden one. */
#define WF_FREE INT64_C(1)

/* The range of any other finished step cost: 1/1000 to 10,000 points. */
#define WF_MIN_STEP_COST INT64_C(3604)
#define WF_MAX_STEP_COST (10000 * WF_COST_ONE)

/* Above any route's cost, and small enough that two can be added. */
#define WF_COST_INFINITE (INT64_MAX / 2)

/* The nearest cost to `points`, which must not be NaN. Saturates at ±WF_COST_INFINITE. Adding the
 * double just below a half and truncating gives what `round` does, without a call. */
static inline wf_cost wf_cost_from(double points) {
    double units = points * (double)WF_COST_ONE;
    if (fabs(units) >= (double)WF_COST_INFINITE) {
        return units > 0 ? WF_COST_INFINITE : -WF_COST_INFINITE;
    }
    return (wf_cost)(units + copysign(0x1.fffffffffffffp-2, units));
}

/* The greatest cost that divides both, by Euclid's algorithm. */
static inline wf_cost wf_common_unit(wf_cost unit, wf_cost cost) {
    while (cost > 0) {
        wf_cost rest = unit % cost;
        unit = cost;
        cost = rest;
    }
    return unit;
}

static inline double wf_cost_points(wf_cost cost) {
    return (double)cost / (double)WF_COST_ONE;
}

/* The cost of a step of so many points, or 0 if no step may have it. */
static inline wf_cost wf_step_cost_from(double points) {
    wf_cost cost = isnan(points) ? 0 : wf_cost_from(points);
    bool fits = cost >= WF_MIN_STEP_COST && cost <= WF_MAX_STEP_COST;
    /* A sum such as 0.1 + 0.2 - 0.3 misses 0 by a little. */
    return fabs(points) < 1e-11 ? WF_FREE : fits ? cost : 0;
}

/* What a step takes from a unit's points. */
static inline wf_cost wf_paid(wf_cost step) {
    return step == WF_FREE ? 0 : step;
}

/* A step's cost with an amount added, which is not negative. */
static inline wf_cost wf_raised(wf_cost step, wf_cost amount) {
    return amount > 0 ? wf_paid(step) + amount : step;
}

#endif
