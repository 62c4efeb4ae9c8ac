#include "bind/march/options.h"

#include "bind/grid/cell.h"
#include "bind/grid/frame.h"
#include "bind/map/map.h"
#include "core/formats/number.h"

bool wfl_has_key(lua_State *L, wfl_march_keys keys, const char *key) {
    bool present = wfl_field(L, keys.table, key);
    lua_pop(L, present ? 1 : 0);
    return present;
}

/* In a dump, replaces the text of a number on top of the stack with that number. */
static void decode_number(lua_State *L, wfl_march_keys keys) {
    double value = 0;
    if (keys.is_dump && lua_type(L, -1) == LUA_TSTRING &&
        wf_read_decimal(wfl_to_text(L, -1), &value)) {
        lua_pop(L, 1);
        lua_pushnumber(L, value);
    }
}

double wfl_take_number(lua_State *L, wfl_march_keys keys, const char *place, double least,
                       double most) {
    decode_number(L, keys);
    double value = wfl_check_between(L, -1, place, least, most, NULL);
    lua_pop(L, 1);
    return value + 0.0; /* -0 becomes 0 */
}

double wfl_read_number(lua_State *L, wfl_march_keys keys, const char *key, double least) {
    lua_getfield(L, keys.table, key);
    return wfl_take_number(L, keys, key, least, WF_MAX_MAGNITUDE);
}

static double take_positive(lua_State *L, wfl_march_keys keys, const char *place) {
    decode_number(L, keys);
    wfl_check_between(L, -1, place, DBL_TRUE_MIN, HUGE_VAL, "a number above 0");
    return wfl_take_number(L, keys, place, 0, WF_MAX_MAGNITUDE);
}

static double take_slowest(lua_State *L, wfl_march_keys keys) {
    if (!lua_istable(L, -1)) {
        return take_positive(L, keys, "speed");
    }
    size_t count = wfl_check_list(L, -1, "speed");
    if (count == 0) {
        wfl_fail(L, "speed: expected at least one speed, got an empty list");
    }
    double slowest = HUGE_VAL;
    for (int n = 1; n <= (int)count; n++) {
        lua_rawgeti(L, -1, n);
        slowest = fmin(slowest, take_positive(L, keys, wfl_format("speed[%d]", n).text));
    }
    lua_pop(L, 1);
    return slowest;
}

static void take_bonus(lua_State *L, wfl_march_keys keys, const char *place, wf_pace *pace) {
    static const char *const known[] = {"beyond", "factor", NULL};
    wfl_options options = wfl_check_options(L, -1, place, true, known);
    wf_bonus bonus;
    bonus.beyond =
        wfl_take_number(L, keys, wfl_push_option(L, &options, "beyond"), 0, WF_MAX_MAGNITUDE);
    bonus.factor = wfl_take_number(L, keys, wfl_push_option(L, &options, "factor"), 0.001, 1000);
    lua_pop(L, 1);
    if (pace->bonus_count > 0 && bonus.beyond <= pace->bonuses[pace->bonus_count - 1].beyond) {
        wfl_fail(L, "%s.beyond: expected more than that of the bonus before it", place);
    }
    pace->bonuses[pace->bonus_count++] = bonus;
}

/* Whether the table on top of the stack is a list. An empty one is. */
static bool top_is_list(lua_State *L) {
    lua_pushnil(L);
    if (!lua_next(L, -2)) {
        return true;
    }
    lua_pop(L, 2);
    return lua_rawlen(L, -1) > 0;
}

static void take_bonuses(lua_State *L, wfl_march_keys keys, wf_pace *pace) {
    pace->bonus_count = 0;
    if (lua_toboolean(L, -1) && !(lua_istable(L, -1) && top_is_list(L))) {
        take_bonus(L, keys, "bonus", pace);
        return;
    }
    size_t count = lua_istable(L, -1) ? wfl_check_list(L, -1, "bonus") : 0;
    if (count > WF_MAX_BONUSES) {
        wfl_fail(L, "bonus: %zu are too many (the limit is %d)", count, WF_MAX_BONUSES);
    }
    for (int n = 1; n <= (int)count; n++) {
        lua_rawgeti(L, -1, n);
        take_bonus(L, keys, wfl_format("bonus[%d]", n).text, pace);
    }
    lua_pop(L, 1);
}

