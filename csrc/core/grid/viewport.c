#include "core/grid/viewport.h"

#include <math.h>

#include "core/base/numeric.h"

/* The whole numbers from `first` to `last`. */
typedef struct span {
    double first, last;
} span;

static bool is_empty(wf_rect view) {
    return !(view.left < view.right && view.top < view.bottom);
}

static int list_normals(const wf_layout *layout, wf_point normals[WF_MAX_AXES]) {
    normals[0] = (wf_point){1, 0};
    normals[1] = (wf_point){0, 1};
    int count = 2;
    for (int i = 0; i < layout->corner_count / 2; i++) {
        wf_point from = layout->corners[i];
        wf_point to = layout->corners[i + 1];
        if (from.x != to.x && from.y != to.y) {
            normals[count++] = (wf_point){from.y - to.y, to.x - from.x};
        }
    }
    return count;
}

/* The gap and reach of a cell with this center. */
static wf_axis project_on_axis(const wf_layout *layout, wf_point center, wf_rect view,
                               wf_point normal) {
    double cell_reach = 0;
    for (int i = 0; i < layout->corner_count; i++) {
        cell_reach = WF_MAX(cell_reach, wf_point_dot(normal, layout->corners[i]));
    }
    wf_point half = {(view.right - view.left) / 2, (view.bottom - view.top) / 2};
    wf_point gap = {center.x - view.left - half.x, center.y - view.top - half.y};
    return (wf_axis){.gap = wf_point_dot(normal, gap),
                     .reach = cell_reach + fabs(normal.x) * half.x + fabs(normal.y) * half.y};
}

bool wf_cell_overlaps(const wf_layout *layout, wf_cell cell, wf_rect view) {
    wf_point normals[WF_MAX_AXES];
    wf_point center = wf_layout_center(layout, cell);
    bool overlaps = !is_empty(view);
    for (int i = list_normals(layout, normals); overlaps && i-- > 0;) {
        wf_axis axis = project_on_axis(layout, center, view, normals[i]);
        overlaps = fabs(axis.gap) < axis.reach;
    }
    return overlaps;
}

/* Every n for which |gap + n * step| < reach. */
static span solve(double gap, double step, double reach) {
    if (step == 0) {
        return fabs(gap) < reach ? (span){-HUGE_VAL, HUGE_VAL} : (span){HUGE_VAL, -HUGE_VAL};
    }
    gap = step < 0 ? -gap : gap;
    return (span){floor((-reach - gap) / fabs(step)) + 1, ceil((reach - gap) / fabs(step)) - 1};
}

static span places_on(const wf_viewport *viewport, double line) {
    span places = {-HUGE_VAL, HUGE_VAL};
    for (const wf_axis *axis = viewport->axes; axis < viewport->axes + viewport->axis_count;
         axis++) {
        span allowed = solve(axis->gap + line * axis->per_line, axis->per_place, axis->reach);
        places = (span){WF_MAX(allowed.first, places.first), WF_MIN(allowed.last, places.last)};
    }
    return places;
}

/* The vectors from a line to the next, and from a cell to the next on its line. */
static void choose_lines(const wf_layout *layout, wf_cell *down, wf_cell *along) {
    *down = (wf_cell){0, 1};
    *along = (wf_cell){layout->skew.y < 0 ? -1 : 1, 0};
    if (layout->kind == WF_ISOMETRIC) {
        *along = (wf_cell){1, -1};
    } else if (layout->kind == WF_FLAT) {
        *down = (wf_cell){1, 0};
        *along = (wf_cell){2, -1};
    }
    *down = wf_rotate(layout->grid, *down, -layout->turns);
    *along = wf_rotate(layout->grid, *along, -layout->turns);
}

double wf_draw_depth(const wf_layout *layout, wf_point position, double level) {
    wf_cell down;
    wf_cell along;
    choose_lines(layout, &down, &along);
    wf_point across = {along.x, along.y};
    double line = wf_point_cross(position, across) / (down.x * along.y - down.y * along.x);
    /* Rises with the level, nearly evenly up to 1,024, and stays within a millionth of a line. */
    return line + level / (1024 + fabs(level)) * 0x1p-20;
}

