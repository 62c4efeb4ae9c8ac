/* A relief is a map drawn with heights: each cell is a column that stands on a common floor, and
 * whose top is lifted up the screen by its level. Holes and what is off the map have no column. */
#ifndef WF_MAP_RELIEF_H
#define WF_MAP_RELIEF_H

#include "core/grid/viewport.h"
#include "core/map/map.h"

/* The lowest and the highest of some levels and 0. The lowest is the floor. */
typedef struct wf_level_range {
    double lowest, highest;
} wf_level_range;

typedef struct wf_relief {
    const wf_map *map;
    const double *levels; /* by index; NULL if all are 0 */
    wf_level_range range;
} wf_relief;

/* Where a pixel meets a column. */
typedef struct wf_relief_hit {
    wf_cell cell; /* as drawn there: an alias beyond a seam */
    bool on_top;  /* else on one of its sides */
} wf_relief_hit;

wf_level_range wf_measure_levels(const double *levels, uint32_t count);

/* 0 off the map. */
double wf_relief_level(const wf_relief *relief, wf_cell cell);

/* The rectangle at level 0 that holds the base of every column that can show in `view`. */
wf_rect wf_relief_ground(const wf_relief *relief, const wf_layout *layout, wf_rect view);

/* Whether a cell has a column that overlaps `view`. `ground` is from wf_relief_ground. */
bool wf_relief_shows(const wf_relief *relief, const wf_layout *layout, wf_rect view, wf_rect ground,
                     wf_cell cell);

/* The front column under a pixel, or WF_NO_ANSWER. Fails like wf_viewport_start if the columns that
 * could reach it are too many. Adds the cells that it tried to `work`. */
wf_status wf_relief_pick(const wf_relief *relief, const wf_layout *layout, wf_point pixel,
                         wf_relief_hit *out, uint64_t *work);

#endif
