/* A march: where a troop is at any time. It is made in two stages, its course and then its times,
 * and never changes afterward.
 *
 * *Progress* is the part of its time that has passed, and *share* the part of its distance that is
 * behind it. Both run from 0 to 1, and they differ only where a bonus changes the speed. */
#ifndef WF_MARCH_MARCH_H
#define WF_MARCH_MARCH_H

#include "core/grid/point.h"
#include "core/march/pace.h"
#include "core/result/path.h"

#define WF_MAX_ALIASES 9

/* The *world* in which a frame's cells lie: a frame of which only the wrapped axes have a size.
 * Along the others it is 1 tile long, and a march may leave it. */
wf_frame wf_march_world(const wf_frame *frame);

/* Writes the vectors from a cell to its nearest aliases, (0, 0) first, and returns their count. */
int wf_alias_offsets(const wf_frame *world, wf_point aliases[WF_MAX_ALIASES]);

/* A share, kept as a fraction so that whole times come out whole. */
typedef struct wf_ratio {
    double part, whole;
} wf_ratio;

static inline double wf_ratio_value(wf_ratio ratio) {
    return ratio.part / ratio.whole;
}

typedef struct wf_waypoint {
    wf_cost reached; /* the cost of the steps up to here: 0, then strictly rising */
    wf_cell cell;
} wf_waypoint;

/* One flat block of wf_march_bytes. Its cells are canonical. The fields that a position needs come
 * first, to share a cache line. */
typedef struct wf_march {
    double depart, arrive;
    uint32_t count;      /* of waypoints: at least 2, or 0 on a straight march */
    bool constant_speed; /* so its share equals its progress */
    bool seamless;       /* straight, and known to cross no seam */
    bool returning;
    bool timed; /* its duration was given, and does not follow from its speed */
    wf_cell from;
    wf_point shift; /* from the center of `from` to where the march starts, if it has turned */
    wf_point delta; /* straight: from there to an alias of `to` */
    wf_cost cost;   /* of all steps */
    wf_cell to;
    wf_frame world;
    wf_metric metric;
    double distance, duration;
    wf_cell home; /* where the troop first set out */
    double since; /* when it first set out */
    wf_pace pace;
    wf_waypoint waypoints[];
} wf_march;

static inline size_t wf_march_bytes(size_t waypoint_count) {
    return sizeof(wf_march) + waypoint_count * sizeof(wf_waypoint);
}

/* Clears a march and says where it starts. Then comes one of the three courses below. */
void wf_march_start(wf_march *march, const wf_frame *frame, wf_cell from, wf_point shift);

/* A straight course, the short way round. */
void wf_march_set_line(wf_march *march, wf_cell to, wf_metric metric);

/* The course of a path that starts at `from`. The march has room for its cells. */
void wf_march_set_path(wf_march *march, const wf_path *path);

/* The course of the `count` waypoints that the caller has filled in, the first at `from`. */
void wf_march_set_waypoints(wf_march *march, uint32_t count, double distance);

typedef struct wf_timing {
    double time;
    bool arriving;   /* `time` is the arrival, not the departure */
    bool timed;      /* `duration` is given; else the pace has a speed */
    double duration; /* 0 or more */
} wf_timing;

/* Finishes a march whose course and pace are set. A pace with no speed gets the one that the
 * duration implies, if any. WF_TOO_LARGE if a time would be past WF_MAX_MAGNITUDE. */
wf_status wf_march_schedule(wf_march *march, wf_timing timing);

/* `now` is any number but NaN. */
static inline double wf_progress(double depart, double arrive, double now) {
    if (now >= arrive) {
        return 1;
    }
    return now > depart ? (now - depart) / (arrive - depart) : 0;
}

double wf_march_share_at(const wf_march *march, double progress);

/* How long after its departure the march has come this far. */
double wf_march_elapsed_at(const wf_march *march, wf_ratio share);

/* The time at which the march has come this far, rounded up until wf_march_share agrees and is
 * above 0. It is `earliest` if that holds by then. */
double wf_march_time_at(const wf_march *march, wf_ratio share, double earliest);

/* `now` is any number but NaN. */
static inline double wf_march_share(const wf_march *march, double now) {
    double progress = wf_progress(march->depart, march->arrive, now);
    return march->constant_speed ? progress : wf_march_share_at(march, progress);
}

/* Whether the march goes on from where another was redirected or recalled. */
bool wf_march_has_turned(const wf_march *march);

/* One step of a march along a path, from a waypoint to the next.
 *
 * The troop goes evenly from `start` to `start + delta`, both counted from the center of `from`. A
 * link is not walked: all three vectors are as for a step to `from` itself, so the troop waits
 * there and then appears on `to`. */
typedef struct wf_march_step {
    wf_cell from, to;
    wf_point vector; /* from the center of `from` to that of `to`, across any seam */
    wf_point start, delta;
    /* The cost that is behind the troop when it begins, when it enters `to`, and when it ends. */
    double begins, enters, ends;
} wf_march_step;

/* The step that starts at waypoint `n`. */
wf_march_step wf_march_step_at(const wf_march *march, uint32_t n);

/* The number of the step under way at a share from 0 to 1. */
uint32_t wf_march_find_step(const wf_march *march, double share);

/* Where on the step the troop is, from the center of `from`. */
static inline wf_point wf_step_point(const wf_march *march, const wf_march_step *step,
                                     double share) {
    double done = (share * (double)march->cost - step->begins) / (step->ends - step->begins);
    return wf_point_along(step->start, step->delta, done > 0 ? WF_MIN(done, 1) : 0);
}

static inline wf_ratio wf_step_entry(const wf_march *march, const wf_march_step *step) {
    return (wf_ratio){step->enters, (double)march->cost};
}

#endif
