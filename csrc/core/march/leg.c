#include "core/march/leg.h"

#include <stdlib.h>

/* How many waypoints next to the first guess are tried before bisecting. */
enum {
    NEAR_PROBES = 6
};

static bool is_step(wf_grid grid, wf_cell vector) {
    return abs(vector.x) <= 1 && abs(vector.y) <= 1 &&
           (grid == WF_SQUARE || abs(vector.x + vector.y) <= 1);
}

static wf_point step_between(const wf_frame *world, wf_cell from, wf_cell to) {
    wf_cell step = wf_cell_sub(to, from);
    if (is_step(world->grid, step)) {
        return wf_point_of(step);
    }
    step = wf_frame_delta(world, from, to);
    return wf_point_of(is_step(world->grid, step) ? step : (wf_cell){0, 0});
}

/* The part of a leg that starts off center after which the troop is nearer to `to`. */
static double part_before_entry(wf_grid grid, const wf_leg *leg) {
    double whole = wf_inner(grid, leg->way, leg->step);
    double part = whole - wf_inner(grid, leg->step, leg->step) / 2;
    return whole > 0 ? fmax(part / whole, 0) : 0.5;
}

wf_leg wf_march_leg(const wf_march *march, uint32_t n) {
    const wf_waypoint *at = &march->waypoints[n];
    wf_leg leg = {.from = at[0].cell, .to = at[1].cell};
    leg.step = leg.way = step_between(&march->world, leg.from, leg.to);
    double part = 0.5;
    if (n == 0) {
        leg.start = march->shift;
        leg.way = wf_point_along(leg.step, leg.start, -1);
        part = part_before_entry(march->world.grid, &leg);
    }
    leg.begins = (double)at[0].reached;
    leg.ends = (double)at[1].reached;
    leg.enters = leg.begins + part * (leg.ends - leg.begins);
    return leg;
}

uint32_t wf_march_find_leg(const wf_march *march, double share) {
    wf_cost reached = (wf_cost)(share * (double)march->cost);
    uint32_t low = 0;
    uint32_t high = march->count - 1;
    uint32_t probe = (uint32_t)(share * high);
    for (int probes = 0; high - low > 1; probes++) {
        probe = probes < NEAR_PROBES ? WF_MAX(low + 1, WF_MIN(probe, high - 1)) : (low + high) / 2;
        if (march->waypoints[probe].reached <= reached) {
            low = probe;
        } else {
            high = probe;
        }
    }
    return low;
}
