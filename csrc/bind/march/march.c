#include "bind/march/march.h"

#include "bind/grid/cell.h"
#include "bind/parts.h"
#include "core/march/position.h"

/* A march has no map, so all have one blank object in the registry as their owner. */
static const char owner_key = 0;

wf_march *wfl_new_march(lua_State *L, size_t waypoint_count, const char *place) {
    if (waypoint_count > WFL_MAX_LIST) {
        wfl_fail(L, "%s: %zu cells are too many for one march (the limit is %d)", place,
                 waypoint_count, WFL_MAX_LIST);
    }
    wfl_charge(L, waypoint_count);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &owner_key);
    wf_march *march = wfl_new(L, &wfl_march_type, wf_march_bytes(waypoint_count));
    wfl_copy_owner(L, -2);
    lua_remove(L, -2);
    return march;
}

void wfl_check_march_ends(lua_State *L, const wf_march *march) {
    const wf_cell ends[] = {march->from, march->to, march->home};
    for (size_t i = 0; i < WF_COUNT(ends); i++) {
        if (!wf_cell_fits(march->world.grid, ends[i].x, ends[i].y)) {
            wfl_fail(L, "wrap: an end wraps to %s, past the limit on coordinates, -%d to %d",
                     wfl_describe_cell(march->world.grid, ends[i]).text, WF_MAX_COMPONENT,
                     WF_MAX_COMPONENT);
        }
    }
}

void wfl_must_schedule(lua_State *L, wf_status status) {
    if (status != WF_OK) {
        wfl_fail(L, "duration: the march would go past the limit on times, -1e30 to 1e30");
    }
}

void wfl_push_position(lua_State *L, const wf_march *march, double now) {
    wf_point position = wf_march_position(march, now);
    wfl_push_number(L, position.x);
    wfl_push_number(L, position.y);
}

void wfl_push_march_cell(lua_State *L, const wf_march *march, double now) {
    wfl_push_kept_cell(L, 1, march->world.grid, wf_march_locate(march, now).cell);
}

static int march_arrived(lua_State *L) {
    const wf_march *march = wfl_self(L, &wfl_march_type);
    lua_pushboolean(L, wfl_check_number(L, 2, "now") >= march->arrive);
    return 1;
}

static int march_progress(lua_State *L) {
    const wf_march *march = wfl_self(L, &wfl_march_type);
    double now = wfl_check_number(L, 2, "now");
    wfl_push_number(L, wf_progress(march->depart, march->arrive, now));
    return 1;
}

static int march_remaining(lua_State *L) {
    const wf_march *march = wfl_self(L, &wfl_march_type);
    wfl_push_number(L, fmax(march->arrive - wfl_check_number(L, 2, "now"), 0));
    return 1;
}

static int march_position(lua_State *L) {
    const wf_march *march = wfl_self(L, &wfl_march_type);
    wfl_push_position(L, march, wfl_check_number(L, 2, "now"));
    return 2;
}

static int march_cell(lua_State *L) {
    const wf_march *march = wfl_self(L, &wfl_march_type);
    wfl_push_march_cell(L, march, wfl_check_number(L, 2, "now"));
    return 1;
}

static uint64_t count_entries(lua_State *L, const wf_march *march) {
    uint64_t estimate = wf_march_entry_estimate(march);
    if (estimate > WFL_MAX_LIST) {
        return estimate;
    }
    wfl_charge(L, estimate);
    uint64_t count = 1;
    for (wf_march_entry entry = wf_march_first_entry(march); wf_march_next_entry(march, &entry);) {
        count++;
    }
    return count;
}

static int march_timetable(lua_State *L) {
    const wf_march *march = wfl_self(L, &wfl_march_type);
    lua_settop(L, 1);
    uint64_t count = count_entries(L, march);
    wfl_new_list(L, count, "timetable");
    wfl_new_list(L, count, "timetable");
    wf_march_entry entry = wf_march_first_entry(march);
    double time = march->depart;
    for (int n = 1; n == 1 || wf_march_next_entry(march, &entry); n++) {
        time = n == 1 ? time : wf_march_time_at(march, entry.share, time);
        wfl_push_kept_cell(L, 1, march->world.grid, entry.cell);
        lua_rawseti(L, 2, n);
        wfl_push_number(L, time);
        lua_rawseti(L, 3, n);
    }
    return 2;
}

static int field(lua_State *L, void *self) {
    const wf_march *march = self;
    const struct {
        const char *key;
        const double *number;
        const wf_cell *cell;
    } fields[] = {
        {"arrive", .number = &march->arrive},     {"depart", .number = &march->depart},
        {"duration", .number = &march->duration}, {"distance", .number = &march->distance},
        {"from", .cell = &march->from},           {"to", .cell = &march->to},
        {"home", .cell = &march->home},
    };
    for (size_t i = 0; i < WF_COUNT(fields); i++) {
        if (!wfl_is_key(L, 2, fields[i].key)) {
            continue;
        }
        if (fields[i].cell) {
            wfl_push_kept_cell(L, 1, march->world.grid, *fields[i].cell);
        } else {
            wfl_push_number(L, *fields[i].number);
        }
        return 1;
    }
    if (wfl_is_key(L, 2, "speed") && march->pace.speed > 0) {
        wfl_push_number(L, march->pace.speed);
        return 1;
    }
    if (wfl_is_key(L, 2, "returning")) {
        lua_pushboolean(L, march->returning);
        return 1;
    }
    return 0;
}

static wfl_string describe(const void *self) {
    const wf_march *march = self;
    return wfl_format("March(%s to %s)", wfl_describe_cell(march->world.grid, march->from).text,
                      wfl_describe_cell(march->world.grid, march->to).text);
}

static const luaL_Reg methods[] = {
    {"arrived", march_arrived},
    {"progress", march_progress},
    {"remaining", march_remaining},
    {"position", march_position},
    {"cell", march_cell},
    {"timetable", march_timetable},
    {NULL, NULL},
};

const wfl_type wfl_march_type = {
    .name = "March",
    .methods = methods,
    .field = field,
    .describe = describe,
};

void wfl_open_march(lua_State *L) {
    wfl_define(L, &wfl_march_type);
    lua_newuserdata(L, 1);
    wfl_make_owner(L);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &owner_key);
}
