#include "bind/sight/fog_dump.h"

#include "bind/formats/json_safe.h"
#include "bind/grid/cell.h"
#include "bind/grid/frame.h"
#include "bind/map/map.h"
#include "bind/map/region.h"

enum {
    FORMAT = 1
};

static bool is_id(lua_State *L, int at) {
    return lua_type(L, at) == LUA_TSTRING || isfinite(wfl_to_number(L, at));
}

static void set_item(lua_State *L, int position, int64_t value) {
    wfl_push_integer(L, value);
    lua_rawseti(L, -2, position);
}

static void push_lengths(lua_State *L, const wf_region *region) {
    wfl_charge(L, region->run_count);
    lua_createtable(L, 2 * (int)region->run_count, 0);
    wf_index at = 0;
    for (int i = 0; i < (int)region->run_count; i++) {
        set_item(L, 2 * i + 1, region->runs[i].first - at);
        at = region->runs[i].end;
        set_item(L, 2 * i + 2, at - region->runs[i].first);
    }
}

static void check_ids(lua_State *L, int viewers) {
    for (lua_pushnil(L); lua_next(L, viewers); lua_pop(L, 1)) {
        wfl_charge(L, 1);
        if (!is_id(L, -2)) {
            wfl_fail(L, "id: only viewers whose ids are strings or finite numbers can be dumped");
        }
    }
}

static void push_viewers(lua_State *L, int viewers) {
    check_ids(L, viewers);
    int count = wfl_push_sorted_keys(L, viewers, "id");
    int list = lua_gettop(L);
    for (int i = 1; i <= count; i++) {
        lua_createtable(L, 0, 2);
        lua_rawgeti(L, list, i);
        lua_pushvalue(L, -1);
        wfl_to_json_safe(L, "id");
        lua_setfield(L, -3, "id");
        lua_rawget(L, viewers);
        push_lengths(L, lua_touserdata(L, -1));
        lua_setfield(L, -3, "cells");
        lua_pop(L, 1);
        lua_rawseti(L, list, i);
    }
}

void wfl_push_fog_dump(lua_State *L, int explored, int viewers) {
    const wf_region *region = lua_touserdata(L, explored);
    const wf_frame *frame = &region->frame;
    lua_newtable(L);
    wfl_set_integer(L, "format", FORMAT);
    wfl_set_string(L, "grid", wfl_grid_names[frame->grid]);
    wfl_set_string(L, "offset", wfl_offset_names[frame->offset]);
    wfl_push_pair(L, frame->origin.col, frame->origin.row);
    lua_setfield(L, -2, "origin");
    wfl_set_integer(L, "width", frame->width);
    wfl_set_integer(L, "height", frame->height);
    push_lengths(L, region);
    lua_setfield(L, -2, "explored");
    push_viewers(L, viewers);
    lua_setfield(L, -2, "viewers");
}

static wfl_string describe_shape(const wf_frame *frame) {
    const char *offset = wfl_offset_names[frame->offset];
    return wfl_format("%d x %d %s%s%s from tile (%d, %d)", frame->width, frame->height,
                      offset ? offset : "", offset ? " " : "",
                      frame->grid == WF_HEX ? "hexes" : "squares", frame->origin.col,
                      frame->origin.row);
}

static void check_shape(lua_State *L, int dump, const wf_frame *frame) {
    wf_frame saved = wfl_read_frame(L, dump);
    saved.width = wfl_read_side(L, dump, "width");
    saved.height = wfl_read_side(L, dump, "height");
    saved.wrap_x = frame->wrap_x;
    saved.wrap_y = frame->wrap_y;
    if (!wf_frame_equal(&saved, frame)) {
        wfl_fail(L, "dump: it is of a map of %s, but this one has %s", describe_shape(&saved).text,
                 describe_shape(frame).text);
    }
}

static wf_index read_length(lua_State *L, const char *place, int position, wf_index most) {
    lua_rawgeti(L, -1, position);
    double length = wfl_to_number(L, -1);
    if (!(length >= 0 && length <= most) || floor(length) != length) {
        wfl_check_integer(L, -1, wfl_format("%s[%d]", place, position).text, 0, (int32_t)most);
    }
    lua_pop(L, 1);
    return (wf_index)length;
}

/* Replaces the list of lengths on top of the stack with a Region. */
static void to_region(lua_State *L, int map, const char *place, wfl_lease *lease) {
    const wf_frame *frame = &wfl_map_of(L, map)->frame;
    int count = (int)wfl_check_list(L, -1, place);
    if (count % 2 != 0) {
        wfl_fail(L, "%s: expected an even count of lengths, got %d", place, count);
    }
    wf_run run = {0, 0};
    lease->runs.count = 0;
    for (int i = 1; i < count; i += 2) {
        run.first = run.end + read_length(L, place, i, wf_frame_size(frame) - run.end);
        run.end = run.first + read_length(L, place, i + 1, wf_frame_size(frame) - run.first);
        if (run.first < run.end) {
            wfl_must(L, wf_runs_add(lease->workspace.allocator, &lease->runs, run));
        }
    }
    wfl_push_region(L, map, frame, &lease->runs);
    lua_replace(L, -2);
}

/* Stores the viewer on top of the stack in the table at `viewers`. */
static void read_viewer(lua_State *L, int map, const char *place, int viewers, wfl_lease *lease) {
    static const char *const keys[] = {"id", "cells", NULL};
    wfl_check_keys(L, -1, place, true, keys);
    wfl_string id_place = wfl_format("%s.id", place);
    lua_getfield(L, -1, "id");
    if (lua_istable(L, -1)) {
        wfl_from_json_safe(L, id_place.text);
    }
    if (!is_id(L, -1)) {
        wfl_expected(L, -1, id_place.text, "a string or a finite number");
    }
    lua_pushvalue(L, -1);
    lua_rawget(L, viewers);
    if (!lua_isnil(L, -1)) {
        wfl_fail(L, "%s: %s is there twice", id_place.text, wfl_describe(L, -2).text);
    }
    lua_pop(L, 1);
    lua_getfield(L, -2, "cells");
    to_region(L, map, wfl_format("%s.cells", place).text, lease);
    lua_rawset(L, viewers);
}

void wfl_read_fog_dump(lua_State *L, int map, int dump) {
    static const char *const keys[] = {"format", "grid",     "offset",  "origin", "width",
                                       "height", "explored", "viewers", NULL};
    wfl_check_table(L, dump, "dump");
    wfl_check_format(L, dump, "fog", FORMAT);
    wfl_check_keys(L, dump, "dump", false, keys);
    check_shape(L, dump, &wfl_map_of(L, map)->frame);
    wfl_lease *lease = wfl_begin_lease(L, map);
    lua_getfield(L, dump, "explored");
    to_region(L, map, "explored", lease);
    lua_newtable(L);
    int viewers = lua_gettop(L);
    lua_getfield(L, dump, "viewers");
    int count = (int)wfl_check_list(L, -1, "viewers");
    for (int i = 1; i <= count; i++) {
        lua_rawgeti(L, -1, i);
        read_viewer(L, map, wfl_format("viewers[%d]", i).text, viewers, lease);
        lua_pop(L, 1);
    }
    lua_pop(L, 1);
    wfl_end_lease(L, lease);
    lua_remove(L, viewers - 2);
}
