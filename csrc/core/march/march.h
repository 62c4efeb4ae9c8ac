/* A march: where a troop is at any time. It is made in two stages, its course and then its times,
 * and never changes afterward.
 *
 * *Progress* is the part of its time that has passed, and *share* the part of its way that is
 * behind it. Both run from 0 to 1, and they differ only where a bonus changes the speed. */
#ifndef WF_MARCH_MARCH_H
#define WF_MARCH_MARCH_H

#include "core/march/pace.h"
#include "core/march/track.h"
#include "core/result/path.h"

typedef struct wf_waypoint {
    wf_cost reached; /* the cost of the steps up to here: 0, then strictly rising */
    wf_cell cell;
} wf_waypoint;

/* One flat block of wf_march_bytes. Its cells are canonical. What a position needs comes first. */
typedef struct wf_march {
    double depart, arrive;
    uint32_t count; /* of waypoints: at least 2, or 0 on a straight march */
    bool even;      /* share is progress */
    bool seamless;  /* straight, and known to cross no seam */
    bool returning;
    bool timed; /* its duration was given, and does not follow from its speed */
    wf_cell from;
    wf_point shift; /* from the center of `from` to where a turned march starts */
    wf_point way;   /* straight: from there to an alias of `to` */
    wf_cost cost;   /* of all steps */
    wf_cell to;
    wf_frame world;
    wf_metric metric;
    double distance, duration;
    wf_cell home; /* where the troop first set out */
    double since; /* and when */
    wf_pace pace;
    wf_waypoint waypoints[];
} wf_march;

static inline size_t wf_march_bytes(size_t waypoint_count) {
    return sizeof(wf_march) + waypoint_count * sizeof(wf_waypoint);
}

/* Clears a march and says where it starts. Then comes one of the three courses below. */
void wf_march_start(wf_march *march, const wf_frame *frame, wf_cell from, wf_point shift);

/* A straight course, the short way round. */
void wf_march_aim(wf_march *march, wf_cell to, wf_metric metric);

/* The course of a path that starts at `from`. The march has room for its cells. */
void wf_march_follow(wf_march *march, const wf_path *path);

/* The course of the `count` waypoints that the caller has filled in, the first at `from`. */
void wf_march_thread(wf_march *march, uint32_t count, double distance);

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

double wf_share_at(const wf_march *march, double progress);

/* How long after its departure the march has come this far. */
double wf_elapsed_at(const wf_march *march, wf_ratio share);

/* The same as a time, rounded up until the march has indeed come this far, and has started. It is
 * `earliest` if that is so by then. */
double wf_time_at(const wf_march *march, wf_ratio share, double earliest);

static inline double wf_march_share(const wf_march *march, double now) {
    double progress = wf_progress(march->depart, march->arrive, now);
    return march->even ? progress : wf_share_at(march, progress);
}

static inline wf_track wf_march_track(const wf_march *march) {
    return (wf_track){march->world.grid, march->shift, march->way};
}

/* Whether the march goes on from where another was redirected or recalled. */
bool wf_march_has_turned(const wf_march *march);

#endif
