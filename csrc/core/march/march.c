#include "core/march/march.h"

#include <stdlib.h>
#include <string.h>

wf_frame wf_march_world(const wf_frame *frame) {
    return (wf_frame){
        .grid = frame->grid,
        .offset = wf_frame_has_seam(frame) ? frame->offset : WF_NO_OFFSET,
        .origin = {frame->wrap_x ? frame->origin.col : 0, frame->wrap_y ? frame->origin.row : 0},
        .width = frame->wrap_x ? frame->width : 1,
        .height = frame->wrap_y ? frame->height : 1,
        .wrap_x = frame->wrap_x,
        .wrap_y = frame->wrap_y,
    };
}

int wf_alias_offsets(const wf_frame *world, wf_point aliases[WF_MAX_ALIASES]) {
    static const int32_t turns[] = {0, -1, 1};
    int count = 0;
    for (int down = 0; down < (world->wrap_y ? 3 : 1); down++) {
        for (int across = 0; across < (world->wrap_x ? 3 : 1); across++) {
            wf_tile offset = {turns[across] * world->width, turns[down] * world->height};
            aliases[count++] = wf_point_of(wf_tile_to_cell(world->grid, world->offset, offset));
        }
    }
    return count;
}

void wf_march_start(wf_march *march, const wf_frame *frame, wf_cell from, wf_point shift) {
    memset(march, 0, sizeof *march);
    march->world = wf_march_world(frame);
    march->from = march->home = wf_canonical_cell(&march->world, from);
    march->shift = shift;
    march->metric = WF_EUCLIDEAN;
}

void wf_march_set_line(wf_march *march, wf_cell to, wf_metric metric) {
    const wf_frame *world = &march->world;
    march->to = wf_canonical_cell(world, to);
    march->metric = metric;
    wf_point gap = wf_point_of(wf_frame_delta(world, march->from, march->to));

    /* From off a cell's center, the other way round may be the shorter. */
    wf_point aliases[WF_MAX_ALIASES];
    int alias_count = wf_alias_offsets(world, aliases);
    wf_point end = gap;
    for (int i = 0; i < alias_count; i++) {
        wf_point alias = wf_point_add(gap, aliases[i]);
        wf_point delta = wf_point_sub(alias, march->shift);
        if (i == 0 || wf_inner(world->grid, delta, delta) <
                          wf_inner(world->grid, march->delta, march->delta)) {
            march->delta = delta;
            end = alias;
        }
    }
    march->distance = wf_point_length(world->grid, metric, march->delta);

    /* A staggered seam zigzags, so a march can dip across it between two cells on one side. */
    bool direct = march->from.x + end.x == march->to.x && march->from.y + end.y == march->to.y;
    march->seamless = direct && world->offset == WF_NO_OFFSET;
}

void wf_march_set_waypoints(wf_march *march, uint32_t count, double distance) {
    march->count = count;
    march->to = march->waypoints[count - 1].cell;
    march->cost = march->waypoints[count - 1].reached;
    march->distance = distance;
}

/* Steps mostly cost about the same, so a search starts from a guess by interpolation, and tries
 * this many waypoints next to it before it bisects. */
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

/* The part of a step that starts off center after which the troop is nearer to `to`. */
static double part_before_entry(wf_grid grid, const wf_march_step *step) {
    double whole = wf_inner(grid, step->delta, step->vector);
    double part = whole - wf_inner(grid, step->vector, step->vector) / 2;
    return whole > 0 ? fmax(part / whole, 0) : 0.5;
}

wf_march_step wf_march_step_at(const wf_march *march, uint32_t n) {
    const wf_waypoint *at = &march->waypoints[n];
    wf_march_step step = {.from = at[0].cell, .to = at[1].cell};
    step.vector = step.delta = step_between(&march->world, step.from, step.to);
    double part = 0.5;
    if (n == 0) {
        step.start = march->shift;
        step.delta = wf_point_sub(step.vector, step.start);
        part = part_before_entry(march->world.grid, &step);
    }
    step.begins = (double)at[0].reached;
    step.ends = (double)at[1].reached;
    step.enters = step.begins + part * (step.ends - step.begins);
    return step;
}

