/* wf.march(options) */
#include "bind/grid/cell.h"
#include "bind/march/dump.h"
#include "bind/march/march.h"
#include "bind/march/options.h"
#include "bind/move/path.h"
#include "bind/parts.h"

static wf_march *push_straight(lua_State *L, wfl_march_keys keys) {
    wf_grid grid = WF_SQUARE;
    lua_getfield(L, keys.table, "from");
    wf_cell from = wfl_check_any_cell(L, -1, "from", &grid);
    lua_getfield(L, keys.table, "to");
    wf_cell to = wfl_check_cell(L, -1, "to", grid);
    wf_frame frame = wfl_read_world(L, keys, grid);
    wf_metric metric = wfl_read_metric(L, keys, grid, WF_EUCLIDEAN);
    wf_march *march = wfl_new_march(L, 0, "to");
    wf_march_start(march, &frame, from, (wf_point){0, 0});
    wf_march_set_line(march, to, metric);
    wfl_check_march_ends(L, march);
    return march;
}

static wf_march *push_along_path(lua_State *L, wfl_march_keys keys) {
    static const char *const refused[] = {"from", "to", "metric", "wrap"};
    for (size_t i = 0; i < WF_COUNT(refused); i++) {
        wfl_refuse_with_path(L, keys, refused[i]);
    }
    lua_getfield(L, keys.table, "path");
    const wf_path *path = wfl_check(L, -1, "path", &wfl_path_type);
    wf_march *march = wfl_new_march(L, path->count, "path");
    wf_cell from = wf_index_cell(&path->frame, wf_path_cells(path)[0]);
    wf_march_start(march, &path->frame, from, (wf_point){0, 0});
    wf_march_set_path(march, path);
    return march;
}

static int march_create(lua_State *L) {
    static const char *const known[] = {"from",   "to",    "path",  "speed",  "duration", "depart",
                                        "arrive", "bonus", "round", "metric", "wrap",     NULL};
    lua_settop(L, 1);
    wfl_march_keys keys = {.table = 1};
    if (wfl_has_key(L, keys, "format")) {
        wfl_restore_march(L, 1);
        return 1;
    }
    wfl_check_keys(L, 1, "options", false, known);
    wf_march *march =
        wfl_has_key(L, keys, "path") ? push_along_path(L, keys) : push_straight(L, keys);
    wf_timing timing = wfl_read_timing(L, keys, &march->pace);
    timing.arriving = wfl_has_key(L, keys, "arrive");
    if (timing.arriving == wfl_has_key(L, keys, "depart")) {
        wfl_fail(L, "%s",
                 timing.arriving ? "arrive: give either depart or arrive, not both"
                                 : "depart: missing (a march needs depart or arrive)");
    }
    timing.time =
        wfl_read_number(L, keys, timing.arriving ? "arrive" : "depart", -WF_MAX_MAGNITUDE);
    wfl_must_schedule(L, wf_march_schedule(march, timing));
    return 1;
}

void wfl_open_march_create(lua_State *L) {
    static const luaL_Reg functions[] = {{"march", march_create}, {NULL, NULL}};
    wfl_set_functions(L, functions);
}
