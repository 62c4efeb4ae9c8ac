#include "core/march/redirect.h"

#include "core/march/position.h"

uint32_t wf_recall_count(const wf_march *march, double now) {
    double share = wf_march_share(march, now);
    bool retraces = march->count > 0 && share > 0 && !wf_march_has_turned(march);
    return retraces ? wf_march_find_step(march, share) + 2 : 0;
}

/* The part of the present step that is done, and then the earlier steps backward. */
static void retrace(const wf_march *march, double share, uint32_t count, wf_march *out) {
    const wf_waypoint *last = &march->waypoints[count - 2];
    wf_cost reached = WF_MAX((wf_cost)round(share * (double)march->cost), last->reached + 1);
    out->waypoints[0] = (wf_waypoint){0, out->from};
    for (uint32_t i = 1; i < count; i++) {
        wf_waypoint passed = march->waypoints[count - 1 - i];
        out->waypoints[i] = (wf_waypoint){reached - passed.reached, passed.cell};
    }
    wf_march_set_waypoints(out, count, share * march->distance);
}

void wf_redirect_start(const wf_march *march, double now, const wf_frame *frame, wf_march *out) {
    wf_march_location location = wf_march_locate(march, now);
    wf_march_start(out, frame, location.cell, location.shift);
    out->home = wf_canonical_cell(&out->world, march->home);
    out->pace = march->pace;
    wf_pace_advance(&out->pace, wf_march_share(march, now) * march->distance);
}

wf_status wf_march_recall(const wf_march *march, double now, wf_march *out) {
    uint32_t count = wf_recall_count(march, now);
    wf_redirect_start(march, now, &march->world, out);
    if (count) {
        retrace(march, wf_march_share(march, now), count, out);
    } else {
        wf_march_set_line(out, march->home, march->metric);
    }
    out->returning = true;
    double since = fmin(march->since, now);
    WF_TRY(wf_march_schedule(out, (wf_timing){now, .timed = true, .duration = now - since}));
    out->since = since;
    return WF_OK;
}

uint32_t wf_rest_count(const wf_march *march, double now) {
    return march->count - wf_march_find_step(march, wf_march_share(march, now)) + 1;
}

void wf_march_set_rest_of_path(const wf_march *march, double now, wf_march *out) {
    double share = wf_march_share(march, now);
    uint32_t n = wf_march_find_step(march, share);
    wf_march_step step = wf_march_step_at(march, n);
    wf_cost behind = (wf_cost)fmin(round(share * (double)march->cost), step.ends - 1);
    uint32_t count = 0;
    out->waypoints[count++] = (wf_waypoint){0, out->from};

    /* A link is crossed halfway through its step. So that this stays at the same cost, the rest of
     * the step becomes a shorter link and a wait at its far end. */
    wf_cost link = (wf_cost)fmax(2 * (step.enters - (double)behind), 1);
    bool before_link =
        step.vector.x == 0 && step.vector.y == 0 && !wf_cell_equal(out->from, step.to);
    if (before_link && behind + link < (wf_cost)step.ends) {
        out->waypoints[count++] = (wf_waypoint){link, step.to};
    }
    for (const wf_waypoint *at = &march->waypoints[n + 1]; at < march->waypoints + march->count;
         at++) {
        out->waypoints[count++] = (wf_waypoint){at->reached - behind, at->cell};
    }
    wf_march_set_waypoints(out, count, march->distance - share * march->distance);
}

wf_status wf_redirect_schedule(const wf_march *march, wf_timing timing, wf_march *out) {
    timing.time = fmax(timing.time, march->depart);
    WF_TRY(wf_march_schedule(out, timing));
    out->since = march->since;
    return WF_OK;
}
