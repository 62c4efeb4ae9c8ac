/* The shapes of maps that are not rectangles of tiles: hexagons, triangles and parallelograms. The
 * tiles around a shape are holes. */
#ifndef WF_MAP_SHAPE_H
#define WF_MAP_SHAPE_H

#include "core/map/map.h"

/* The cells whose x, y and x + y lie within these bounds. Every bound must be tight. */
typedef struct wf_shape {
    wf_cell least, most;
    int32_t least_sum, most_sum;
} wf_shape;

/* Sizes are at most 2^24. */

/* The hexes at most `radius` steps from (0, 0). */
static inline wf_shape wf_hexagon(int32_t radius) {
    return (wf_shape){{-radius, -radius}, {radius, radius}, -radius, radius};
}

/* From (0, 0), `size` cells along +x and along +y. */
static inline wf_shape wf_triangle(int32_t size) {
    return (wf_shape){{0, 0}, {size - 1, size - 1}, 0, size - 1};
}

/* From (0, 0), `width` cells along +x and `height` along +y. */
static inline wf_shape wf_parallelogram(int32_t width, int32_t height) {
    return (wf_shape){{0, 0}, {width - 1, height - 1}, 0, width + height - 2};
}

/* The first and last tile of the smallest rectangle around the shape. */
void wf_shape_tiles(const wf_shape *shape, const wf_frame *frame, wf_tile *first, wf_tile *last);

/* Sets the terrain of the shape's cells, all of which are on the map. */
void wf_map_put_shape(wf_map *map, const wf_shape *shape, wf_terrain terrain);

#endif
