/* The methods of Layout that turn cells into pixels, and pixels into cells. */
#include "bind/grid/cell.h"
#include "bind/layout/layout.h"
#include "bind/layout/relief.h"
#include "bind/map/layer.h"
#include "bind/move/path.h"
#include "bind/parts.h"

static const wf_layout *self_layout(lua_State *L) {
    return wfl_self(L, &wfl_layout_type);
}

static int push_point(lua_State *L, wf_point point) {
    wfl_push_number(L, point.x);
    wfl_push_number(L, point.y);
    return 2;
}

static wf_point check_point(lua_State *L) {
    double x = wfl_check_finite(L, 2, "x");
    return (wf_point){x, wfl_check_finite(L, 3, "y")};
}

static double check_level(lua_State *L, int at) {
    return lua_isnoneornil(L, at) ? 0 : wfl_check_finite(L, at, "level");
}

/* How many pixels the level at `at` lifts a cell: it is nothing, a number or a Layer. */
static double check_lift(lua_State *L, int at, const wf_layout *layout, wf_cell cell) {
    if (lua_isnoneornil(L, at) || lua_type(L, at) == LUA_TNUMBER) {
        return check_level(L, at) * layout->rise;
    }
    if (wfl_type_of(L, at) != &wfl_layer_type) {
        wfl_expected(L, at, "level", "a number or a Layer of heights");
    }
    wf_relief relief = wfl_check_relief(L, at, "level", layout);
    return wf_relief_level(&relief, cell) * layout->rise;
}

/* The center of the cell at 2, lifted by the level at `level_at`. */
static wf_point check_center(lua_State *L, const wf_layout *layout, int level_at) {
    wf_cell cell = wfl_check_cell(L, 2, "cell", layout->grid);
    wf_point center = wf_layout_center(layout, cell);
    center.y -= check_lift(L, level_at, layout, cell);
    return center;
}

static int push_corner(lua_State *L, const wf_layout *layout, wf_point center, int corner) {
    wf_point from_center = layout->corners[corner % layout->corner_count];
    return push_point(L, (wf_point){center.x + from_center.x, center.y + from_center.y});
}

static int layout_box(lua_State *L) {
    const wf_layout *layout = self_layout(L);
    wf_cell cell = wfl_check_cell(L, 2, "cell", layout->grid);
    wf_point box = wf_layout_box(layout, cell);
    box.y -= check_lift(L, 3, layout, cell);
    push_point(L, box);
    push_point(L, layout->box);
    return 4;
}

static int layout_center(lua_State *L) {
    return push_point(L, check_center(L, self_layout(L), 3));
}

static int layout_corners(lua_State *L) {
    const wf_layout *layout = self_layout(L);
    wf_point center = check_center(L, layout, 3);
    for (int corner = 0; corner < layout->corner_count; corner++) {
        push_corner(L, layout, center, corner);
    }
    return 2 * layout->corner_count;
}

static int layout_edge(lua_State *L) {
    const wf_layout *layout = self_layout(L);
    wf_cell cell = wfl_check_cell(L, 2, "cell", layout->grid);
    wf_cell neighbor = wfl_check_cell(L, 3, "neighbor", layout->grid);
    wf_cell step = wf_cell_sub(neighbor, cell);
    wf_point center = wf_layout_center(layout, cell);
    if (!lua_isnoneornil(L, 4)) {
        wf_relief relief = wfl_check_relief(L, 4, "map", layout);
        center.y -= wf_relief_level(&relief, cell) * layout->rise;
        if (wf_length(layout->grid, wf_default_metric(layout->grid), step) != 1) {
            step = wf_frame_delta(&relief.map->frame, cell, neighbor);
        }
    }
    int stride = wf_direction_count(layout->grid) / layout->corner_count;
    for (int side = 0; side < layout->corner_count; side++) {
        if (wf_cell_equal(step, wf_direction_vector(layout->grid, side * stride))) {
            push_corner(L, layout, center, side + 1);
            push_corner(L, layout, center, side + 2);
            return 4;
        }
    }
    wfl_fail(L, "neighbor: %s shares no side with %s", wfl_describe(L, 3).text,
             wfl_describe(L, 2).text);
}

static double check_size(lua_State *L, int at, const char *place) {
    wfl_check_finite(L, at, place);
    return wfl_check_nonnegative(L, at, place);
}

static int layout_focus(lua_State *L) {
    wf_point corner = check_center(L, self_layout(L), 5);
    corner.x -= check_size(L, 3, "width") / 2;
    corner.y -= check_size(L, 4, "height") / 2;
    return push_point(L, corner);
}

