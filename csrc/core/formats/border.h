/* The borders that a picture draws. Unlike a region's outline, they also run along seams. */
#ifndef WF_FORMATS_BORDER_H
#define WF_FORMATS_BORDER_H

#include "core/map/map.h"
#include "core/map/region.h"

/* A bit for each of a cell's 4 or 6 sides, clockwise from +x or +q, beyond which lies no member of
 * the region. With `terrain`, which is by index, also for each beyond which lies another one. */
unsigned wf_border_sides(const wf_region *region, const wf_terrain *terrain, wf_index index);

#endif
