#include "bind/grid/frame.h"

const char *const wfl_offset_names[] = {"odd-r", "even-r", "odd-q", "even-q", NULL};

wf_index wfl_check_index(lua_State *L, int at, const char *place, const wf_frame *frame) {
    return wf_cell_index(frame, wfl_check_cell(L, at, place, frame->grid));
}

wf_index wfl_check_inside(lua_State *L, int at, const char *place, const wf_frame *frame) {
    wf_index index = wfl_check_index(L, at, place, frame);
    if (index == WF_NOWHERE) {
        wfl_fail(L, "%s: %s is off the map", place, wfl_describe(L, at).text);
    }
    return index;
}

void wfl_push_index(lua_State *L, const wf_frame *frame, wf_index index) {
    if (index == WF_NOWHERE) {
        lua_pushnil(L);
    } else {
        wfl_push_cell(L, frame->grid, wf_index_cell(frame, index));
    }
}

void wfl_push_wrapped_cell(lua_State *L, const wf_frame *frame, wf_cell cell) {
    wf_index index = wf_cell_index(frame, cell);
    wfl_push_cell(L, frame->grid, index == WF_NOWHERE ? cell : wf_index_cell(frame, index));
}

void wfl_push_numbered_cell(lua_State *L, int object, uint32_t number, const wf_frame *frame,
                            wf_index index) {
    int slot = WFL_FIRST_FREE_SLOT + (int)number;
    if (!wfl_push_slot(L, object, slot)) {
        lua_pop(L, 1);
        wfl_push_store(L, object);
        wfl_push_index(L, frame, index);
        lua_pushvalue(L, -1);
        lua_rawseti(L, -3, slot);
        lua_replace(L, -2);
    }
}

/* Tiles of a staggered map run up to twice as far as components. */
int32_t wfl_check_tile_number(lua_State *L, int at, const char *place) {
    return wfl_check_integer(L, at, place, -2 * WF_MAX_COMPONENT, 2 * WF_MAX_COMPONENT);
}

wf_tile wfl_check_tile(lua_State *L, int at, const char *place) {
    wfl_check_pair(L, at, place, "{ col, row }");
    int32_t numbers[2];
    for (int i = 0; i < 2; i++) {
        lua_rawgeti(L, at, i + 1);
        numbers[i] = wfl_check_component(L, -1, wfl_format("%s[%d]", place, i + 1).text);
        lua_pop(L, 1);
    }
    return (wf_tile){numbers[0], numbers[1]};
}

wf_frame wfl_read_frame(lua_State *L, int table) {
    static const char *const wraps[] = {"x", "y", "xy", NULL};
    int top = lua_gettop(L);
    table = lua_absindex(L, table);
    wf_frame frame = {0};
    lua_getfield(L, table, "grid");
    frame.grid = (wf_grid)wfl_check_choice(L, -1, "grid", wfl_grid_names);
    frame.offset = frame.grid == WF_HEX ? WF_ODD_R : WF_NO_OFFSET;
    if (wfl_field(L, table, "offset")) {
        frame.offset = (wf_offset)wfl_check_choice(L, -1, "offset", wfl_offset_names);
    }
    if (wfl_field(L, table, "origin")) {
        frame.origin = wfl_check_tile(L, -1, "origin");
    }
    if (wfl_field(L, table, "wrap") && lua_toboolean(L, -1)) {
        int axes = wfl_check_choice(L, -1, "wrap", wraps) + 1;
        frame.wrap_x = axes & 1;
        frame.wrap_y = axes & 2;
    }
    lua_settop(L, top);
    return frame;
}

int32_t wfl_read_side(lua_State *L, int table, const char *key) {
    lua_getfield(L, table, key);
    int32_t side = wfl_check_integer(L, -1, key, 1, WF_MAX_CELLS);
    lua_pop(L, 1);
    return side;
}

void wfl_size_frame(lua_State *L, wf_frame *frame, int64_t width, int64_t height) {
    if (width < 1 || height < 1) {
        wfl_fail(L, "size: a map needs at least one cell");
    }
    if (width > WF_MAX_CELLS / height) {
        wfl_fail(L, "size: %s x %s is too large (the limit is %d cells)",
                 wfl_format_number((double)width).text, wfl_format_number((double)height).text,
                 WF_MAX_CELLS);
    }
    frame->width = (int32_t)width;
    frame->height = (int32_t)height;
    if (wf_frame_has_odd_seam(frame)) {
        bool rows = wf_shifts_rows(frame->offset);
        wfl_fail(L, "wrap: an %s map needs an even %s to wrap in %s, got %d",
                 wfl_offset_names[frame->offset], rows ? "height" : "width", rows ? "y" : "x",
                 rows ? frame->height : frame->width);
    }
    if (!wf_frame_fits(frame)) {
        wfl_fail(L, "size: the map reaches past the limit on coordinates, -%d to %d",
                 WF_MAX_COMPONENT, WF_MAX_COMPONENT);
    }
    wf_frame_finish(frame);
}
