#include "core/sight/view.h"

#include <math.h>

#include "core/grid/line.h"
#include "core/map/edges.h"
#include "core/map/spread.h"
#include "core/sight/line_rules.h"
#include "core/sight/word_shadowcast.h"

typedef struct scratch {
    wf_bitmap bitmap, blocked;
    wf_runs spare;
} scratch;

static void release(void *part) {
    scratch *self = part;
    wf_bitmap_free(&self->bitmap);
    wf_bitmap_free(&self->blocked);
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

static bool is_lit_floor(const wf_vision *vision, const double *light, wf_index index) {
    return light && !wf_vision_is_opaque(vision, index) && light[index] > 0;
}

/* Writes the cells of which one must be seen and lit for this one to be seen in the dark, and
 * returns their count: the cell itself, or if it is opaque its clear neighbors. */
static inline int cells_needing_light(const wf_vision *vision, const double *light, wf_index index,
                                      wf_index out[WF_MAX_DIRECTIONS]) {
    const wf_frame *frame = &vision->map->frame;
    if (!wf_vision_is_opaque(vision, index)) {
        out[0] = index;
        return is_lit_floor(vision, light, index);
    }
    int count = 0;
    wf_spot spot = wf_index_spot(frame, index);
    for (int direction = 0; direction < wf_direction_count(frame->grid); direction++) {
        out[count] = wf_frame_step(frame, spot, direction);
        count += is_lit_floor(vision, light, out[count]);
    }
    return count;
}

static inline bool is_lit(const wf_vision *vision, const double *light, const wf_runs *view,
                          wf_index index) {
    wf_index cells[WF_MAX_DIRECTIONS];
    int count = cells_needing_light(vision, light, index, cells);
    while (count > 0 && cells[count - 1] != index &&
           !wf_runs_extent(view->items, view->count, cells[count - 1])) {
        count--;
    }
    return count > 0;
}

/* Keeps the cells that are exposed, or with `by_light` those that are lit. */
WF_INLINE wf_status filter_runs(const wf_vision *vision, wf_workspace *workspace,
                                const wf_sight_query *query, bool by_light, wf_runs *spare,
                                wf_runs *runs) {
    const double *light = by_light ? wf_layer_values(query->light) : NULL;
    spare->count = 0;
    for (size_t i = 0; i < runs->count; i++) {
        wf_run run = runs->items[i];
        workspace->work += by_light ? run.end - run.first : 0;
        for (wf_index index = run.first; index <= run.end; index++) {
            if (index < run.end && (by_light ? is_lit(vision, light, runs, index)
                                             : is_exposed(vision, query, index))) {
                continue;
            }
            if (run.first < index) {
                WF_TRY(WF_PUSH(workspace->allocator, spare, (wf_run){run.first, index}));
            }
            run.first = index + 1;
        }
    }
    wf_runs kept = *spare;
    *spare = *runs;
    *runs = kept;
    return WF_OK;
}

static wf_status keep_visible(const wf_vision *vision, wf_workspace *workspace,
                              const wf_sight_query *query, wf_runs *spare, wf_runs *runs) {
    if (vision->has_cover || query->cone.narrows ||
        vision->map->terrain_counts.items[WF_HOLE] > 0) {
        WF_TRY(filter_runs(vision, workspace, query, false, spare, runs));
    }
    return query->light.map ? filter_runs(vision, workspace, query, true, spare, runs) : WF_OK;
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

static wf_status paint_blocked(wf_bitmap *bitmap, wf_allocator *allocator, const wf_frame *frame,
                               const wf_sight_query *query) {
    WF_TRY(wf_bitmap_open(bitmap, allocator, frame, query));
    WF_TRY(wf_bitmap_open_columns(bitmap, allocator));
    for (size_t i = 0; i < query->blocked->count; i++) {
        wf_run run = query->blocked->items[i];
        for (wf_index index = run.first; index < run.end; index++) {
            wf_spot spot = wf_index_spot(frame, index);
            int32_t x = spot.x - bitmap->corner.x;
            int32_t y = spot.y - bitmap->corner.y;
            if (x >= 0 && x < bitmap->width && y >= 0 && y < bitmap->height) {
                wf_plane_paint(&bitmap->planes[WF_ROWS], y, x);
                wf_plane_paint(&bitmap->planes[WF_COLUMNS], x, y);
            }
        }
    }
    return WF_OK;
}

static bool words_fit(const wf_vision *vision, const wf_sight_query *query,
                      const wf_bitmap *bitmap) {
    const wf_frame *frame = &vision->map->frame;
    return !vision->compares_levels && !vision->closes_corners && vision->walls.count == 0 &&
           !wf_bitmap_crosses_seam(bitmap, frame) &&
           (frame->grid == WF_HEX ? wf_hex_words_fit(frame, query, bitmap)
                                  : wf_square_words_fit(frame, bitmap));
}

static wf_status paint_by_words(wf_vision *vision, wf_workspace *workspace,
                                const wf_sight_query *query, scratch *own) {
    const wf_frame *frame = &vision->map->frame;
    wf_bitmap *blocked = query->blocked ? &own->blocked : NULL;
    WF_TRY(
        wf_opacity_refresh(&vision->opacity, vision->allocator, vision->map, vision->opaque.items));
    WF_TRY(wf_bitmap_open_columns(&own->bitmap, workspace->allocator));
    WF_TRY(blocked ? paint_blocked(blocked, workspace->allocator, frame, query) : WF_OK);
    WF_TRY(frame->grid == WF_HEX
               ? wf_hex_word_shadowcast(vision, workspace, query, blocked, &own->bitmap)
               : wf_square_word_shadowcast(vision, workspace, query, blocked, &own->bitmap));
    wf_bitmap_merge_columns(&own->bitmap);
    return WF_OK;
}

static wf_status paint(wf_vision *vision, wf_workspace *workspace, const wf_sight_query *query,
                       scratch *own) {
    wf_bitmap *bitmap = &own->bitmap;
    WF_TRY(wf_bitmap_open(bitmap, workspace->allocator, &vision->map->frame, query));
    wf_bitmap_paint(bitmap, query->spot);
    if (vision->model == WF_SIGHT_RADIUS) {
        paint_radius(&vision->map->frame, query, bitmap);
        return WF_OK;
    }
    WF_TRY(words_fit(vision, query, bitmap) ? paint_by_words(vision, workspace, query, own)
                                            : wf_shadowcast_view(vision, workspace, query, bitmap));
    return wf_line_rules_can_block(vision) ? wf_line_rules_filter(vision, workspace, query, bitmap)
                                           : WF_OK;
}

wf_status wf_view(wf_vision *vision, wf_workspace *workspace, const wf_sight_query *query,
                  wf_runs *out) {
    scratch *own = wf_workspace_part(workspace, &scratch_part);
    WF_TRY(own ? wf_vision_refresh(vision) : WF_NO_MEMORY);
    WF_TRY(paint(vision, workspace, query, own));
    WF_TRY(wf_bitmap_read(&own->bitmap, workspace->allocator, &vision->map->frame, out));
    return keep_visible(vision, workspace, query, &own->spare, out);
}

wf_status wf_view_flood(wf_vision *vision, wf_workspace *workspace, const wf_sight_query *query,
                        const wf_region *reached, wf_metric steps, wf_runs *out) {
    scratch *own = wf_workspace_part(workspace, &scratch_part);
    WF_TRY(own ? wf_vision_refresh(vision) : WF_NO_MEMORY);
    wf_spread spread = {.map = vision->map, .metric = steps, .most = vision->fringe ? 1 : 0};
    WF_TRY(wf_spread_region(&spread, workspace, reached, out));
    return keep_visible(vision, workspace, query, &own->spare, out);
}

static wf_status sees_ignoring_light(const wf_vision *vision, wf_workspace *workspace,
                                     const wf_sight_query *query, wf_index to, bool *seen) {
    const wf_frame *frame = &vision->map->frame;
    *seen = is_exposed(vision, query, to) && is_within(frame, query, to, query->radius);
    if (!*seen || to == query->from || vision->model == WF_SIGHT_RADIUS) {
        return WF_OK;
    }
    WF_TRY(wf_shadowcast_sees(vision, workspace, query, to, seen, NULL));
    if (*seen && wf_line_rules_can_block(vision)) {
        wf_cell delta = wf_sight_vector(query, frame, to);
        *seen = wf_line_rules_walk(vision, query->cell, delta).blocking_step == 0;
    }
    return WF_OK;
}

wf_status wf_sees(wf_vision *vision, wf_workspace *workspace, const wf_sight_query *query,
                  wf_index to, bool *seen) {
    WF_TRY(wf_vision_refresh(vision));
    WF_TRY(sees_ignoring_light(vision, workspace, query, to, seen));
    if (!*seen || !query->light.map) {
        return WF_OK;
    }
    wf_index cells[WF_MAX_DIRECTIONS];
    int count = cells_needing_light(vision, wf_layer_values(query->light), to, cells);
    *seen = count > 0 && cells[0] == to;
    for (int i = 0; i < count && !*seen; i++) {
        WF_TRY(sees_ignoring_light(vision, workspace, query, cells[i], seen));
    }
    return WF_OK;
}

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
    wf_line_verdict verdict = wf_line_rules_walk(vision, query->cell, delta);
    *out = (wf_trace){.hindrance = verdict.hindrance};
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
    if (verdict.blocking_step > 0) {
        keep_nearer(frame->grid, wf_line_cell(frame->grid, delta, verdict.blocking_step),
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
