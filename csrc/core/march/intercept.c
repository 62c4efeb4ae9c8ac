/* The march is cut into stretches in which both its position and the chaser's reach are linear in
 * time, and each is solved in closed form. Times here count from the march's departure. */
#include "core/march/intercept.h"

#include "core/march/stretch.h"

/* A meeting at the very end of a stretch must not be lost to rounding. */
#define SLACK 1e-12

/* As `part` runs from 0 to 1 the quarry is at gap + way * part from the chaser's cell, and the
 * chaser can have gone reach + gain * part. Solving gives the least part at which that is enough,
 * or something above 1. */
typedef struct race {
    wf_point gap, way;
    double reach, gain;
} race;

static double solve_circle(wf_grid grid, race run) {
    double short_by = wf_inner(grid, run.gap, run.gap) - run.reach * run.reach;
    if (short_by <= 0) {
        return 0;
    }
    /* The quadratic's discriminant and lesser root, in forms that do not cancel. */
    wf_point mixed = {run.reach * run.way.x - run.gain * run.gap.x,
                      run.reach * run.way.y - run.gain * run.gap.y};
    double cross = wf_point_cross(run.gap, run.way);
    double discriminant =
        wf_inner(grid, mixed, mixed) - cross * cross * (grid == WF_HEX ? 0.75 : 1);
    if (discriminant < 0) {
        return HUGE_VAL;
    }
    double closing = run.reach * run.gain - wf_inner(grid, run.gap, run.way) + sqrt(discriminant);
    return closing > 0 ? short_by / closing : HUGE_VAL;
}

static double solve_polygon(wf_metric metric, race run) {
    wf_point facets[WF_MAX_FACETS];
    double first = 0;
    double last = HUGE_VAL;
    for (int i = wf_metric_facets(metric, facets) - 1; i >= 0; i--) {
        double short_by = wf_point_dot(facets[i], run.gap) - run.reach;
        double closing = run.gain - wf_point_dot(facets[i], run.way);
        if (closing > 0) {
            first = fmax(first, short_by / closing);
        } else if (short_by > 0) {
            return HUGE_VAL;
        } else if (closing < 0) {
            last = fmin(last, short_by / closing);
        }
    }
    return first <= last + SLACK ? first : HUGE_VAL;
}

static double solve(wf_grid grid, wf_metric metric, race run) {
    double part = metric == WF_EUCLIDEAN ? solve_circle(grid, run) : solve_polygon(metric, run);
    if (part <= 1) {
        return part;
    }
    double last_gap = wf_point_length(grid, metric, wf_point_along(run.gap, run.way, 1));
    return last_gap <= (run.reach + run.gain) * (1 + SLACK) ? 1 : HUGE_VAL;
}

typedef struct chase {
    const wf_march *march;
    const wf_chaser *chaser;
    double starts;                    /* when the chaser departs */
    double kinks[2 * WF_MAX_BONUSES]; /* when either changes speed */
    int kink_count;
    wf_point laps[WF_MAX_LAPS];
    int lap_count;
} chase;

static double reach_at(const chase *self, double time) {
    const wf_pace *pace = &self->chaser->pace;
    return wf_pace_distance(pace, (time - self->starts) * pace->speed);
}

static wf_point point_at(const chase *self, const wf_stretch *piece, double time) {
    double span = self->march->arrive - self->march->depart;
    double share = wf_share_at(self->march, time < span ? time / span : 1);
    double first = wf_ratio_value(piece->first);
    double last = wf_ratio_value(piece->last);
    if (share >= last || share <= first) {
        return share >= last ? piece->end : piece->start;
    }
    wf_point way = wf_point_along(piece->end, piece->start, -1);
    return wf_point_along(piece->start, way, (share - first) / (last - first));
}

/* The earliest meeting between two times with no kink between them, or HUGE_VAL. */
static double meet_between(const chase *self, const wf_stretch *piece, double early, double late) {
    const wf_frame *world = &self->march->world;
    wf_point start = point_at(self, piece, early);
    wf_point gap = wf_point_of(wf_frame_delta(world, self->chaser->from, piece->cell));
    race run = {.way = wf_point_along(point_at(self, piece, late), start, -1),
                .reach = reach_at(self, early)};
    run.gain = reach_at(self, late) - run.reach;
    double part = HUGE_VAL;
    for (int i = 0; i < self->lap_count; i++) {
        run.gap = wf_point_along(wf_point_along(gap, self->laps[i], 1), start, 1);
        part = fmin(part, solve(world->grid, self->chaser->metric, run));
    }
    return part <= 1 ? early + part * (late - early) : HUGE_VAL;
}

static double next_kink(const chase *self, double after, double latest) {
    for (int i = 0; i < self->kink_count; i++) {
        latest = self->kinks[i] > after ? fmin(latest, self->kinks[i]) : latest;
    }
    return latest;
}

static bool meet_on(const chase *self, wf_stretch piece, double *time) {
    const wf_march *march = self->march;
    double early = fmax(wf_elapsed_at(march, piece.first), self->starts);
    double end = wf_elapsed_at(march, piece.last);
    while (early <= end) {
        double late = next_kink(self, early, end);
        double met = meet_between(self, &piece, early, late);
        if (met < HUGE_VAL) {
            met = fmin(fmax(march->depart + met, self->chaser->depart), march->arrive);
            /* Rounding must not put the time before the stretch, on the near side of a link. */
            *time = piece.first.part > 0 ? wf_time_at(march, piece.first, met) : met;
            return true;
        }
        early = late < end ? late : HUGE_VAL;
    }
    return false;
}

static void find_kinks(chase *self) {
    const wf_march *march = self->march;
    for (uint32_t i = 0; !march->even && i < march->pace.bonus_count; i++) {
        wf_ratio share = {march->pace.bonuses[i].beyond, march->distance};
        self->kinks[self->kink_count++] = wf_elapsed_at(march, share);
    }
    const wf_pace *pace = &self->chaser->pace;
    for (uint32_t i = 0; i < pace->bonus_count; i++) {
        double effort = wf_pace_effort(pace, pace->bonuses[i].beyond);
        self->kinks[self->kink_count++] = self->starts + effort / pace->speed;
    }
}

wf_status wf_march_intercept(const wf_march *march, const wf_chaser *chaser, double *time) {
    chase self = {.march = march, .chaser = chaser, .starts = chaser->depart - march->depart};
    self.lap_count = wf_world_laps(&march->world, self.laps);
    find_kinks(&self);
    for (uint32_t n = 0; n < wf_stretch_count(march); n++) {
        if (meet_on(&self, wf_march_stretch(march, n), time)) {
            return WF_OK;
        }
    }
    return WF_NO_ANSWER;
}
