#include "core/march/march.h"

#include <string.h>

#include "core/march/leg.h"

void wf_march_start(wf_march *march, const wf_frame *frame, wf_cell from, wf_point shift) {
    memset(march, 0, sizeof *march);
    march->world = wf_world_of(frame);
    march->from = march->home = wf_world_cell(&march->world, from);
    march->shift = shift;
    march->metric = WF_EUCLIDEAN;
}

void wf_march_aim(wf_march *march, wf_cell to, wf_metric metric) {
    const wf_frame *world = &march->world;
    march->to = wf_world_cell(world, to);
    march->metric = metric;
    wf_point delta = wf_point_of(wf_frame_delta(world, march->from, march->to));

    /* From off a cell's center, the other way round may be the shorter. */
    wf_point laps[WF_MAX_LAPS];
    int lap_count = wf_world_laps(world, laps);
    wf_point end = delta;
    for (int i = 0; i < lap_count; i++) {
        wf_point alias = wf_point_along(delta, laps[i], 1);
        wf_point way = wf_point_along(alias, march->shift, -1);
        if (i == 0 ||
            wf_inner(world->grid, way, way) < wf_inner(world->grid, march->way, march->way)) {
            march->way = way;
            end = alias;
        }
    }
    march->distance = wf_point_length(world->grid, metric, march->way);

    /* A staggered seam zigzags, so a track can dip across it between two cells on one side. */
    bool direct = march->from.x + end.x == march->to.x && march->from.y + end.y == march->to.y;
    march->seamless = direct && world->offset == WF_NO_OFFSET;
}

void wf_march_thread(wf_march *march, uint32_t count, double distance) {
    march->count = count;
    march->to = march->waypoints[count - 1].cell;
    march->cost = march->waypoints[count - 1].reached;
    march->distance = distance;
}

/* What is added to the first step's cost because it starts off its cell's center. */
static wf_cost shift_cost(const wf_march *march) {
    wf_grid grid = march->world.grid;
    wf_leg leg = wf_march_leg(march, 0);
    double usual = wf_point_length(grid, WF_EUCLIDEAN, leg.step);
    if (usual == 0) {
        return 0;
    }
    double actual = wf_point_length(grid, WF_EUCLIDEAN, leg.way);
    wf_cost cost = march->waypoints[1].reached;
    return (wf_cost)fmax(round((double)cost * (actual / usual)), 1) - cost;
}

void wf_march_follow(wf_march *march, const wf_path *path) {
    if (path->count == 1) {
        wf_march_aim(march, march->from, WF_EUCLIDEAN);
        return;
    }
    const wf_index *cells = wf_path_cells(path);
    wf_cost reached = 0;
    for (uint32_t i = 0; i < path->count; i++) {
        reached += i > 0 ? WF_MAX(wf_path_step_cost(path, i), WF_FREE) : 0;
        march->waypoints[i] = (wf_waypoint){reached, wf_index_cell(&path->frame, cells[i])};
    }
    wf_cost extra = shift_cost(march);
    for (uint32_t i = 1; i < path->count; i++) {
        march->waypoints[i].reached += extra;
    }
    wf_march_thread(march, path->count, wf_cost_points(WF_MAX(path->cost + extra, 0)));
}

static double full_effort(const wf_march *march) {
    return march->even ? march->distance : wf_pace_effort(&march->pace, march->distance);
}

wf_status wf_march_schedule(wf_march *march, wf_timing timing) {
    wf_pace *pace = &march->pace;
    march->timed = timing.timed;
    march->even =
        march->returning || pace->bonus_count == 0 || pace->bonuses[0].beyond >= march->distance;
    double effort = full_effort(march);
    double duration = timing.timed ? timing.duration : effort / pace->speed;
    march->duration = march->returning ? duration : wf_pace_round(pace, duration);
    if (pace->speed == 0 && march->duration > 0 && effort / march->duration <= WF_MAX_MAGNITUDE) {
        pace->speed = effort / march->duration;
    }
    march->depart = timing.arriving ? timing.time - march->duration : timing.time;
    march->arrive = timing.arriving ? timing.time : timing.time + march->duration;
    march->since = march->depart;
    bool fits = march->duration <= WF_MAX_MAGNITUDE && march->depart >= -WF_MAX_MAGNITUDE &&
                march->arrive <= WF_MAX_MAGNITUDE;
    return fits ? WF_OK : WF_TOO_LARGE;
}

double wf_share_at(const wf_march *march, double progress) {
    if (march->even || progress >= 1) {
        return progress;
    }
    return fmin(wf_pace_distance(&march->pace, progress * full_effort(march)) / march->distance, 1);
}

double wf_elapsed_at(const wf_march *march, wf_ratio share) {
    double span = march->arrive - march->depart;
    if (share.part >= share.whole) {
        return span;
    }
    if (!march->even) {
        double distance = share.part * march->distance / share.whole;
        share = (wf_ratio){wf_pace_effort(&march->pace, distance), full_effort(march)};
    }
    return share.whole > 0 ? fmin(share.part * span / share.whole, span) : 0;
}

static bool has_reached(const wf_march *march, wf_ratio share, double time) {
    double reached = wf_march_share(march, time);
    return reached > 0 && reached >= wf_ratio_value(share);
}

double wf_time_at(const wf_march *march, wf_ratio share, double earliest) {
    if (has_reached(march, share, earliest)) {
        return earliest;
    }
    double time = march->depart + wf_elapsed_at(march, share);
    double coarsest = fmax(fabs(march->depart), fabs(march->arrive));
    double nudge = nextafter(coarsest, HUGE_VAL) - coarsest;
    while (time < march->arrive && !has_reached(march, share, time)) {
        time += nudge;
        nudge *= 2;
    }
    return fmin(time, march->arrive);
}

bool wf_march_has_turned(const wf_march *march) {
    return march->returning || march->shift.x != 0 || march->shift.y != 0 ||
           march->since != march->depart || !wf_cell_equal(march->home, march->from);
}
