/* march:dump() */
#include "bind/cell.h"
#include "bind/map.h"
#include "bind/march/march.h"
#include "bind/state.h"
#include "core/march/decimal.h"

/* Lua's JSON encoders write this many significant digits. A number that needs more goes as text. */
enum {
    JSON_DIGITS = 14
};

static void push_exact(lua_State *L, double value) {
    wf_decimal decimal = wf_decimal_write(value);
    if (decimal.digits <= JSON_DIGITS) {
        wfl_push_number(L, value);
    } else {
        lua_pushstring(L, decimal.text);
    }
}

/* These set a key of the table on top of the stack. */
static void set_number(lua_State *L, const char *key, double value) {
    push_exact(L, value);
    lua_setfield(L, -2, key);
}

static void set_text(lua_State *L, const char *key, const char *text) {
    lua_pushstring(L, text);
    lua_setfield(L, -2, key);
}

static void set_pair(lua_State *L, const char *key, wf_point pair) {
    lua_createtable(L, 2, 0);
    push_exact(L, pair.x);
    lua_rawseti(L, -2, 1);
    push_exact(L, pair.y);
    lua_rawseti(L, -2, 2);
    lua_setfield(L, -2, key);
}

static void set_wrap(lua_State *L, const wf_frame *world) {
    lua_newtable(L);
    if (world->wrap_x) {
        set_number(L, "width", world->width);
    }
    if (world->wrap_y) {
        set_number(L, "height", world->height);
    }
    if (world->offset != WF_NO_OFFSET) {
        set_text(L, "offset", wfl_offset_names[world->offset]);
    }
    set_pair(L, "origin", (wf_point){world->origin.col, world->origin.row});
    lua_setfield(L, -2, "wrap");
}

static void set_path(lua_State *L, const wf_march *march) {
    int count = (int)march->count;
    wfl_charge(L, march->count);
    lua_createtable(L, 2 * count, 0);
    for (int i = 0; i < count; i++) {
        wfl_push_integer(L, march->waypoints[i].cell.x);
        lua_rawseti(L, -2, 2 * i + 1);
        wfl_push_integer(L, march->waypoints[i].cell.y);
        lua_rawseti(L, -2, 2 * i + 2);
    }
    lua_setfield(L, -2, "path");
    lua_createtable(L, count - 1, 0);
    for (int i = 1; i < count; i++) {
        wfl_push_integer(L, march->waypoints[i].reached - march->waypoints[i - 1].reached);
        lua_rawseti(L, -2, i);
    }
    lua_setfield(L, -2, "weights");
}

static void set_course(lua_State *L, const wf_march *march) {
    set_text(L, "grid", wfl_grid_names[march->world.grid]);
    set_pair(L, "from", wf_point_of(march->from));
    set_pair(L, "to", wf_point_of(march->to));
    set_number(L, "distance", march->distance);
    if (wf_frame_has_seam(&march->world)) {
        set_wrap(L, &march->world);
    }
    if (march->count) {
        set_path(L, march);
    } else {
        set_text(L, "metric", wfl_metric_names[march->metric]);
    }
}

static void set_bonuses(lua_State *L, const wf_pace *pace) {
    lua_createtable(L, (int)pace->bonus_count, 0);
    for (int i = 0; i < (int)pace->bonus_count; i++) {
        lua_createtable(L, 0, 2);
        set_number(L, "beyond", pace->bonuses[i].beyond);
        set_number(L, "factor", pace->bonuses[i].factor);
        lua_rawseti(L, -2, i + 1);
    }
    lua_setfield(L, -2, "bonus");
}

static void set_times(lua_State *L, const wf_march *march) {
    const wf_pace *pace = &march->pace;
    set_number(L, "depart", march->depart);
    set_number(L, "arrive", march->arrive);
    if (march->timed && !march->returning) {
        set_number(L, "duration", march->duration);
    } else if (pace->speed > 0) {
        set_number(L, "speed", pace->speed);
    }
    if (pace->round > 0) {
        set_number(L, "round", pace->round);
    }
    if (pace->bonus_count > 0) {
        set_bonuses(L, pace);
    }
}

static void set_turn(lua_State *L, const wf_march *march) {
    lua_createtable(L, 0, 4);
    set_pair(L, "shift", march->shift);
    set_pair(L, "home", wf_point_of(march->home));
    set_number(L, "since", march->since);
    lua_pushboolean(L, march->returning);
    lua_setfield(L, -2, "returning");
    lua_setfield(L, -2, "turned");
}

int wfl_march_dump(lua_State *L) {
    const wf_march *march = wfl_self(L, &wfl_march_type);
    lua_newtable(L);
    set_number(L, "format", WFL_MARCH_FORMAT);
    set_course(L, march);
    set_times(L, march);
    if (wf_march_has_turned(march)) {
        set_turn(L, march);
    }
    return 1;
}
