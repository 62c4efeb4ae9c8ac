/* The border of a region: the sides of its cells beyond which lies no member. */
#ifndef WF_MAP_OUTLINE_H
#define WF_MAP_OUTLINE_H

#include "core/map/map.h"

typedef struct wf_border_cell {
    wf_index index;
    unsigned sides; /* a bit for each direction; diagonals have none */
} wf_border_cell;

/* The first member at or after `index` that is on the border; its index is WF_NOWHERE if there is
 * none. It skips the inside of each row. */
wf_border_cell wf_outline_next(const wf_region *region, wf_index index);

/* The border of a cell as a picture draws it, which also runs along seams. It has a bit for each of
 * the 4 or 6 sides, clockwise from +x or +q, beyond which lies no member or, if `terrain` is not
 * NULL, another terrain. `terrain` is by index. */
unsigned wf_border_sides(const wf_region *region, const wf_terrain *terrain, wf_index index);

#endif
