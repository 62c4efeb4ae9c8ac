#include "core/grid/layout.h"

#include <math.h>

#include "core/base/numeric.h"

/* From a square's center to the corner between the two sides that it owns. */
static wf_point owned_corner(const wf_layout *layout) {
    return (wf_point){-(layout->step_x.x + layout->step_y.x) / 2,
                      -(layout->step_x.y + layout->step_y.y) / 2};
}

static void finish_squares(wf_layout *layout, wf_point corners[]) {
    double width = layout->width;
    double height = layout->height;
    bool diamond = layout->kind == WF_ISOMETRIC;
    wf_point x = diamond ? (wf_point){width / 2, height / 2} : (wf_point){width, layout->skew.y};
    wf_point y = diamond ? (wf_point){-width / 2, height / 2} : (wf_point){layout->skew.x, height};
    layout->step_x = x;
    layout->step_y = y;
    layout->box = (wf_point){fabs(x.x) + fabs(y.x), fabs(x.y) + fabs(y.y)};
    corners[0] = owned_corner(layout);
    corners[1] = (wf_point){(x.x - y.x) / 2, (x.y - y.y) / 2};
}

static void finish_hexes(wf_layout *layout, wf_point corners[]) {
    wf_point half = {layout->width / 2, layout->height / 2};
    double half_side = layout->side / 2;
    layout->box = (wf_point){layout->width, layout->height};
    if (layout->kind == WF_POINTY) {
        layout->step_x = (wf_point){layout->width, 0};
        layout->step_y = (wf_point){half.x, half.y + half_side};
        corners[0] = (wf_point){0, -half.y};
        corners[1] = (wf_point){half.x, -half_side};
        corners[2] = (wf_point){half.x, half_side};
    } else {
        layout->step_x = (wf_point){half.x + half_side, half.y};
        layout->step_y = (wf_point){0, layout->height};
        corners[0] = (wf_point){half_side, -half.y};
        corners[1] = (wf_point){half.x, 0};
        corners[2] = (wf_point){half_side, half.y};
    }
}

void wf_layout_finish(wf_layout *layout) {
    bool hexes = layout->kind == WF_POINTY || layout->kind == WF_FLAT;
    layout->grid = hexes ? WF_HEX : WF_SQUARE;
    layout->corner_count = hexes ? 6 : 4;
    int half = layout->corner_count / 2;
    wf_point corners[WF_MAX_CORNERS / 2]; /* before rotation; the others lie opposite */
    (hexes ? finish_hexes : finish_squares)(layout, corners);
    for (int i = 0; i < layout->corner_count; i++) {
        int n = (i + layout->turns) % layout->corner_count;
        wf_point corner = corners[n % half];
        layout->corners[i] = n < half ? corner : (wf_point){-corner.x, -corner.y};
    }
}

wf_layout wf_default_layout(const wf_frame *frame) {
    wf_layout layout = {.kind = WF_ORTHOGONAL, .width = 32, .height = 32};
    if (frame->grid == WF_HEX && wf_shifts_rows(frame->offset)) {
        layout = (wf_layout){.kind = WF_POINTY, .width = 28, .height = 32, .side = 16};
    } else if (frame->grid == WF_HEX) {
        layout = (wf_layout){.kind = WF_FLAT, .width = 32, .height = 28, .side = 16};
    } else if (frame->offset != WF_NO_OFFSET) {
        layout = (wf_layout){.kind = WF_ISOMETRIC, .width = 64, .height = 32};
    }
    layout.origin.x = frame->offset == WF_EVEN_R ? layout.width / 2 : 0;
    layout.origin.y = frame->offset == WF_EVEN_Q ? layout.height / 2 : 0;
    layout.rise = layout.height / 2;
    wf_layout_finish(&layout);
    return layout;
}

wf_point wf_layout_project(const wf_layout *layout, double x, double y) {
    wf_point moved = wf_layout_vector(layout, x, y);
    return (wf_point){layout->origin.x + moved.x + layout->box.x / 2,
                      layout->origin.y + moved.y + layout->box.y / 2};
}

