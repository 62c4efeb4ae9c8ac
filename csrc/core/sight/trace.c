#include "core/sight/trace.h"

#include "core/grid/line.h"
#include "core/map/edges.h"
#include "core/sight/between.h"

/* Of several, the first in byte order, since the order of the names follows that of `pairs`. */
static wf_text name_of_wall(const wf_vision *vision, wf_index index, int direction) {
    wf_text first = {0};
    for (uint32_t id = 1; id <= wf_names_count(&vision->edge_names); id++) {
        wf_text name = wf_names_text(&vision->edge_names, id);
        const uint8_t *sides = wf_map_edges(vision->map, name);
        if (sides && (sides[index] >> direction & 1) &&
            (!first.bytes || wf_text_compare(name, first) < 0)) {
            first = name;
        }
    }
    return first;
}

static void keep_nearer(wf_grid grid, wf_cell vector, wf_blocker *blocker) {
    if (!blocker->found ||
        wf_dot(grid, vector, vector) < wf_dot(grid, blocker->vector, blocker->vector)) {
        *blocker = (wf_blocker){true, vector, WF_NO_WALL};
    }
}

wf_status wf_trace_line(wf_vision *vision, wf_workspace *workspace, const wf_sight_query *query,
                        wf_cell delta, wf_trace *out) {
    const wf_frame *frame = &vision->map->frame;
    WF_TRY(wf_vision_refresh(vision));
    wf_between between = wf_walk_between(vision, query->cell, delta);
    *out = (wf_trace){.hindrance = between.hindrance};
    wf_index to = wf_cell_index(frame, wf_cell_add(query->cell, delta));
    if (query->from == WF_NOWHERE || to == WF_NOWHERE) {
        return WF_OK;
    }
    if (vision->model == WF_SIGHT_LINE && to != query->from) {
        wf_sight_query all_around = *query;
        all_around.cone = (wf_cone){0};
        bool seen = false;
        wf_blocker blocker = {0};
        WF_TRY(wf_shadowcast_sees(vision, workspace, &all_around, to, &seen, &blocker));
        out->blocker = seen ? out->blocker : blocker;
    }
    if (between.blocking_step > 0) {
        keep_nearer(frame->grid, wf_line_cell(frame->grid, delta, between.blocking_step),
                    &out->blocker);
    }
    if (!wf_map_has(vision->map, to)) {
        keep_nearer(frame->grid, delta, &out->blocker);
    }
    if (out->blocker.found && out->blocker.wall != WF_NO_WALL) {
        wf_index behind = wf_cell_index(frame, wf_cell_add(query->cell, out->blocker.vector));
        out->edge = name_of_wall(vision, behind, out->blocker.wall);
    }
    return WF_OK;
}
