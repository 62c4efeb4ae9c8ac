#include "bind/frame.h"

#include "bind/cell.h"
#include "bind/map.h"

wf_tile wfl_check_tile(lua_State *L, int at, const char *place) {
    if (!lua_istable(L, at) || wfl_check_list(L, at, place) != 2) {
        wfl_expected(L, at, place, "{ col, row }");
    }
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
        wfl_fail(L, "size: %.0f x %.0f is too large (the limit is %d cells)", (double)width,
                 (double)height, WF_MAX_CELLS);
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
