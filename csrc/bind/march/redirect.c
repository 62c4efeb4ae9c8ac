/* march:recall(now), march:redirect(now, to, options) and march:retime(now, options) */
#include "core/march/redirect.h"

#include "bind/grid/cell.h"
#include "bind/march/march.h"
#include "bind/march/options.h"
#include "bind/move/path.h"
#include "bind/parts.h"
#include "core/march/position.h"

static double check_now(lua_State *L) {
    lua_pushvalue(L, 2);
    return wfl_take_number(L, (wfl_march_keys){0}, "now", -WF_MAX_MAGNITUDE, WF_MAX_MAGNITUDE);
}

static int march_recall(lua_State *L) {
    const wf_march *march = wfl_self(L, &wfl_march_type);
    lua_settop(L, 2);
    double now = check_now(L);
    if (now >= march->arrive || march->returning) {
        return wfl_return_reason(L, now >= march->arrive ? "arrived" : "returning");
    }
    wf_march *out = wfl_new_march(L, wf_recall_count(march, now), "self");
    wfl_must_schedule(L, wf_march_recall(march, now, out));
    wfl_check_march_ends(L, out);
    return 1;
}

static wf_march *push_to_cell(lua_State *L, const wf_march *march, double now, wfl_march_keys keys,
                              wf_cell to) {
    wf_metric metric = wfl_read_metric(L, keys, march->world.grid, march->metric);
    wf_march *out = wfl_new_march(L, 0, "to");
    wf_redirect_start(march, now, &march->world, out);
    wf_march_set_line(out, to, metric);
    return out;
}

static wf_march *push_onto_path(lua_State *L, const wf_march *march, double now,
                                wfl_march_keys keys) {
    wfl_refuse_with_path(L, keys, "metric");
    const wf_path *path = wfl_check(L, 3, "to", &wfl_path_type);
    wf_grid grid = march->world.grid;
    wf_cell here = wf_march_locate(march, now).cell;
    wf_index first = wf_path_cells(path)[0];
    if (path->frame.grid != grid || wf_cell_index(&path->frame, here) != first) {
        wfl_fail(L, "to: the path starts at %s, but the march is at %s",
                 wfl_describe_cell(path->frame.grid, wf_index_cell(&path->frame, first)).text,
                 wfl_describe_cell(grid, here).text);
    }
    wf_march *out = wfl_new_march(L, path->count, "to");
    wf_redirect_start(march, now, &path->frame, out);
    wf_march_set_path(out, path);
    return out;
}

static wf_march *push_rest_of_path(lua_State *L, const wf_march *march, double now,
                                   wfl_march_keys keys) {
    wfl_refuse_with_path(L, keys, "metric");
    wf_march *out = wfl_new_march(L, wf_rest_count(march, now), "self");
    wf_redirect_start(march, now, &march->world, out);
    wf_march_set_rest_of_path(march, now, out);
    return out;
}

static wfl_march_keys check_pace_options(lua_State *L, int at) {
    static const char *const known[] = {"speed", "duration", "bonus", "round", "metric", NULL};
    if (!lua_isnil(L, at)) {
        wfl_check_keys(L, at, "options", false, known);
    }
    return (wfl_march_keys){.table = at};
}

/* Gives times to `out`, which is on top of the stack and goes on from `march`, and returns it. */
static int schedule(lua_State *L, const wf_march *march, double now, wfl_march_keys keys,
                    wf_march *out) {
    wfl_check_march_ends(L, out);
    wf_timing timing = wfl_read_timing(L, keys, &out->pace);
    timing.time = now;
    wfl_must_schedule(L, wf_redirect_schedule(march, timing, out));
    return 1;
}

static int march_redirect(lua_State *L) {
    const wf_march *march = wfl_self(L, &wfl_march_type);
    wf_grid grid = march->world.grid;
    lua_settop(L, 4);
    double now = check_now(L);
    const wfl_type *goal = wfl_type_of(L, 3);
    if (goal != &wfl_path_type && goal != &wfl_cell_types[grid]) {
        wfl_expected(L, 3, "to", wfl_format("a %s or a Path", wfl_grid_names[grid]).text);
    }
    wfl_march_keys keys = check_pace_options(L, 4);
    if (now >= march->arrive) {
        return wfl_return_reason(L, "arrived");
    }
    wf_march *out = goal == &wfl_path_type
                        ? push_onto_path(L, march, now, keys)
                        : push_to_cell(L, march, now, keys, wfl_check_cell(L, 3, "to", grid));
    return schedule(L, march, now, keys, out);
}

static int march_retime(lua_State *L) {
    const wf_march *march = wfl_self(L, &wfl_march_type);
    lua_settop(L, 3);
    double now = check_now(L);
    wfl_march_keys keys = check_pace_options(L, 3);
    if (now >= march->arrive) {
        return wfl_return_reason(L, "arrived");
    }
    wf_march *out = march->count ? push_rest_of_path(L, march, now, keys)
                                 : push_to_cell(L, march, now, keys, march->to);
    return schedule(L, march, now, keys, out);
}

void wfl_open_march_redirect(lua_State *L) {
    static const luaL_Reg methods[] = {{"recall", march_recall},
                                       {"redirect", march_redirect},
                                       {"retime", march_retime},
                                       {NULL, NULL}};
    wfl_add_methods(L, &wfl_march_type, methods);
}
