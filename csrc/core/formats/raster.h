/* Conservative rasterization: gives a terrain to every cell whose inside a shape overlaps.
 *
 * Shapes are in a layout's pixels. What is off the map is dropped, but what lies up to one map past
 * a seam comes back on the other side. An overlap of less than a millionth of a cell is taken for
 * rounding. */
#ifndef WF_FORMATS_RASTER_H
#define WF_FORMATS_RASTER_H

#include "core/grid/layout.h"
#include "core/map/map.h"

/* The most work for all of one map's shapes. A cell is 1 inside a shape, and WF_OUTLINE_WORK on its
 * outline. Without a limit, a small file of large shapes could take hours. */
#define WF_MAX_RASTER_WORK (1 << 28)
#define WF_OUTLINE_WORK 16

typedef enum wf_raster_shape {
    WF_POLYGON,  /* its inside is by the even-odd rule */
    WF_POLYLINE, /* on a border, it is in the cell that wf_layout_pick gives; it may be one point */
    WF_ELLIPSE   /* three points: the center, and the ends of two conjugate semi-axes */
} wf_raster_shape;

/* Kept from one shape to the next. All zeros is ready, and can be freed. */
typedef struct wf_raster {
    WF_VECTOR(wf_point) points; /* of the next shape: at least one */
    WF_VECTOR(uint64_t) crossings;
    uint64_t work;
} wf_raster;

/* Writes `terrain` into `cells`, which are by index, and overwrites the points. WF_INVALID if a
 * point is more than 2^26 tiles away; WF_TOO_LARGE past WF_MAX_RASTER_WORK. */
wf_status wf_rasterize(wf_allocator *allocator, wf_raster *raster, wf_raster_shape shape,
                       const wf_layout *layout, const wf_frame *frame, wf_terrain *cells,
                       wf_terrain terrain);

void wf_raster_free(wf_raster *raster);

#endif