void wfl_read_pace(lua_State *L, wfl_march_keys keys, wf_pace *pace) {
    int top = lua_gettop(L);
    if (wfl_field(L, keys.table, "speed")) {
        pace->speed = take_slowest(L, keys);
    }
    if (wfl_field(L, keys.table, "bonus")) {
        take_bonuses(L, keys, pace);
    }
    if (wfl_field(L, keys.table, "round")) {
        pace->round = lua_toboolean(L, -1) ? take_positive(L, keys, "round") : 0;
    }
    lua_settop(L, top);
}

wf_timing wfl_read_timing(lua_State *L, wfl_march_keys keys, wf_pace *pace) {
    wfl_read_pace(L, keys, pace);
    if (!wfl_has_key(L, keys, "duration")) {
        if (pace->speed == 0) {
            wfl_fail(L, "speed: missing (a march needs a speed or a duration)");
        }
        return (wf_timing){0};
    }
    if (wfl_has_key(L, keys, "speed")) {
        wfl_fail(L, "duration: give either a speed or a duration, not both");
    }
    pace->speed = 0;
    return (wf_timing){.timed = true, .duration = wfl_read_number(L, keys, "duration", 0)};
}

wf_metric wfl_read_metric(lua_State *L, wfl_march_keys keys, wf_grid grid, wf_metric fallback) {
    if (!wfl_field(L, keys.table, "metric")) {
        return fallback;
    }
    wf_metric metric = wfl_check_metric(L, -1, "metric", grid, fallback);
    lua_pop(L, 1);
    return metric;
}

static int32_t read_side(lua_State *L, int table, const char *key, bool *wraps) {
    *wraps = wfl_field(L, table, key);
    const int32_t most = 2 * WF_MAX_COMPONENT + 1;
    return *wraps ? wfl_check_integer(L, -1, wfl_format("wrap.%s", key).text, 1, most) : 1;
}

static void read_wrap_table(lua_State *L, int table, wf_frame *frame) {
    static const char *const known[] = {"width", "height", "origin", "offset", NULL};
    if (!lua_istable(L, table)) {
        wfl_expected(L, table, "wrap", "a table such as { width = 100 }, or a Map");
    }
    wfl_check_keys(L, table, "wrap", true, known);
    frame->width = read_side(L, table, "width", &frame->wrap_x);
    frame->height = read_side(L, table, "height", &frame->wrap_y);
    if (wfl_field(L, table, "origin")) {
        frame->origin = wfl_check_tile(L, lua_gettop(L), "wrap.origin");
    }
    if (wfl_field(L, table, "offset")) {
        frame->offset = (wf_offset)wfl_check_choice(L, -1, "wrap.offset", wfl_offset_names);
    }
    if (wf_frame_has_odd_seam(frame)) {
        bool rows = wf_shifts_rows(frame->offset);
        wfl_fail(L, "wrap.%s: an %s world needs an even number, got %d", rows ? "height" : "width",
                 wfl_offset_names[frame->offset], rows ? frame->height : frame->width);
    }
    if (!wf_frame_fits(frame)) {
        wfl_fail(L, "wrap: the world reaches past the limit on coordinates, -%d to %d",
                 WF_MAX_COMPONENT, WF_MAX_COMPONENT);
    }
}

wf_frame wfl_read_world(lua_State *L, wfl_march_keys keys, wf_grid grid) {
    int top = lua_gettop(L);
    wf_frame frame = {.grid = grid, .offset = grid == WF_HEX ? WF_ODD_R : WF_NO_OFFSET};
    if (wfl_field(L, keys.table, "wrap") && lua_toboolean(L, -1)) {
        if (wfl_type_of(L, -1) == &wfl_map_type) {
            frame = wfl_check_map(L, -1, "wrap")->frame;
        } else {
            read_wrap_table(L, top + 1, &frame);
        }
    }
    if (frame.grid != grid) {
        wfl_fail(L, "wrap: expected a %s map, got a %s map", wfl_grid_names[grid],
                 wfl_grid_names[frame.grid]);
    }
    lua_settop(L, top);
    return frame;
}

void wfl_refuse_with_path(lua_State *L, wfl_march_keys keys, const char *key) {
    wfl_refuse_key(L, keys.table, key, "a march along a path takes this from the path");
}
