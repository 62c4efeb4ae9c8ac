#include "bind/sight/vision.h"

#include "bind/grid/cell.h"
#include "bind/map/layer.h"
#include "bind/map/map.h"
#include "bind/map/region.h"
#include "bind/parts.h"
#include "bind/sight/flood_model.h"
#include "bind/sight/rules.h"
#include "core/grid/line.h"
#include "core/sight/light.h"
#include "core/sight/line_rules.h"
#include "core/sight/view.h"

static int map_vision(lua_State *L) {
    wf_map *map = wfl_self_map(L);
    lua_settop(L, 2);
    wf_vision *vision = wfl_new(L, &wfl_vision_type, sizeof *vision);
    wfl_copy_owner(L, 1);
    wf_vision_init(vision, wfl_allocator(L), map);
    if (!lua_isnil(L, 2)) {
        wfl_read_vision_rules(L, 2, vision);
    }
    if (vision->model == WF_SIGHT_FLOOD) {
        wfl_make_flood_mover(L, 3, 2);
    }
    wfl_must(L, wf_vision_refresh(vision));
    wfl_charge(L, vision->terrains.count);
    return 1;
}

static wf_cone read_cone(lua_State *L, int options, wf_grid grid) {
    bool has_arc = wfl_field(L, options, "arc");
    double arc = has_arc ? wfl_check_between(L, -1, "arc", 0, 360, "0 to 360 degrees")
                         : wfl_default_arc(grid);
    if (!wfl_field(L, options, "facing")) {
        if (has_arc) {
            wfl_fail(L, "arc: needs the option facing");
        }
        return (wf_cone){0};
    }
    wf_cell facing = wfl_check_cell(L, -1, "facing", grid);
    if (facing.x == 0 && facing.y == 0) {
        wfl_expected(L, -1, "facing", "a direction");
    }
    return wf_cone_make(facing, arc, 1e-12);
}

static const wf_runs *read_blocked(lua_State *L, const wf_vision *vision, wfl_lease *lease) {
    if (vision->model != WF_SIGHT_LINE) {
        wfl_fail(L, "blocked: needs a vision with model = \"line\"");
    }
    wfl_read_runs(L, -1, "blocked", vision->map, lease);
    return lease->runs.count > 0 ? &lease->runs : NULL;
}

/* Blocked cells go into the lease's runs. It may push a value, which must stay on the stack. */
static wf_sight_query read_query(lua_State *L, int from, int radius, int options,
                                 const wf_vision *vision, wfl_lease *lease) {
    static const char *const keys[] = {"metric", "facing", "arc", "blocked", "light", NULL};
    const wf_frame *frame = &vision->map->frame;
    wf_sight_query query = {.metric = vision->metric};
    wf_sight_set_viewer(&query, frame, wfl_check_index(L, from, "from", frame));
    query.radius = wfl_has_number_before_options(L, radius, "radius")
                       ? wfl_check_nonnegative(L, radius, "radius")
                       : HUGE_VAL;
    if (lua_isnil(L, options)) {
        return query;
    }
    int top = lua_gettop(L);
    wf_grid grid = frame->grid;
    if (wfl_field(L, options, "toward")) {
        wfl_fail(L, "toward: unknown key (use facing, which is a vector such as target - from, or "
                    "map:vector(from, target) across a seam)");
    }
    wfl_check_keys(L, options, "options", false, keys);
    if (wfl_field(L, options, "metric")) {
        query.metric = wfl_check_metric(L, -1, "metric", grid, query.metric);
    }
    query.cone = read_cone(L, options, grid);
    if (wfl_field(L, options, "blocked")) {
        query.blocked = read_blocked(L, vision, lease);
    }
    lua_settop(L, top);
    if (wfl_field(L, options, "light")) {
        query.light = wfl_check_layer_of(L, -1, "light", vision->map);
    }
    return query;
}

void wfl_must_view(lua_State *L, const char *place, wf_status status) {
    if (status == WF_TOO_LARGE) {
        wfl_fail(L,
                 "%s: too far to follow every line under `hinder` and `ray` (the limit is %d "
                 "different lines): give a smaller one, or a lower hinder_limit",
                 place, WF_MAX_SLOPE_INTERVALS);
    }
    wfl_must(L, status);
}

/* These two answer for the Vision at 1, and end the lease. */
static const wf_region *push_view(lua_State *L, wf_vision *vision, const wf_sight_query *query,
                                  wfl_lease *lease) {
    if (query->from == WF_NOWHERE) {
        lease->runs.count = 0;
    } else if (vision->model == WF_SIGHT_FLOOD) {
        wfl_end_lease(L, lease);
        return wfl_push_flood_view(L, 1, query);
    } else {
        wfl_must_view(L, "radius", wf_view(vision, &lease->workspace, query, &lease->runs));
    }
    const wf_region *view = wfl_push_region(L, 1, &vision->map->frame, &lease->runs);
    lease->workspace.work += view->count;
    wfl_end_lease(L, lease);
    return view;
}

