#include "core/sight/query.h"

void wf_sight_set_viewer(wf_sight_query *query, const wf_frame *frame, wf_index from) {
    query->from = from;
    if (from != WF_NOWHERE) {
        query->spot = wf_index_spot(frame, from);
        query->cell = wf_spot_cell(frame, query->spot);
    }
}

bool wf_sight_is_within_half(const wf_sight_query *query, const wf_frame *frame, wf_spot spot) {
    wf_offset offset = frame->offset;
    int32_t pushed = wf_offset_shift(offset, wf_frame_parity(frame, spot)) -
                     wf_offset_shift(offset, wf_frame_parity(frame, query->spot));
    int32_t halves_across = 2 * (spot.x - query->spot.x) + (wf_shifts_rows(offset) ? pushed : 0);
    int32_t halves_down = 2 * (spot.y - query->spot.y) + (wf_shifts_columns(offset) ? pushed : 0);
    return (!frame->wrap_x || abs(halves_across) <= frame->width) &&
           (!frame->wrap_y || abs(halves_down) <= frame->height);
}

int wf_sight_vectors(const wf_sight_query *query, const wf_frame *frame, wf_index to,
                     wf_cell vectors[WF_MAX_SHORTEST]) {
    wf_spot spot = wf_index_spot(frame, to);
    if (!wf_frame_has_seam(frame)) {
        vectors[0] = wf_cell_sub(wf_spot_cell(frame, spot), query->cell);
        return 1;
    }
    int count = 0;
    for (int down = -frame->wrap_y; down <= frame->wrap_y; down++) {
        for (int across = -frame->wrap_x; across <= frame->wrap_x; across++) {
            wf_spot alias = {spot.x + across * frame->width, spot.y + down * frame->height};
            if (wf_sight_is_within_half(query, frame, alias)) {
                vectors[count++] = wf_cell_sub(wf_spot_cell(frame, alias), query->cell);
            }
        }
    }
    return count;
}

bool wf_sight_is_blocked(const wf_sight_query *query, wf_index index) {
    return wf_runs_extent(query->blocked->items, query->blocked->count, index) > 0;
}