/* Sets the axes, and returns the lines that may hold a cell. */
static span set_axes(wf_viewport *viewport, const wf_layout *layout, wf_rect view) {
    wf_point zero = wf_layout_project(layout, 0, 0);
    wf_point down = wf_layout_vector(layout, viewport->down.x, viewport->down.y);
    wf_point along = wf_layout_vector(layout, viewport->along.x, viewport->along.y);
    wf_point normals[WF_MAX_AXES];
    viewport->axis_count = list_normals(layout, normals);
    for (int i = 0; i < viewport->axis_count; i++) {
        viewport->axes[i] = project_on_axis(layout, zero, view, normals[i]);
        viewport->axes[i].per_line = wf_point_dot(normals[i], down);
        viewport->axes[i].per_place = wf_point_dot(normals[i], along);
    }
    wf_point across = {-along.y, along.x};
    wf_axis axis = project_on_axis(layout, zero, view, across);
    return solve(axis.gap, wf_point_dot(across, down), axis.reach);
}

static wf_cell cell_at(const wf_viewport *viewport, int32_t line, int32_t place) {
    return (wf_cell){line * viewport->down.x + place * viewport->along.x,
                     line * viewport->down.y + place * viewport->along.y};
}

/* Whether the number could be that of a line or place within the limit on components. */
static bool may_fit(double number) {
    return fabs(number) <= 4 * WF_MAX_COMPONENT;
}

static bool fits(const wf_viewport *viewport, wf_grid grid, int32_t line, double place) {
    if (!may_fit(place)) {
        return false;
    }
    wf_cell cell = cell_at(viewport, line, (int32_t)place);
    return wf_cell_fits(grid, cell.x, cell.y);
}

static wf_status count_line(wf_viewport *viewport, wf_grid grid, int32_t line) {
    span places = places_on(viewport, line);
    double count = places.last - places.first + 1;
    if (count <= 0) {
        return WF_OK;
    }
    if (count + viewport->count > WF_MAX_VIEWPORT_CELLS) {
        return WF_TOO_LARGE;
    }
    if (!fits(viewport, grid, line, places.first) || !fits(viewport, grid, line, places.last)) {
        return WF_INVALID;
    }
    viewport->count += (uint32_t)count;
    viewport->widest = WF_MAX(viewport->widest, (uint32_t)count);
    return WF_OK;
}

wf_status wf_viewport_start(wf_viewport *viewport, const wf_layout *layout, wf_rect view) {
    *viewport = (wf_viewport){0};
    if (is_empty(view)) {
        return WF_OK;
    }
    choose_lines(layout, &viewport->down, &viewport->along);
    span lines = set_axes(viewport, layout, view);
    /* Of two lines in a row, at least one holds a cell. */
    if (!(lines.last - lines.first <= 2 * WF_MAX_VIEWPORT_CELLS)) {
        return WF_TOO_LARGE;
    }
    if (!may_fit(lines.first) || !may_fit(lines.last)) {
        return WF_INVALID;
    }
    for (int32_t line = (int32_t)lines.first; line <= (int32_t)lines.last; line++) {
        viewport->lines++;
        WF_TRY(count_line(viewport, layout->grid, line));
    }
    viewport->line = (int32_t)lines.first - 1;
    viewport->remaining = viewport->count;
    return WF_OK;
}

bool wf_viewport_next(wf_viewport *viewport, wf_cell *out) {
    if (viewport->remaining == 0) {
        return false;
    }
    viewport->remaining--;
    if (viewport->place++ == viewport->last_place) {
        span places;
        do {
            places = places_on(viewport, ++viewport->line);
        } while (places.first > places.last);
        viewport->place = (int32_t)places.first;
        viewport->last_place = (int32_t)places.last;
    }
    *out = cell_at(viewport, viewport->line, viewport->place);
    return true;
}
