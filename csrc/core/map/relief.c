#include "core/map/relief.h"

#include <math.h>

wf_level_range wf_measure_levels(const double *levels, uint32_t count) {
    wf_level_range range = {0, 0};
    for (uint32_t i = 0; i < count; i++) {
        range.lowest = WF_MIN(levels[i], range.lowest);
        range.highest = WF_MAX(levels[i], range.highest);
    }
    return range;
}

double wf_relief_level(const wf_relief *relief, wf_cell cell) {
    wf_index index = wf_cell_index(&relief->map->frame, cell);
    return relief->levels && index != WF_NOWHERE ? relief->levels[index] : 0;
}

static bool has_column(const wf_relief *relief, wf_cell cell) {
    return wf_map_has(relief->map, wf_cell_index(&relief->map->frame, cell));
}

/* The smallest rectangle around the map and the copies of it that its seams join. */
static wf_rect extent(const wf_frame *frame, const wf_layout *layout) {
    wf_rect bounds = wf_layout_bounds(layout, frame);
    const bool wraps[] = {frame->wrap_x, frame->wrap_y};
    const wf_tile steps[] = {{2, 0}, {0, 2}};
    for (int axis = 0; axis < 2; axis++) {
        wf_cell step = wf_tile_to_cell(frame->grid, frame->offset, steps[axis]);
        wf_point moved = wf_layout_vector(layout, step.x, step.y);
        if (wraps[axis] && moved.x != 0) {
            bounds.left = -HUGE_VAL;
            bounds.right = HUGE_VAL;
        }
        if (wraps[axis] && moved.y != 0) {
            bounds.top = -HUGE_VAL;
            bounds.bottom = HUGE_VAL;
        }
    }
    return bounds;
}

wf_rect wf_relief_ground(const wf_relief *relief, const wf_layout *layout, wf_rect view) {
    wf_rect bounds = extent(&relief->map->frame, layout);
    return (wf_rect){fmax(view.left, bounds.left),
                     fmax(view.top + relief->range.lowest * layout->rise, bounds.top),
                     fmin(view.right, bounds.right),
                     fmin(view.bottom + relief->range.highest * layout->rise, bounds.bottom)};
}

bool wf_relief_shows(const wf_relief *relief, const wf_layout *layout, wf_rect view, wf_rect ground,
                     wf_cell cell) {
    if (!has_column(relief, cell)) {
        return false;
    }
    double bottom = view.bottom + wf_relief_level(relief, cell) * layout->rise;
    if (bottom >= ground.bottom) {
        return true;
    }
    ground.bottom = bottom;
    return wf_cell_overlaps(layout, cell, ground);
}

/* Where the upright line at `x` enters and leaves a cell's outline. False if it passes by. */
static bool find_chord(const wf_layout *layout, wf_cell cell, double x, double *top,
                       double *bottom) {
    wf_point center = wf_layout_center(layout, cell);
    x -= center.x;
    *top = HUGE_VAL;
    *bottom = -HUGE_VAL;
    for (int i = 0; i < layout->corner_count; i++) {
        wf_point a = layout->corners[i];
        wf_point b = layout->corners[(i + 1) % layout->corner_count];
        if ((a.x <= x) != (b.x <= x)) {
            double y = center.y + a.y + (x - a.x) * (b.y - a.y) / (b.x - a.x);
            *top = fmin(*top, y);
            *bottom = fmax(*bottom, y);
        }
    }
    return *top <= *bottom;
}

/* Whether the pixel is on this cell's column, and if so how far to the front the column stands. */
static bool meet_column(const wf_relief *relief, const wf_layout *layout, wf_point pixel,
                        wf_relief_hit *hit, double *front) {
    double level = wf_relief_level(relief, hit->cell);
    wf_point lowered = {pixel.x, pixel.y + level * layout->rise};
    wf_cell under;
    hit->on_top = wf_layout_pick(layout, lowered, &under) && wf_cell_equal(under, hit->cell);
    double top = 0;
    double bottom = 0;
    bool crosses = find_chord(layout, hit->cell, pixel.x, &top, &bottom);
    *front = crosses ? (top + bottom) / 2 : lowered.y;
    double on_floor = pixel.y + relief->range.lowest * layout->rise;
    return hit->on_top || (crosses && on_floor < lowered.y && top < lowered.y && on_floor < bottom);
}

wf_status wf_relief_pick(const wf_relief *relief, const wf_layout *layout, wf_point pixel,
                         wf_relief_hit *out, uint64_t *work) {
    wf_point margin = {layout->width / 8, layout->height / 8};
    wf_rect around = {pixel.x - margin.x, pixel.y - margin.y, pixel.x + margin.x,
                      pixel.y + margin.y};
    wf_viewport viewport;
    wf_status status =
        wf_viewport_start(&viewport, layout, wf_relief_ground(relief, layout, around));
    *work += viewport.lines + viewport.count;
    WF_TRY(status);
    status = WF_NO_ANSWER;
    double best = -HUGE_VAL;
    for (wf_relief_hit hit; wf_viewport_next(&viewport, &hit.cell);) {
        double front = 0;
        if (has_column(relief, hit.cell) && meet_column(relief, layout, pixel, &hit, &front) &&
            front > best) {
            best = front;
            *out = hit;
            status = WF_OK;
        }
    }
    return status;
}
