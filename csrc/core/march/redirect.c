#include "core/march/redirect.h"

#include "core/march/leg.h"
#include "core/march/place.h"

uint32_t wf_recall_count(const wf_march *march, double now) {
    double share = wf_march_share(march, now);
    bool retraces = march->count > 0 && share > 0 && !wf_march_has_turned(march);
    return retraces ? wf_march_find_leg(march, share) + 2 : 0;
}

/* The part of the present leg that is done, and then the earlier legs backward. */
static void retrace(const wf_march *march, double share, uint32_t count, wf_march *out) {
    const wf_waypoint *last = &march->waypoints[count - 2];
    wf_cost reached = WF_MAX((wf_cost)round(share * (double)march->cost), last->reached + 1);
    out->waypoints[0] = (wf_waypoint){0, out->from};
    for (uint32_t i = 1; i < count; i++) {
        wf_waypoint passed = march->waypoints[count - 1 - i];
        out->waypoints[i] = (wf_waypoint){reached - passed.reached, passed.cell};
    }
    wf_march_thread(out, count, share * march->distance);
}

void wf_redirect_start(const wf_march *march, double now, const wf_frame *frame, wf_march *out) {
    wf_place place = wf_march_place(march, now);
    wf_march_start(out, frame, place.cell, place.shift);
    out->home = wf_world_cell(&out->world, march->home);
    out->pace = march->pace;
    wf_pace_advance(&out->pace, wf_march_share(march, now) * march->distance);
}

wf_status wf_march_recall(const wf_march *march, double now, wf_march *out) {
    uint32_t count = wf_recall_count(march, now);
    wf_redirect_start(march, now, &march->world, out);
    if (count) {
        retrace(march, wf_march_share(march, now), count, out);
    } else {
        wf_march_aim(out, march->home, march->metric);
    }
    out->returning = true;
    double since = fmin(march->since, now);
    WF_TRY(wf_march_schedule(out, (wf_timing){now, .timed = true, .duration = now - since}));
    out->since = since;
    return WF_OK;
}

wf_status wf_redirect_schedule(const wf_march *march, wf_timing timing, wf_march *out) {
    timing.time = fmax(timing.time, march->depart);
    WF_TRY(wf_march_schedule(out, timing));
    out->since = march->since;
    return WF_OK;
}
