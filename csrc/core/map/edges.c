#include "core/map/edges.h"

unsigned wf_shared_sides(const wf_frame *frame, wf_index a, wf_index b) {
    wf_spot spot = wf_index_spot(frame, a);
    unsigned sides = 0;
    for (int direction = 0; direction < wf_direction_count(frame->grid); direction++) {
        if (!wf_is_diagonal(frame->grid, direction) && wf_frame_step(frame, spot, direction) == b) {
            sides |= 1U << direction;
        }
    }
    return a == b ? 0 : sides;
}

static void mark(uint8_t *edges, unsigned sides, bool present) {
    *edges = (uint8_t)(present ? *edges | sides : *edges & ~sides);
}

wf_status wf_map_set_edge(wf_map *map, wf_text name, wf_index a, wf_index b, bool present) {
    const wf_frame *frame = &map->frame;
    unsigned sides = wf_shared_sides(frame, a, b);
    if (sides == 0) {
        return WF_INVALID;
    }
    if (!present && !wf_map_edges(map, name)) {
        return WF_OK;
    }
    uint32_t id = 0;
    WF_TRY(wf_map_open_overlay(map, &map->edges, name, wf_frame_size(frame), &id));
    uint8_t *edges = map->edges.blocks.items[id - 1];
    bool was_present = edges[a] & sides;
    WF_TRY(wf_map_log(map, (wf_undo_entry){WF_UNDO_EDGE, id, a, b, {.present = was_present}}));
    wf_overlay_state *state = wf_overlay_at(&map->edges, id);
    state->members = state->members + present - was_present;
    mark(&edges[a], sides, present);
    mark(&edges[b], wf_shared_sides(frame, b, a), present);
    wf_journal_add(state->journal, a);
    wf_journal_add(state->journal, b);
    map->edits++;
    return WF_OK;
}
