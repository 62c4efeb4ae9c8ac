#include "core/map/shape.h"

static int32_t first_x(const wf_shape *shape, int32_t y) {
    return WF_MAX(shape->least.x, shape->least_sum - y);
}

static int32_t last_x(const wf_shape *shape, int32_t y) {
    return WF_MIN(shape->most.x, shape->most_sum - y);
}

void wf_shape_tiles(const wf_shape *shape, const wf_frame *frame, wf_tile *first, wf_tile *last) {
    const int32_t corner_rows[] = {shape->least.y, shape->least_sum - shape->least.x,
                                   shape->most_sum - shape->most.x, shape->most.y};
    *first = (wf_tile){INT32_MAX, INT32_MAX};
    *last = (wf_tile){INT32_MIN, INT32_MIN};
    for (size_t i = 0; i < 2 * WF_COUNT(corner_rows); i++) {
        int32_t y = corner_rows[i / 2];
        wf_cell corner = {i & 1 ? last_x(shape, y) : first_x(shape, y), y};
        wf_tile tile = wf_cell_to_tile(frame->grid, frame->offset, corner);
        *first = (wf_tile){WF_MIN(first->col, tile.col), WF_MIN(first->row, tile.row)};
        *last = (wf_tile){WF_MAX(last->col, tile.col), WF_MAX(last->row, tile.row)};
    }
}

void wf_map_put_shape(wf_map *map, const wf_shape *shape, wf_terrain terrain) {
    for (int32_t y = shape->least.y; y <= shape->most.y; y++) {
        for (int32_t x = first_x(shape, y); x <= last_x(shape, y); x++) {
            wf_map_put(map, wf_cell_index(&map->frame, (wf_cell){x, y}), 1, terrain);
        }
    }
}
