#include "core/map/outline.h"

static unsigned open_sides(const wf_region *region, wf_spot spot) {
    wf_grid grid = region->frame.grid;
    unsigned sides = 0;
    for (int direction = 0; direction < wf_direction_count(grid); direction++) {
        if (!wf_is_diagonal(grid, direction) &&
            !wf_region_has(region, wf_frame_step(&region->frame, spot, direction))) {
            sides |= 1U << direction;
        }
    }
    return sides;
}

/* How many cells after `spot` in its row have only members in the eight tiles around them. Every
 * side leads to one of those. */
static uint32_t surrounded_after(const wf_region *region, wf_spot spot) {
    uint32_t columns = (uint32_t)(region->frame.width - spot.x);
    for (int32_t y = spot.y - 1; y <= spot.y + 1; y++) {
        wf_spot start = {spot.x, y};
        bool on_map = wf_frame_wrap(&region->frame, &start);
        wf_index index = on_map ? wf_spot_index(&region->frame, start) : WF_NOWHERE;
        uint32_t members = wf_runs_extent(region->runs, region->run_count, index);
        columns = WF_MIN(columns, members);
    }
    return columns > 2 ? columns - 2 : 0;
}

wf_border_cell wf_outline_next(const wf_region *region, wf_index index) {
    for (index = wf_region_next(region, index); index != WF_NOWHERE;) {
        wf_spot spot = wf_index_spot(&region->frame, index);
        unsigned sides = open_sides(region, spot);
        if (sides != 0) {
            return (wf_border_cell){index, sides};
        }
        index = wf_region_next(region, index + 1 + surrounded_after(region, spot));
    }
    return (wf_border_cell){WF_NOWHERE, 0};
}

unsigned wf_border_sides(const wf_region *region, const wf_terrain *terrain, wf_index index) {
    wf_frame frame = region->frame;
    frame.wrap_x = frame.wrap_y = false;
    wf_spot spot = wf_index_spot(&frame, index);
    int stride = wf_side_stride(frame.grid);
    unsigned sides = 0;
    for (int side = 0; side < wf_side_count(frame.grid); side++) {
        wf_index beyond = wf_frame_step(&frame, spot, side * stride);
        if (!wf_region_has(region, beyond) || (terrain && terrain[beyond] != terrain[index])) {
            sides |= 1U << side;
        }
    }
    return sides;
}
