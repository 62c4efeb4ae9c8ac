/* A spread: the cells of a map that lie `least` to `most` from at least one member of a region, by
 * the short way across any seam. It is made row by row, so that a host can charge for the work as
 * it goes.
 *
 * With `least` at 0 the work is about the cells of the answer or less, however large `most` is.
 * Otherwise it is at most the region's runs times the rows within reach of each. */
#ifndef WF_MAP_SPREAD_H
#define WF_MAP_SPREAD_H

#include "core/base/workspace.h"
#include "core/map/map.h"

typedef struct wf_spread {
    const wf_map *map;
    wf_metric metric;
    double least, most;
    bool keeps_holes;

    /* Set by wf_spread_start. */
    wf_workspace *workspace;
    struct wf_spread_scratch *scratch;
    int32_t reach; /* in lines */
    int32_t row;   /* the next to make */
} wf_spread;

/* The region has the map's frame. */
wf_status wf_spread_start(wf_spread *spread, wf_workspace *workspace, const wf_region *region);

static inline bool wf_spread_done(const wf_spread *spread) {
    return spread->row >= spread->map->frame.height;
}

/* Appends the next row's runs to `out`, which stays tidy, or skips rows that are out of reach. */
wf_status wf_spread_step(wf_spread *spread, wf_runs *out);

/* These make the whole spread in one call: of a region into `out`, or of tidy runs in place. */
wf_status wf_spread_region(wf_spread *spread, wf_workspace *workspace, const wf_region *region,
                           wf_runs *out);
wf_status wf_spread_runs(wf_spread *spread, wf_workspace *workspace, wf_runs *runs);

#endif
