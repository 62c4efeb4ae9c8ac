#include "core/march/world.h"

wf_frame wf_world_of(const wf_frame *frame) {
    return (wf_frame){
        .grid = frame->grid,
        .offset = wf_frame_has_seam(frame) ? frame->offset : WF_NO_OFFSET,
        .origin = {frame->wrap_x ? frame->origin.col : 0, frame->wrap_y ? frame->origin.row : 0},
        .width = frame->wrap_x ? frame->width : 1,
        .height = frame->wrap_y ? frame->height : 1,
        .wrap_x = frame->wrap_x,
        .wrap_y = frame->wrap_y,
    };
}

int wf_alias_offsets(const wf_frame *world, wf_point aliases[WF_MAX_LAPS]) {
    static const int32_t turns[] = {0, -1, 1};
    int count = 0;
    for (int down = 0; down < (world->wrap_y ? 3 : 1); down++) {
        for (int across = 0; across < (world->wrap_x ? 3 : 1); across++) {
            wf_tile offset = {turns[across] * world->width, turns[down] * world->height};
            aliases[count++] = wf_point_of(wf_tile_to_cell(world->grid, world->offset, offset));
        }
    }
    return count;
}