static int layout_bounds(lua_State *L) {
    const wf_layout *layout = self_layout(L);
    wf_relief relief = wfl_measure_relief(L, 2, "map", layout);
    wf_rect bounds = wf_layout_bounds(layout, &relief.map->frame);
    bounds.top -= relief.range.highest * layout->rise;
    bounds.bottom -= relief.range.lowest * layout->rise;
    push_point(L, (wf_point){bounds.left, bounds.top});
    push_point(L, (wf_point){bounds.right - bounds.left, bounds.bottom - bounds.top});
    return 4;
}

static int layout_project(lua_State *L) {
    const wf_layout *layout = self_layout(L);
    wf_point position = check_point(L);
    wf_point pixel = wf_layout_project(layout, position.x, position.y);
    pixel.y -= check_level(L, 4) * layout->rise;
    return push_point(L, pixel);
}

static int layout_unproject(lua_State *L) {
    const wf_layout *layout = self_layout(L);
    wf_point pixel = check_point(L);
    pixel.y += check_level(L, 4) * layout->rise;
    return push_point(L, wf_layout_unproject(layout, pixel));
}

static int layout_depth(lua_State *L) {
    const wf_layout *layout = self_layout(L);
    wf_point position = check_point(L);
    wfl_push_number(L, wf_draw_depth(layout, position, check_level(L, 4)));
    return 1;
}

/* Cell `n`, from 0, of the Path or else of the list at 2. */
static wf_cell cell_along(lua_State *L, const wf_path *path, wf_grid grid, size_t n) {
    return path ? wf_index_cell(&path->frame, wf_path_cells(path)[n])
                : wfl_check_cell_item(L, 2, "path", (int)n + 1, grid);
}

static int layout_along(lua_State *L) {
    const wf_layout *layout = self_layout(L);
    const wf_path *path = wfl_to_object(L, 2, &wfl_path_type);
    size_t count = path ? path->count : lua_istable(L, 2) ? lua_rawlen(L, 2) : 0;
    if (count == 0) {
        wfl_expected(L, 2, "path", "a Path, or a list of at least one cell");
    }
    double t = fmin(fmax(wfl_check_number(L, 3, "t"), 0), (double)(count - 1));
    wf_relief relief = {0};
    if (!lua_isnoneornil(L, 4)) {
        relief = wfl_check_relief(L, 4, "heights", layout);
    }
    const wf_frame *frame = path ? &path->frame : relief.map ? &relief.map->frame : NULL;
    if (path) {
        wfl_must_draw(L, "path", layout, frame);
    }
    wf_cell from = cell_along(L, path, layout->grid, (size_t)floor(t));
    wf_cell to = cell_along(L, path, layout->grid, (size_t)ceil(t));
    wf_cell step = frame ? wf_frame_delta(frame, from, to) : wf_cell_sub(to, from);
    double part = t - floor(t);
    wf_point pixel = wf_layout_between(layout, from, to, step, part);
    if (relief.levels) {
        double level = wf_relief_level(&relief, from);
        pixel.y -= (level + (wf_relief_level(&relief, to) - level) * part) * layout->rise;
    }
    return push_point(L, pixel);
}

static int pick_column(lua_State *L, const wf_layout *layout, wf_point pixel) {
    wf_relief relief = wfl_measure_relief(L, 4, "map", layout);
    wf_relief_hit hit;
    uint64_t work = 0;
    wf_status status = wf_relief_pick(&relief, layout, pixel, &hit, &work);
    wfl_charge(L, work);
    wfl_must_sweep(L, "map", status);
    if (status == WF_NO_ANSWER) {
        return wfl_return_reason(L, "off map");
    }
    wfl_push_cell(L, layout->grid, hit.cell);
    lua_pushstring(L, hit.on_top ? "top" : "side");
    return 2;
}

static int layout_pick(lua_State *L) {
    const wf_layout *layout = self_layout(L);
    wf_point pixel = check_point(L);
    if (!lua_isnoneornil(L, 4)) {
        return pick_column(L, layout, pixel);
    }
    wf_cell cell;
    if (!wf_layout_pick(layout, pixel, &cell)) {
        wfl_fail(L, "x, y: the cell at (%s, %s) is past the limit on coordinates, -%d to %d",
                 wfl_format_number(pixel.x).text, wfl_format_number(pixel.y).text, WF_MAX_COMPONENT,
                 WF_MAX_COMPONENT);
    }
    wfl_push_cell(L, layout->grid, cell);
    return 1;
}

void wfl_open_pixels(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"box", layout_box},         {"center", layout_center},       {"corners", layout_corners},
        {"edge", layout_edge},       {"focus", layout_focus},         {"bounds", layout_bounds},
        {"project", layout_project}, {"unproject", layout_unproject}, {"pick", layout_pick},
        {"depth", layout_depth},     {"along", layout_along},         {NULL, NULL},
    };
    wfl_add_methods(L, &wfl_layout_type, methods);
}
