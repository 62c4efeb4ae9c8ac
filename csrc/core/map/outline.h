/* The border of a region: the sides of its cells beyond which lies no member. */
#ifndef WF_MAP_OUTLINE_H
#define WF_MAP_OUTLINE_H

#include "core/map/region.h"

typedef struct wf_border_cell {
    wf_index index;
    unsigned sides; /* a bit for each direction; diagonals have none */
} wf_border_cell;

/* The first member at or after `index` that is on the border; its index is WF_NOWHERE if there is
 * none. It skips the inside of each row. */
wf_border_cell wf_outline_next(const wf_region *region, wf_index index);

#endif
