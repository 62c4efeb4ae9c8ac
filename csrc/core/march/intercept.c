/* The march is cut into segments in which both its position and the chaser's reach are linear in
 * time, and each is solved in closed form. Times here count from the march's departure. */
#include "core/march/intercept.h"

#include "core/march/position.h"

/* A meeting at the very end of a segment must not be lost to rounding. */
#define TOLERANCE 1e-12

/* As `part` runs from 0 to 1 the march is at gap + delta * part from the chaser's cell, and the
 * chaser can have gone reach + gain * part. Solving gives the least part at which that is enough,
 * or something above 1. */
typedef struct pursuit {
    wf_point gap, delta;
    double reach, gain;
} pursuit;

static double solve_circle(wf_grid grid, pursuit run) {
    double short_by = wf_inner(grid, run.gap, run.gap) - run.reach * run.reach;
    if (short_by <= 0) {
        return 0;
    }
    /* The quadratic's discriminant and lesser root, in forms that do not cancel. */
    wf_point mixed = {run.reach * run.delta.x - run.gain * run.gap.x,
                      run.reach * run.delta.y - run.gain * run.gap.y};
    double discriminant = wf_inner(grid, mixed, mixed) - wf_squared_area(grid, run.gap, run.delta);
    if (discriminant < 0) {
        return HUGE_VAL;
    }
    double closing = run.reach * run.gain - wf_inner(grid, run.gap, run.delta) + sqrt(discriminant);
    return closing > 0 ? short_by / closing : HUGE_VAL;
}

static double solve_polygon(wf_metric metric, pursuit run) {
    wf_point facets[WF_MAX_FACETS];
    double first = 0;
    double last = HUGE_VAL;
    for (int i = wf_metric_facets(metric, facets) - 1; i >= 0; i--) {
        double short_by = wf_point_dot(facets[i], run.gap) - run.reach;
        double closing = run.gain - wf_point_dot(facets[i], run.delta);
        if (closing > 0) {
            first = fmax(first, short_by / closing);
        } else if (short_by > 0) {
            return HUGE_VAL;
        } else if (closing < 0) {
            last = fmin(last, short_by / closing);
        }
    }
    return first <= last + TOLERANCE ? first : HUGE_VAL;
}

static double solve(wf_grid grid, wf_metric metric, pursuit run) {
    double part = metric == WF_EUCLIDEAN ? solve_circle(grid, run) : solve_polygon(metric, run);
    if (part <= 1) {
        return part;
    }
    double last_gap = wf_point_length(grid, metric, wf_point_add(run.gap, run.delta));
    return last_gap <= (run.reach + run.gain) * (1 + TOLERANCE) ? 1 : HUGE_VAL;
}

typedef struct chase {
    const wf_march *march;
    const wf_chaser *chaser;
    double starts;                            /* when the chaser departs */
    double speed_changes[2 * WF_MAX_BONUSES]; /* when either changes speed */
    int change_count;
    wf_point aliases[WF_MAX_ALIASES];
    int alias_count;
} chase;

static double reach_at(const chase *self, double time) {
    const wf_pace *pace = &self->chaser->pace;
    return wf_pace_from_base(pace, (time - self->starts) * pace->speed);
}

static wf_point point_at(const chase *self, const wf_march_segment *segment, double time) {
    double span = self->march->arrive - self->march->depart;
    double share = wf_march_share_at(self->march, time < span ? time / span : 1);
    double first = wf_ratio_value(segment->first);
    double last = wf_ratio_value(segment->last);
    if (share >= last || share <= first) {
        return share >= last ? segment->end : segment->start;
    }
    wf_point delta = wf_point_sub(segment->end, segment->start);
    return wf_point_along(segment->start, delta, (share - first) / (last - first));
}

/* The earliest meeting between two times with no change of speed between them, or HUGE_VAL. */
static double meet_between(const chase *self, const wf_march_segment *segment, double early,
                           double late) {
    const wf_frame *world = &self->march->world;
    wf_point start = point_at(self, segment, early);
    wf_point gap = wf_point_of(wf_frame_delta(world, self->chaser->from, segment->cell));
    pursuit run = {.delta = wf_point_sub(point_at(self, segment, late), start),
                   .reach = reach_at(self, early)};
    run.gain = reach_at(self, late) - run.reach;
    double part = HUGE_VAL;
    for (int i = 0; i < self->alias_count; i++) {
        run.gap = wf_point_add(wf_point_add(gap, self->aliases[i]), start);
        part = fmin(part, solve(world->grid, self->chaser->metric, run));
    }
    return part <= 1 ? early + part * (late - early) : HUGE_VAL;
}

static double next_speed_change(const chase *self, double after, double latest) {
    for (int i = 0; i < self->change_count; i++) {
        latest = self->speed_changes[i] > after ? fmin(latest, self->speed_changes[i]) : latest;
    }
    return latest;
}

static bool meet_on(const chase *self, wf_march_segment segment, double *time) {
    const wf_march *march = self->march;
    double early = fmax(wf_march_elapsed_at(march, segment.first), self->starts);
    double end = wf_march_elapsed_at(march, segment.last);
    while (early <= end) {
        double late = next_speed_change(self, early, end);
        double met = meet_between(self, &segment, early, late);
        if (met < HUGE_VAL) {
            met = fmin(fmax(march->depart + met, self->chaser->depart), march->arrive);
            /* Rounding must not put the time before the segment, on the near side of a link. */
            *time = segment.first.part > 0 ? wf_march_time_at(march, segment.first, met) : met;
            return true;
        }
        early = late < end ? late : HUGE_VAL;
    }
    return false;
}

static void find_speed_changes(chase *self) {
    const wf_march *march = self->march;
    for (uint32_t i = 0; !march->constant_speed && i < march->pace.bonus_count; i++) {
        wf_ratio share = {march->pace.bonuses[i].beyond, march->distance};
        self->speed_changes[self->change_count++] = wf_march_elapsed_at(march, share);
    }
    const wf_pace *pace = &self->chaser->pace;
    for (uint32_t i = 0; i < pace->bonus_count; i++) {
        double base = wf_pace_to_base(pace, pace->bonuses[i].beyond);
        self->speed_changes[self->change_count++] = self->starts + base / pace->speed;
    }
}

wf_status wf_march_intercept(const wf_march *march, const wf_chaser *chaser, double *time) {
    chase self = {.march = march, .chaser = chaser, .starts = chaser->depart - march->depart};
    self.alias_count = wf_alias_offsets(&march->world, self.aliases);
    find_speed_changes(&self);
    for (uint32_t n = 0; n < wf_march_segment_count(march); n++) {
        if (meet_on(&self, wf_march_segment_at(march, n), time)) {
            return WF_OK;
        }
    }
    return WF_NO_ANSWER;
}