static bool sees(lua_State *L, wf_vision *vision, const wf_sight_query *query, wf_index to,
                 wfl_lease *lease) {
    if (vision->model == WF_SIGHT_FLOOD) {
        return wf_region_has(push_view(L, vision, query, lease), to);
    }
    bool seen = false;
    if (query->from != WF_NOWHERE) {
        wfl_must(L, wf_sees(vision, &lease->workspace, query, to, &seen));
    }
    wfl_end_lease(L, lease);
    return seen;
}

static int vision_view(lua_State *L) {
    wf_vision *vision = wfl_self(L, &wfl_vision_type);
    lua_settop(L, 4);
    wfl_lease *lease = wfl_begin_lease(L, 1);
    wf_sight_query query = read_query(L, 2, 3, 4, vision, lease);
    push_view(L, vision, &query, lease);
    return 1;
}

static int vision_sees(lua_State *L) {
    wf_vision *vision = wfl_self(L, &wfl_vision_type);
    lua_settop(L, 5);
    wfl_lease *lease = wfl_begin_lease(L, 1);
    wf_sight_query query = read_query(L, 2, 4, 5, vision, lease);
    wf_index to = wfl_check_index(L, 3, "to", &vision->map->frame);
    lua_pushboolean(L, sees(L, vision, &query, to, lease));
    return 1;
}

static void push_cells_between(lua_State *L, const wf_map *map, wf_cell from, wf_cell delta) {
    const wf_frame *frame = &map->frame;
    int32_t steps = wf_line_steps(frame->grid, delta);
    wfl_new_list(L, (uint64_t)WF_MAX(steps - 1, 0), "to");
    for (int32_t step = 1, count = 0; step < steps; step++) {
        wf_cell cell = wf_frame_line_cell(frame, from, delta, step);
        if (wf_map_has(map, wf_cell_index(frame, cell))) {
            wfl_push_cell(L, frame->grid, cell);
            lua_rawseti(L, -2, ++count);
        }
    }
}

static int vision_trace(lua_State *L) {
    wf_vision *vision = wfl_self(L, &wfl_vision_type);
    const wf_frame *frame = &vision->map->frame;
    lua_settop(L, 5);
    wfl_lease *lease = wfl_begin_lease(L, 1);
    wf_sight_query query = read_query(L, 2, 4, 5, vision, lease);
    if (query.from == WF_NOWHERE) {
        query.cell = wfl_check_cell(L, 2, "from", frame->grid);
    }
    wf_cell to = wfl_check_cell(L, 3, "to", frame->grid);
    wf_cell delta = wf_frame_delta(frame, query.cell, to);
    lua_createtable(L, 0, 5);
    int result = lua_gettop(L);
    push_cells_between(L, vision->map, query.cell, delta);
    lua_setfield(L, result, "cells");
    wf_trace trace;
    wfl_must(L, wf_trace_line(vision, &lease->workspace, &query, delta, &trace));
    lua_pushboolean(L, sees(L, vision, &query, wf_cell_index(frame, to), lease));
    lua_setfield(L, result, "seen");
    wfl_push_cost(L, trace.hindrance);
    lua_setfield(L, result, "hindrance");
    if (trace.blocker.found) {
        wf_tile tile = wf_canonical_tile(frame, wf_cell_add(query.cell, trace.blocker.vector));
        wfl_push_cell(L, frame->grid, wf_tile_to_cell(frame->grid, frame->offset, tile));
        lua_setfield(L, result, "blocker");
    }
    if (trace.edge.bytes) {
        wfl_push_text(L, trace.edge);
        lua_setfield(L, result, "edge");
    }
    lua_settop(L, result);
    return 1;
}

static int vision_light(lua_State *L) {
    wf_vision *vision = wfl_self(L, &wfl_vision_type);
    lua_settop(L, 6);
    wf_layer layer = wfl_check_layer_of(L, 2, "layer", vision->map);
    double strength =
        wfl_has_number_before_options(L, 5, "strength") ? wfl_check_finite(L, 5, "strength") : 1;
    wfl_lease *lease = wfl_begin_lease(L, 1);
    wf_sight_query query = read_query(L, 3, 4, 6, vision, lease);
    const wf_region *view = push_view(L, vision, &query, lease);
    wfl_charge(L, view->count);
    wfl_must(L, wf_vision_refresh(vision)); /* a finalizer may have added a terrain */
    wfl_begin_layer_edit(L, 2);
    wfl_must_write_layer(L, layer, "strength", wf_add_light(vision, &query, view, layer, strength));
    return 0;
}

static wfl_string describe(const void *self) {
    return wfl_format("Vision(%s)", wfl_sight_model_names[((const wf_vision *)self)->model]);
}

static void finalize(void *self) {
    wf_vision_free(self);
}

static const luaL_Reg methods[] = {{"view", vision_view},
                                   {"sees", vision_sees},
                                   {"trace", vision_trace},
                                   {"light", vision_light},
                                   {NULL, NULL}};

const wfl_type wfl_vision_type = {
    .name = "Vision",
    .methods = methods,
    .describe = describe,
    .finalize = finalize,
};

void wfl_open_vision(lua_State *L) {
    static const luaL_Reg map_methods[] = {{"vision", map_vision}, {NULL, NULL}};
    wfl_define(L, &wfl_vision_type);
    wfl_add_methods(L, &wfl_map_type, map_methods);
}