uint32_t wf_march_find_step(const wf_march *march, double share) {
    wf_cost reached = (wf_cost)(share * (double)march->cost);
    uint32_t low = 0;
    uint32_t high = march->count - 1;
    uint32_t probe = (uint32_t)(share * high);
    for (int probes = 0; high - low > 1; probes++) {
        probe = probes < NEAR_PROBES ? WF_CLAMP(probe, low + 1, high - 1) : (low + high) / 2;
        if (march->waypoints[probe].reached <= reached) {
            low = probe;
        } else {
            high = probe;
        }
    }
    return low;
}

/* What is added to the first step's cost because it starts off its cell's center. */
static wf_cost shift_cost(const wf_march *march) {
    wf_grid grid = march->world.grid;
    wf_march_step step = wf_march_step_at(march, 0);
    double usual = wf_point_length(grid, WF_EUCLIDEAN, step.vector);
    if (usual == 0) {
        return 0;
    }
    double actual = wf_point_length(grid, WF_EUCLIDEAN, step.delta);
    wf_cost cost = march->waypoints[1].reached;
    return (wf_cost)fmax(round((double)cost * (actual / usual)), 1) - cost;
}

void wf_march_set_path(wf_march *march, const wf_path *path) {
    if (path->count == 1) {
        wf_march_set_line(march, march->from, WF_EUCLIDEAN);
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
    wf_march_set_waypoints(march, path->count, wf_cost_points(WF_MAX(path->cost + extra, 0)));
}

static double base_distance(const wf_march *march) {
    return march->constant_speed ? march->distance : wf_pace_to_base(&march->pace, march->distance);
}

wf_status wf_march_schedule(wf_march *march, wf_timing timing) {
    wf_pace *pace = &march->pace;
    march->timed = timing.timed;
    march->constant_speed =
        march->returning || pace->bonus_count == 0 || pace->bonuses[0].beyond >= march->distance;
    double base = base_distance(march);
    double duration = timing.timed ? timing.duration : base / pace->speed;
    march->duration = march->returning ? duration : wf_pace_round(pace, duration);
    if (pace->speed == 0 && march->duration > 0 && base / march->duration <= WF_MAX_MAGNITUDE) {
        pace->speed = base / march->duration;
    }
    march->depart = timing.arriving ? timing.time - march->duration : timing.time;
    march->arrive = timing.arriving ? timing.time : timing.time + march->duration;
    march->since = march->depart;
    bool fits = march->duration <= WF_MAX_MAGNITUDE && march->depart >= -WF_MAX_MAGNITUDE &&
                march->arrive <= WF_MAX_MAGNITUDE;
    return fits ? WF_OK : WF_TOO_LARGE;
}

double wf_march_share_at(const wf_march *march, double progress) {
    if (march->constant_speed || progress >= 1) {
        return progress;
    }
    return fmin(wf_pace_from_base(&march->pace, progress * base_distance(march)) / march->distance,
                1);
}

double wf_march_elapsed_at(const wf_march *march, wf_ratio share) {
    double span = march->arrive - march->depart;
    if (share.part >= share.whole) {
        return span;
    }
    if (!march->constant_speed) {
        double distance = share.part * march->distance / share.whole;
        share = (wf_ratio){wf_pace_to_base(&march->pace, distance), base_distance(march)};
    }
    return share.whole > 0 ? fmin(share.part * span / share.whole, span) : 0;
}

static bool has_reached(const wf_march *march, wf_ratio share, double time) {
    double reached = wf_march_share(march, time);
    return reached > 0 && reached >= wf_ratio_value(share);
}

double wf_march_time_at(const wf_march *march, wf_ratio share, double earliest) {
    if (has_reached(march, share, earliest)) {
        return earliest;
    }
    double time = march->depart + wf_march_elapsed_at(march, share);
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
