/* The highest top on a map, under rules that compare levels. Light that has passed over something
 * so high can show nothing more, so a view ends there and not at the border of the map. */
#ifndef WF_SIGHT_HIGHEST_TOP_H
#define WF_SIGHT_HIGHEST_TOP_H

#include "core/map/map.h"

struct wf_vision;

/* All zeros is one that knows nothing. */
typedef struct wf_highest_top {
    bool knows_level, knows_top;
    wf_index peak; /* a cell that has the layer's greatest value, which is `level` */
    double level, top;
    uint64_t layer_edits, map_edits;
} wf_highest_top;

/* No cell's top is above the answer, which is infinity if opaque terrain is on the map. So it is if
 * finding out would cost more than a view of `area` cells could save. */
double wf_highest_top_of(struct wf_vision *vision, uint64_t area, uint64_t *work);

#endif
