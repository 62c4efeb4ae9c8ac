#include "bind/march/dump.h"

#include "bind/grid/cell.h"
#include "bind/map/map.h"
#include "bind/march/march.h"
#include "bind/march/options.h"
#include "bind/parts.h"
#include "core/formats/number.h"

enum {
    FORMAT = 1
};

/* A number that JSON libraries would round goes as text. */
static void push_exact(lua_State *L, double value) {
    if (wf_fits_json(value)) {
        wfl_push_number(L, value);
    } else {
        lua_pushstring(L, wf_write_decimal(value).bytes);
    }
}

/* These set a key of the table on top of the stack. */
static void set_number(lua_State *L, const char *key, double value) {
    push_exact(L, value);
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
        wfl_set_string(L, "offset", wfl_offset_names[world->offset]);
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
    wfl_set_string(L, "grid", wfl_grid_names[march->world.grid]);
    set_pair(L, "from", wf_point_of(march->from));
    set_pair(L, "to", wf_point_of(march->to));
    set_number(L, "distance", march->distance);
    if (wf_frame_has_seam(&march->world)) {
        set_wrap(L, &march->world);
    }
    if (march->count) {
        set_path(L, march);
    } else {
        wfl_set_string(L, "metric", wfl_metric_names[march->metric]);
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

static int march_dump(lua_State *L) {
    const wf_march *march = wfl_self(L, &wfl_march_type);
    lua_newtable(L);
    set_number(L, "format", FORMAT);
    set_course(L, march);
    set_times(L, march);
    if (wf_march_has_turned(march)) {
        set_turn(L, march);
    }
    return 1;
}

/* What the dump says of a march that was redirected or recalled. */
typedef struct turn {
    bool present, returning;
    wf_point shift;
    wf_cell home;
    double since;
} turn;

_Noreturn static void damaged(lua_State *L, const char *key) {
    wfl_fail(L, "%s: does not agree with the rest of the dump, which must be damaged", key);
}

/* Items `n` and `n + 1` of the list on top of the stack. */
static wf_cell cell_in_list(lua_State *L, int n, const char *place, wf_grid grid) {
    lua_rawgeti(L, -1, n);
    lua_rawgeti(L, -2, n + 1);
    wf_cell cell;
    cell.x = wfl_check_component(L, -2, place);
    cell.y = wfl_check_component(L, -1, place);
    lua_pop(L, 2);
    if (!wf_cell_fits(grid, cell.x, cell.y)) {
        wfl_fail(L, "%s: %s is out of range", place, wfl_describe_cell(grid, cell).text);
    }
    return cell;
}

static void push_pair(lua_State *L, int table, const char *key, const char *place) {
    lua_getfield(L, table, key);
    wfl_check_pair(L, -1, place, "a list of two numbers");
}

static wf_cell read_cell(lua_State *L, int table, const char *key, const char *place,
                         const wf_frame *world) {
    push_pair(L, table, key, place);
    wf_cell cell = cell_in_list(L, 1, place, world->grid);
    lua_pop(L, 1);
    if (!wf_cell_equal(cell, wf_canonical_cell(world, cell))) {
        damaged(L, place);
    }
    return cell;
}

static turn read_turn(lua_State *L, wfl_march_keys keys, const wf_frame *world) {
    static const char *const known[] = {"shift", "home", "since", "returning", NULL};
    turn out = {.present = wfl_field(L, keys.table, "turned")};
    if (!out.present) {
        return out;
    }
    int table = lua_gettop(L);
    wfl_check_keys(L, table, "turned", true, known);
    out.home = read_cell(L, table, "home", "turned.home", world);
    lua_getfield(L, table, "since");
    out.since = wfl_take_number(L, keys, "turned.since", -WF_MAX_MAGNITUDE, WF_MAX_MAGNITUDE);
    lua_getfield(L, table, "returning");
    out.returning = wfl_check_boolean(L, -1, "turned.returning");
    push_pair(L, table, "shift", "turned.shift");
    const double most = 1.5; /* a march is never more than a cell from the center of its own */
    lua_rawgeti(L, -1, 1);
    out.shift.x = wfl_take_number(L, keys, "turned.shift[1]", -most, most);
    lua_rawgeti(L, -1, 2);
    out.shift.y = wfl_take_number(L, keys, "turned.shift[2]", -most, most);
    lua_settop(L, table - 1);
    return out;
}

/* The count of waypoints, which is 0 if the march is straight. */
static size_t count_waypoints(lua_State *L, wfl_march_keys keys) {
    if (!wfl_has_key(L, keys, "path") && !wfl_has_key(L, keys, "weights")) {
        return 0;
    }
    wfl_refuse_with_path(L, keys, "metric");
    lua_getfield(L, keys.table, "weights");
    size_t count = wfl_check_list(L, -1, "weights") + 1;
    lua_getfield(L, keys.table, "path");
    if (wfl_check_list(L, -1, "path") != 2 * count || count < 2) {
        damaged(L, "path");
    }
    lua_pop(L, 2);
    return count;
}

static void read_waypoints(lua_State *L, wfl_march_keys keys, int count, wf_march *march) {
    lua_getfield(L, keys.table, "weights");
    wfl_check_table(L, -1, "weights");
    lua_getfield(L, keys.table, "path");
    wfl_check_table(L, -1, "path");
    wf_cost reached = 0;
    for (int i = 0; i < count; i++) {
        if (i > 0) {
            lua_rawgeti(L, -2, i);
            double weight = wfl_take_number(L, keys, "weights", 1, 4 * (double)WF_MAX_STEP_COST);
            if (weight != floor(weight)) {
                damaged(L, "weights");
            }
            reached += (wf_cost)weight;
        }
        wf_cell cell = cell_in_list(L, 2 * i + 1, "path", march->world.grid);
        if (!wf_cell_equal(cell, i ? wf_canonical_cell(&march->world, cell) : march->from)) {
            damaged(L, "path");
        }
        march->waypoints[i] = (wf_waypoint){reached, cell};
    }
    lua_pop(L, 2);
}

static void read_course(lua_State *L, wfl_march_keys keys, size_t count, wf_march *march) {
    wf_cell to = read_cell(L, keys.table, "to", "to", &march->world);
    double distance = wfl_read_number(L, keys, "distance", 0);
    if (count) {
        read_waypoints(L, keys, (int)count, march);
        wf_march_set_waypoints(march, (uint32_t)count, distance);
    } else if (wfl_has_key(L, keys, "metric")) {
        wf_march_set_line(march, to, wfl_read_metric(L, keys, march->world.grid, WF_EUCLIDEAN));
    } else {
        wfl_fail(L, "metric: missing (a dump has a metric or a path)");
    }
    if (!wf_cell_equal(to, march->to)) {
        damaged(L, "to");
    }
    if (distance != march->distance) {
        damaged(L, "distance");
    }
}

static wf_timing read_timing(lua_State *L, wfl_march_keys keys, turn turned, wf_march *march) {
    double depart = wfl_read_number(L, keys, "depart", -WF_MAX_MAGNITUDE);
    if (turned.present && turned.since > depart) {
        damaged(L, "turned.since");
    }
    if (!turned.returning) {
        wf_timing timing = wfl_read_timing(L, keys, &march->pace);
        timing.time = depart;
        return timing;
    }
    if (!wf_cell_equal(turned.home, march->to) || wfl_has_key(L, keys, "duration")) {
        damaged(L, "turned.returning");
    }
    wfl_read_pace(L, keys, &march->pace);
    return (wf_timing){depart, .timed = true, .duration = depart - turned.since};
}

/* Either of the two times may be the one that was given. */
static void schedule(lua_State *L, wf_timing timing, double arrive, wf_march *march) {
    double depart = timing.time;
    if (wf_march_schedule(march, timing) == WF_OK && march->arrive == arrive) {
        return;
    }
    timing.time = arrive;
    timing.arriving = true;
    if (wf_march_schedule(march, timing) != WF_OK || march->depart != depart) {
        damaged(L, "arrive");
    }
}

static wf_frame read_world(lua_State *L, wfl_march_keys keys) {
    static const char *const known[] = {
        "format", "grid",   "wrap",  "from",     "to",    "distance", "metric", "path", "weights",
        "depart", "arrive", "speed", "duration", "round", "bonus",    "turned", NULL};
    wfl_check_format(L, keys.table, "march", FORMAT);
    wfl_check_keys(L, keys.table, "dump", false, known);
    lua_getfield(L, keys.table, "grid");
    wf_grid grid = (wf_grid)wfl_check_choice(L, -1, "grid", wfl_grid_names);
    lua_pop(L, 1);
    wf_frame frame = wfl_read_world(L, keys, grid);
    return wf_march_world(&frame);
}

void wfl_restore_march(lua_State *L, int at) {
    wfl_march_keys keys = {lua_absindex(L, at), .is_dump = true};
    wf_frame world = read_world(L, keys);
    wf_cell from = read_cell(L, keys.table, "from", "from", &world);
    turn turned = read_turn(L, keys, &world);
    size_t count = count_waypoints(L, keys);

    wf_march *march = wfl_new_march(L, count, "path");
    wf_march_start(march, &world, from, turned.shift);
    read_course(L, keys, count, march);
    march->returning = turned.returning;
    wf_timing timing = read_timing(L, keys, turned, march);
    schedule(L, timing, wfl_read_number(L, keys, "arrive", -WF_MAX_MAGNITUDE), march);
    if (turned.present) {
        march->home = turned.home;
        march->since = turned.since;
    }
}

void wfl_open_march_dump(lua_State *L) {
    static const luaL_Reg methods[] = {{"dump", march_dump}, {NULL, NULL}};
    wfl_add_methods(L, &wfl_march_type, methods);
}
