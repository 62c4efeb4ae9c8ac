/* The methods of Mover that take a drawn route: follow, smooth and explain. */
#include "bind/grid/cell.h"
#include "bind/move/explain.h"
#include "bind/move/path.h"
#include "bind/move/query.h"
#include "bind/parts.h"
#include "core/result/pivots.h"
#include "core/result/smooth.h"

/* By wf_halt. */
static const char *const halt_names[] = {NULL, "budget", "blocked", "stopped", "not adjacent"};

/* Pushes a userdata that holds the cells of the list or Path at 2. */
static wf_drawing push_drawing(lua_State *L, wf_grid grid) {
    const wf_path *path = wfl_to_object(L, 2, &wfl_path_type);
    if (path ? path->frame.grid != grid : !lua_istable(L, 2)) {
        wfl_expected(
            L, 2, "route",
            wfl_format("a list of cells or a Path, on the %s grid", wfl_grid_names[grid]).text);
    }
    size_t count = path ? path->count : wfl_check_list(L, 2, "route");
    if (count == 0) {
        wfl_fail(L, "route: expected at least one cell, the unit's own");
    }
    wf_cell *cells = lua_newuserdata(L, count * sizeof *cells);
    for (size_t n = 0; n < count; n++) {
        cells[n] = path ? wf_index_cell(&path->frame, wf_path_cells(path)[n])
                        : wfl_check_cell_item(L, 2, "route", (int)n + 1, grid);
    }
    return (wf_drawing){cells, count};
}

static wf_drawing open_query(lua_State *L, wfl_query *query, int options,
                             const char *const keys[]) {
    wfl_mover *mover = wfl_self(L, &wfl_mover_type);
    lua_settop(L, options);
    wf_drawing drawing = push_drawing(L, mover->core.map->frame.grid);
    wfl_query_open(L, query, mover, 1, options, keys);
    query->core->workspace->work += drawing.count;
    return drawing;
}

static bool starts_on_map(const wfl_query *query, wf_drawing drawing) {
    return wf_cell_index(&query->mover->core.map->frame, drawing.cells[0]) != WF_NOWHERE;
}

static int return_reason(wfl_query *query, const char *why) {
    wfl_query_close(query);
    return wfl_return_reason(query->L, why);
}

static int mover_follow(lua_State *L) {
    static const char *const keys[] = {WFL_AROUND_KEYS, "per_turn", "ties", "facing", NULL};
    wfl_query query;
    wf_halt halt = WF_NO_HALT;
    wf_drawing drawing = open_query(L, &query, 4, keys);
    const wf_mover *mover = &query.mover->core;
    wf_cost budget = wfl_check_budget(L, 3, "budget");
    wf_cost per_turn = wfl_read_budget(L, 4, "per_turn", budget);
    wf_turn turn = wf_turn_of(&query.core->around, budget, per_turn);
    int facing = wfl_read_first_facing(L, 4, "facing", mover);
    if (!starts_on_map(&query, drawing)) {
        return return_reason(&query, "off map");
    }
    wfl_query_ready(&query);
    wfl_query_check(&query, mover->facing_bits > 0
                                ? wf_follow_with_pivots(query.core, drawing, facing, turn, &halt)
                                : wf_follow(query.core, drawing, turn, &halt));
    wfl_push_path(L, 1, &query.mover->core.map->frame, &query.core->route);
    wfl_query_close(&query);
    if (!halt) {
        return 1;
    }
    lua_pushstring(L, halt_names[halt]);
    return 2;
}

static int mover_smooth(lua_State *L) {
    wfl_query query;
    wf_halt halt = WF_NO_HALT;
    wf_drawing drawing = open_query(L, &query, 3, wfl_around_keys);
    wfl_refuse_pivot(L, &query.mover->core, "`smooth`");
    if (!starts_on_map(&query, drawing)) {
        return return_reason(&query, "off map");
    }
    wfl_query_ready(&query);
    wfl_query_check(&query, wf_smooth(query.core, drawing, &halt));
    if (halt) {
        return return_reason(&query, halt_names[halt]);
    }
    const wf_frame *frame = &query.mover->core.map->frame;
    const wf_indices *waypoints = &query.core->goals;
    wfl_new_list(L, waypoints->count, "route");
    for (size_t n = 0; n < waypoints->count; n++) {
        wfl_push_index(L, frame, waypoints->items[n]);
        lua_rawseti(L, -2, (int)n + 1);
    }
    wfl_query_close(&query);
    return 1;
}

/* All steps are judged before the first table is made, which could run a finalizer. */
static int mover_explain(lua_State *L) {
    static const char *const keys[] = {WFL_AROUND_KEYS, "facing", NULL};
    wfl_query query;
    wf_drawing drawing = open_query(L, &query, 3, keys);
    const wf_mover *mover = &query.mover->core;
    int facing = wfl_read_first_facing(L, 3, "facing", mover);
    wf_step *steps = lua_newuserdata(L, drawing.count * sizeof *steps);
    wfl_query_ready(&query);
    wfl_query_check(&query, wf_drawing_mark(query.core, drawing));
    if (mover->facing_bits > 0) {
        wfl_query_check(&query, wf_judge_with_pivots(query.core, drawing, facing, steps));
    }
    for (size_t n = 1; n < drawing.count && mover->facing_bits == 0; n++) {
        wfl_query_check(&query,
                        wf_drawing_step(query.core, drawing, n, WF_MAX_STEP_COST, &steps[n]));
    }
    wfl_query_close(&query);
    wfl_new_list(L, drawing.count - 1, "route");
    for (size_t n = 1; n < drawing.count; n++) {
        lua_createtable(L, 0, 6);
        wfl_push_wrapped_cell(L, &mover->map->frame, drawing.cells[n - 1]);
        lua_setfield(L, -2, "from");
        wfl_push_wrapped_cell(L, &mover->map->frame, drawing.cells[n]);
        lua_setfield(L, -2, "to");
        wfl_explain_step(L, mover, &steps[n]);
        lua_rawseti(L, -2, (int)n);
    }
    return 1;
}

void wfl_open_drawn_route(lua_State *L) {
    static const luaL_Reg methods[] = {{"follow", mover_follow},
                                       {"smooth", mover_smooth},
                                       {"explain", mover_explain},
                                       {NULL, NULL}};
    wfl_add_methods(L, &wfl_mover_type, methods);
}
