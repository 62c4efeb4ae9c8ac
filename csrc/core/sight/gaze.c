#include "core/sight/gaze.h"

#include "core/map/members.h"

void wf_gaze_stand(wf_gaze *gaze, const wf_frame *frame, wf_index from) {
    gaze->from = from;
    if (from != WF_NOWHERE) {
        gaze->spot = wf_index_spot(frame, from);
        gaze->cell = wf_spot_cell(frame, gaze->spot);
    }
}

bool wf_gaze_is_short_way(const wf_gaze *gaze, const wf_frame *frame, wf_spot spot) {
    wf_offset offset = frame->offset;
    int32_t pushed = wf_offset_shift(offset, wf_frame_parity(frame, spot)) -
                     wf_offset_shift(offset, wf_frame_parity(frame, gaze->spot));
    int32_t halves_across = 2 * (spot.x - gaze->spot.x) + (wf_shifts_rows(offset) ? pushed : 0);
    int32_t halves_down = 2 * (spot.y - gaze->spot.y) + (wf_shifts_columns(offset) ? pushed : 0);
    return (!frame->wrap_x || abs(halves_across) <= frame->width) &&
           (!frame->wrap_y || abs(halves_down) <= frame->height);
}

int wf_gaze_ways(const wf_gaze *gaze, const wf_frame *frame, wf_index to,
                 wf_cell ways[WF_MAX_WAYS]) {
    wf_spot spot = wf_index_spot(frame, to);
    if (!wf_frame_has_seam(frame)) {
        ways[0] = wf_cell_sub(wf_spot_cell(frame, spot), gaze->cell);
        return 1;
    }
    int count = 0;
    for (int down = -frame->wrap_y; down <= frame->wrap_y; down++) {
        for (int across = -frame->wrap_x; across <= frame->wrap_x; across++) {
            wf_spot alias = {spot.x + across * frame->width, spot.y + down * frame->height};
            if (wf_gaze_is_short_way(gaze, frame, alias)) {
                ways[count++] = wf_cell_sub(wf_spot_cell(frame, alias), gaze->cell);
            }
        }
    }
    return count;
}

bool wf_gaze_is_blocked(const wf_gaze *gaze, wf_index index) {
    return wf_members_from(gaze->blocked->items, gaze->blocked->count, index) > 0;
}
