#include "core/formats/border.h"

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
