#include "core/sight/view.h"

#include <math.h>

#include "core/map/spread.h"
#include "core/sight/shadowcast.h"
#include "core/sight/word_shadowcast.h"

typedef struct scratch {
    wf_bitmap bitmap;
    wf_runs spare;
} scratch;

static void release(void *part) {
    scratch *self = part;
    wf_bitmap_free(&self->bitmap);
    wf_free(self->spare.items);
}

static const wf_part scratch_part = {sizeof(scratch), release};

static bool is_within(const wf_frame *frame, const wf_sight_query *query, wf_index index,
                      double distance) {
    return distance == INFINITY ||
           wf_length(frame->grid, query->metric, wf_sight_vector(query, frame, index)) <= distance;
}

static bool is_in_cone(const wf_frame *frame, const wf_sight_query *query, wf_index index) {
    wf_cell vectors[WF_MAX_SHORTEST];
    int count = wf_sight_vectors(query, frame, index, vectors);
    while (count > 0 && !wf_cone_holds(&query->cone, frame->grid, vectors[count - 1])) {
        count--;
    }
    return count > 0;
}

/* What every model asks of a cell: that it is no hole, out of cover and in the cone. */
static inline bool is_exposed(const wf_vision *vision, const wf_sight_query *query,
                              wf_index index) {
    const wf_frame *frame = &vision->map->frame;
    return wf_map_has(vision->map, index) &&
           (!vision->has_cover ||
            is_within(frame, query, index, wf_vision_terrain(vision, index)->cover)) &&
           (!query->cone.narrows || is_in_cone(frame, query, index));
}

static void swap(wf_runs *a, wf_runs *b) {
    wf_runs was_a = *a;
    *a = *b;
    *b = was_a;
}

static wf_status keep_exposed(const wf_vision *vision, wf_workspace *workspace,
                              const wf_sight_query *query, wf_runs *spare, wf_runs *runs) {
    if (!vision->has_cover && !query->cone.narrows && vision->map->census.items[WF_HOLE] == 0) {
        return WF_OK;
    }
    spare->count = 0;
    for (size_t i = 0; i < runs->count; i++) {
        wf_run run = runs->items[i];
        for (wf_index index = run.first; index <= run.end; index++) {
            if (index < run.end && is_exposed(vision, query, index)) {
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

static void paint_radius(const wf_frame *frame, const wf_sight_query *query, wf_bitmap *bitmap) {
    for (int32_t y = 0; y < bitmap->height; y++) {
        for (int32_t x = 0; x < bitmap->width; x++) {
            wf_spot spot = {bitmap->corner.x + x, bitmap->corner.y + y};
            wf_cell vector = wf_cell_sub(wf_spot_cell(frame, spot), query->cell);
            if (wf_length(frame->grid, query->metric, vector) <= query->radius) {
                wf_bitmap_paint(bitmap, spot);
            }
        }
    }
}

static wf_status paint(wf_vision *vision, wf_workspace *workspace, const wf_sight_query *query,
                       wf_bitmap *bitmap) {
    WF_TRY(wf_bitmap_open(bitmap, workspace->allocator, &vision->map->frame, query));
    wf_bitmap_paint(bitmap, query->spot);
    if (vision->model == WF_SIGHT_RADIUS) {
        paint_radius(&vision->map->frame, query, bitmap);
        return WF_OK;
    }
    return wf_word_shadowcast_applies(vision, bitmap)
               ? wf_word_shadowcast_view(vision, workspace, query, bitmap)
               : wf_shadowcast_view(vision, workspace, query, bitmap);
}

wf_status wf_view(wf_vision *vision, wf_workspace *workspace, const wf_sight_query *query,
                  wf_runs *out) {
    scratch *own = wf_workspace_part(workspace, &scratch_part);
    WF_TRY(own ? wf_vision_refresh(vision) : WF_NO_MEMORY);
    WF_TRY(paint(vision, workspace, query, &own->bitmap));
    WF_TRY(wf_bitmap_read(&own->bitmap, workspace->allocator, &vision->map->frame, out));
    return keep_exposed(vision, workspace, query, &own->spare, out);
}

wf_status wf_view_flood(wf_vision *vision, wf_workspace *workspace, const wf_sight_query *query,
                        const wf_region *paid, wf_metric steps, wf_runs *out) {
    scratch *own = wf_workspace_part(workspace, &scratch_part);
    WF_TRY(own ? wf_vision_refresh(vision) : WF_NO_MEMORY);
    wf_spread spread = {.map = vision->map, .metric = steps, .most = vision->fringe ? 1 : 0};
    WF_TRY(wf_spread_start(&spread, workspace, paid));
    out->count = 0;
    while (!wf_spread_done(&spread)) {
        WF_TRY(wf_spread_step(&spread, out));
    }
    return keep_exposed(vision, workspace, query, &own->spare, out);
}

wf_status wf_sees(wf_vision *vision, wf_workspace *workspace, const wf_sight_query *query,
                  wf_index to, bool *seen) {
    WF_TRY(wf_vision_refresh(vision));
    *seen =
        is_exposed(vision, query, to) && is_within(&vision->map->frame, query, to, query->radius);
    if (!*seen || to == query->from || vision->model == WF_SIGHT_RADIUS) {
        return WF_OK;
    }
    return wf_shadowcast_sees(vision, workspace, query, to, seen);
}
