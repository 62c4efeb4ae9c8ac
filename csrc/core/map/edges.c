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
    void *block = NULL;
    WF_TRY(wf_overlay_make(map, &map->edges, name, wf_frame_size(frame), 1, &block));
    uint8_t *edges = block;
    uint32_t id = wf_names_find(&map->edges.names, name);
    WF_TRY(wf_map_log(map, (wf_undo_entry){WF_UNDO_EDGE, id, a, b, {.present = edges[a] & sides}}));
    wf_journal *journal = wf_overlay_journal(&map->edges, name);
    journal->members = journal->members + present - ((edges[a] & sides) != 0);
    mark(&edges[a], sides, present);
    mark(&edges[b], wf_shared_sides(frame, b, a), present);
    wf_journal_add(journal, a);
    wf_journal_add(journal, b);
    map->edits++;
    return WF_OK;
}