wf_point wf_layout_unproject(const wf_layout *layout, wf_point pixel) {
    wf_point zero = wf_layout_project(layout, 0, 0);
    wf_point rotated = wf_point_in_basis(layout->step_x, layout->step_y, wf_point_sub(pixel, zero));
    return wf_point_rotate(layout->grid, rotated, -layout->turns);
}

wf_point wf_layout_box(const wf_layout *layout, wf_cell cell) {
    return wf_point_add(layout->origin, wf_layout_vector(layout, cell.x, cell.y));
}

wf_point wf_layout_between(const wf_layout *layout, wf_cell from, wf_cell to, wf_cell step,
                           double part) {
    wf_cell nearer = part < 0.5 ? from : to;
    double times = part < 0.5 ? part : part - 1;
    return wf_layout_project(layout, nearer.x + step.x * times, nearer.y + step.y * times);
}

/* The first two and the last two of `count` lines, by `n` from 0 to 3. */
static int32_t outer_line(int n, int32_t count) {
    return n < 2 ? WF_MIN(n, count - 1) : WF_MAX(count - 4 + n, 0);
}

/* Not fmin and fmax: GCC 12 for aarch64 crashes when it vectorizes them in this loop. */
wf_rect wf_layout_bounds(const wf_layout *layout, const wf_frame *frame) {
    wf_rect bounds = {HUGE_VAL, HUGE_VAL, -HUGE_VAL, -HUGE_VAL};
    for (int i = 0; i < 16; i++) {
        wf_spot spot = {outer_line(i % 4, frame->width), outer_line(i / 4, frame->height)};
        wf_point box = wf_layout_box(layout, wf_spot_cell(frame, spot));
        bounds.left = WF_MIN(bounds.left, box.x);
        bounds.top = WF_MIN(bounds.top, box.y);
        bounds.right = WF_MAX(bounds.right, box.x + layout->box.x);
        bounds.bottom = WF_MAX(bounds.bottom, box.y + layout->box.y);
    }
    return bounds;
}

/* Cuts the plane into bricks, each from a hexagon's top to the foot of its upright sides. A brick's
 * two upper corners belong to the row above. */
static wf_point pick_pointy(wf_point pixel, double width, double height, double side) {
    double cap = (height - side) / 2;
    double r = floor(pixel.y / (cap + side));
    double along = pixel.x - r * (width / 2);
    double q = floor(along / width);
    double from_middle = along - q * width - width / 2;
    double from_top = pixel.y - r * (cap + side);
    if (from_top * (width / 2) < fabs(from_middle) * cap) {
        return (wf_point){from_middle > 0 ? q + 1 : q, r - 1};
    }
    return (wf_point){q, r};
}

static wf_point pick_anywhere(const wf_layout *layout, wf_point pixel) {
    wf_point moved = wf_point_sub(pixel, layout->origin);
    if (layout->kind == WF_POINTY) {
        return pick_pointy(moved, layout->width, layout->height, layout->side);
    }
    if (layout->kind == WF_FLAT) {
        wf_point turned = {moved.y, moved.x};
        wf_point cell = pick_pointy(turned, layout->height, layout->width, layout->side);
        return (wf_point){cell.y, cell.x};
    }
    wf_point corner = owned_corner(layout);
    moved.x -= layout->box.x / 2 + corner.x;
    moved.y -= layout->box.y / 2 + corner.y;
    wf_point cell = wf_point_in_basis(layout->step_x, layout->step_y, moved);
    return (wf_point){floor(cell.x), floor(cell.y)};
}

bool wf_layout_pick(const wf_layout *layout, wf_point pixel, wf_cell *out) {
    wf_point cell = wf_point_rotate(layout->grid, pick_anywhere(layout, pixel), -layout->turns);
    if (!(fabs(cell.x) <= WF_MAX_COMPONENT && fabs(cell.y) <= WF_MAX_COMPONENT)) {
        return false;
    }
    *out = (wf_cell){(int32_t)cell.x, (int32_t)cell.y};
    return wf_cell_fits(layout->grid, out->x, out->y);
}
