#include "core/march/place.h"

#include "core/march/leg.h"

static wf_place place_on_track(const wf_march *march, double share) {
    wf_track track = wf_march_track(march);
    wf_cell cell = wf_track_cell(&track, share);
    wf_point point = wf_point_along(track.start, track.way, share);
    return (wf_place){wf_world_cell(&march->world, wf_cell_add(march->from, cell)),
                      wf_point_along(point, wf_point_of(cell), -1)};
}

static wf_place place_on_path(const wf_march *march, double share) {
    wf_leg leg = wf_march_leg(march, wf_march_find_leg(march, share));
    wf_point point = wf_leg_point(march, &leg, share);
    if (share < wf_ratio_value(wf_leg_entry(march, &leg))) {
        return (wf_place){leg.from, point};
    }
    return (wf_place){leg.to, wf_point_along(point, leg.step, -1)};
}

wf_place wf_march_place(const wf_march *march, double now) {
    double share = wf_march_share(march, now);
    if (share <= 0) {
        return (wf_place){march->from, march->shift};
    }
    if (share >= 1) {
        return (wf_place){march->to, {0, 0}};
    }
    return march->count ? place_on_path(march, share) : place_on_track(march, share);
}

static bool next_on_track(const wf_march *march, wf_entry *entry) {
    wf_track track = wf_march_track(march);
    wf_cell left = entry->cell;
    /* The share already reached comes first: a track may start on a border, heading out. */
    for (double share = wf_ratio_value(entry->share); share < 1;) {
        wf_cell cell = wf_cell_add(march->from, wf_track_cell(&track, share));
        entry->cell = wf_world_cell(&march->world, cell);
        if (!wf_cell_equal(entry->cell, left)) {
            return true;
        }
        entry->share = wf_track_next(&track, share);
        share = wf_ratio_value(entry->share);
    }
    return false;
}

static bool next_on_path(const wf_march *march, wf_entry *entry) {
    while (entry->passed + 1 < march->count) {
        wf_leg leg = wf_march_leg(march, entry->passed++);
        if (!wf_cell_equal(leg.from, leg.to)) {
            entry->cell = leg.to;
            entry->share = wf_leg_entry(march, &leg);
            return true;
        }
    }
    return false;
}

bool wf_next_entry(const wf_march *march, wf_entry *entry) {
    return march->count ? next_on_path(march, entry) : next_on_track(march, entry);
}

uint64_t wf_entry_estimate(const wf_march *march) {
    wf_grid grid = march->world.grid;
    wf_metric steps = grid == WF_HEX ? WF_STEPS : WF_CHEBYSHEV;
    return march->count ? march->count - 1 : (uint64_t)wf_point_length(grid, steps, march->way);
}
