#include "core/sight/view.h"

#include <math.h>

#include "core/map/spread.h"
#include "core/sight/scan.h"
#include "core/sight/shadowcast.h"

typedef struct scratch {
    wf_canvas canvas;
    wf_runs spare;
} scratch;

static void release(void *part) {
    scratch *self = part;
    wf_canvas_free(&self->canvas);
    wf_free(self->spare.items);
}

static const wf_part scratch_part = {sizeof(scratch), release};

static bool is_within(const wf_frame *frame, const wf_gaze *gaze, wf_index index, double distance) {
    return distance == INFINITY ||
           wf_length(frame->grid, gaze->metric, wf_gaze_way(gaze, frame, index)) <= distance;
}

static bool is_in_cone(const wf_frame *frame, const wf_gaze *gaze, wf_index index) {
    wf_cell ways[WF_MAX_WAYS];
    int count = wf_gaze_ways(gaze, frame, index, ways);
    while (count > 0 && !wf_cone_holds(&gaze->cone, frame->grid, ways[count - 1])) {
        count--;
    }
    return count > 0;
}

/* What every model asks of a cell: that it is no hole, out of cover and in the cone. */
static inline bool is_exposed(const wf_vision *vision, const wf_gaze *gaze, wf_index index) {
    const wf_frame *frame = &vision->map->frame;
    return wf_map_has(vision->map, index) &&
           (!vision->has_cover ||
            is_within(frame, gaze, index, wf_vision_look(vision, index)->cover)) &&
           (!gaze->cone.narrows || is_in_cone(frame, gaze, index));
}

static void swap(wf_runs *a, wf_runs *b) {
    wf_runs was_a = *a;
    *a = *b;
    *b = was_a;
}

static wf_status keep_exposed(const wf_vision *vision, wf_workspace *workspace, const wf_gaze *gaze,
                              wf_runs *spare, wf_runs *runs) {
    if (!vision->has_cover && !gaze->cone.narrows && vision->map->census.items[WF_HOLE] == 0) {
        return WF_OK;
    }
    spare->count = 0;
    for (size_t i = 0; i < runs->count; i++) {
        wf_run run = runs->items[i];
        for (wf_index index = run.first; index <= run.end; index++) {
            if (index < run.end && is_exposed(vision, gaze, index)) {
                continue;
            }
            if (run.first < index) {
                WF_TRY(WF_PUSH(workspace->allocator, spare, (wf_run){run.first, index}));
            }
            run.first = index + 1;
        }
    }
    swap(runs, spare);
    return WF_OK;
}

static void paint_radius(const wf_frame *frame, const wf_gaze *gaze, wf_canvas *canvas) {
    for (int32_t y = 0; y < canvas->height; y++) {
        for (int32_t x = 0; x < canvas->width; x++) {
            wf_spot spot = {canvas->corner.x + x, canvas->corner.y + y};
            wf_cell vector = wf_cell_sub(wf_spot_cell(frame, spot), gaze->cell);
            if (wf_length(frame->grid, gaze->metric, vector) <= gaze->radius) {
                wf_canvas_paint(canvas, spot);
            }
        }
    }
}

static wf_status paint(wf_vision *vision, wf_workspace *workspace, const wf_gaze *gaze,
                       wf_canvas *canvas) {
    WF_TRY(wf_canvas_open(canvas, workspace->allocator, &vision->map->frame, gaze));
    wf_canvas_paint(canvas, gaze->spot);
    if (vision->model == WF_SIGHT_RADIUS) {
        paint_radius(&vision->map->frame, gaze, canvas);
        return WF_OK;
    }
    return wf_scan_applies(vision, canvas) ? wf_scan_view(vision, workspace, gaze, canvas)
                                           : wf_shadowcast_view(vision, workspace, gaze, canvas);
}

wf_status wf_view(wf_vision *vision, wf_workspace *workspace, const wf_gaze *gaze, wf_runs *out) {
    scratch *own = wf_workspace_part(workspace, &scratch_part);
    WF_TRY(own ? wf_vision_refresh(vision) : WF_NO_MEMORY);
    WF_TRY(paint(vision, workspace, gaze, &own->canvas));
    WF_TRY(wf_canvas_read(&own->canvas, workspace->allocator, &vision->map->frame, out));
    return keep_exposed(vision, workspace, gaze, &own->spare, out);
}

wf_status wf_view_flood(wf_vision *vision, wf_workspace *workspace, const wf_gaze *gaze,
                        const wf_region *paid, wf_metric steps, wf_runs *out) {
    scratch *own = wf_workspace_part(workspace, &scratch_part);
    WF_TRY(own ? wf_vision_refresh(vision) : WF_NO_MEMORY);
    wf_spread spread = {.map = vision->map, .metric = steps, .most = vision->fringe ? 1 : 0};
    WF_TRY(wf_spread_start(&spread, workspace, paid));
    out->count = 0;
    while (!wf_spread_done(&spread)) {
        WF_TRY(wf_spread_step(&spread, out));
    }
    return keep_exposed(vision, workspace, gaze, &own->spare, out);
}

wf_status wf_sees(wf_vision *vision, wf_workspace *workspace, const wf_gaze *gaze, wf_index to,
                  bool *seen) {
    WF_TRY(wf_vision_refresh(vision));
    *seen = is_exposed(vision, gaze, to) && is_within(&vision->map->frame, gaze, to, gaze->radius);
    if (!*seen || to == gaze->from || vision->model == WF_SIGHT_RADIUS) {
        return WF_OK;
    }
    return wf_shadowcast_sees(vision, workspace, gaze, to, seen);
}
