/* The methods of Layer that compute many cells at once. */
#include "bind/grid/cell.h"
#include "bind/map/layer.h"
#include "bind/map/map.h"
#include "bind/map/region.h"
#include "bind/move/danger.h"
#include "bind/move/field.h"
#include "bind/parts.h"
#include "core/map/find.h"
#include "core/map/layers.h"
#include "core/map/neighborhood.h"
#include "core/map/noise.h"
#include "core/result/danger.h"
#include "core/result/field.h"
#include "core/search/turns.h"

/* Charges for work on these runs, or on every tile, and begins the edit of the Layer at 1. */
static void begin(lua_State *L, wf_layer layer, const wf_runs *runs) {
    wfl_charge(L, runs ? wf_runs_size(runs) : wf_frame_size(&layer.map->frame));
    wfl_begin_layer_edit(L, 1);
}

/* Ends a method that has a lease. */
static int finish(lua_State *L, wf_layer layer, wfl_lease *lease, const char *place,
                  wf_status status) {
    wfl_must_write_layer(L, layer, place, status);
    wfl_end_lease(L, lease);
    return 0;
}

static int layer_fill(lua_State *L) {
    wf_layer layer = wfl_self_layer(L);
    if (lua_istable(L, 2) || lua_isuserdata(L, 2)) {
        wfl_expected(L, 2, "value", "a finite number first, as in layer:fill(1, cells)");
    }
    double value = wfl_check_finite(L, 2, "value");
    lua_settop(L, 3);
    wfl_lease *lease = wfl_begin_lease(L, 1);
    const wf_runs *runs = lua_isnil(L, 3) ? NULL : &lease->runs;
    if (runs) {
        wfl_read_tile_runs(L, 3, "cells", &layer.map->frame, lease);
    }
    begin(L, layer, runs);
    return finish(L, layer, lease, "value", wf_layer_fill(layer, runs, value));
}

static int layer_scale(lua_State *L) {
    wf_layer layer = wfl_self_layer(L);
    double factor = wfl_check_finite(L, 2, "factor");
    wfl_check_no_more(L, 2, "layer:scale(factor)");
    begin(L, layer, NULL);
    wfl_must_write_layer(L, layer, "factor", wf_layer_scale(layer, factor));
    return 0;
}

static void add_costs(const wf_layer_edit *edit, double *values, wf_run run, uint32_t position) {
    const wf_field *field = edit->source;
    const wf_cost *costs =
        (const wf_cost *)wf_cell_set_array(&field->set, field->costs_at) + position;
    wf_rounding rounding = field->rounding;
    double weight = edit->number;
    for (size_t i = 0; i < run.end - run.first; i++) {
        values[i] += weight * wf_cost_points(wf_reported(costs[i], rounding));
    }
}

static void add_counts(const wf_layer_edit *edit, double *values, wf_run run, uint32_t position) {
    const uint32_t *counts = wf_danger_counts(edit->source) + position;
    double weight = edit->number;
    for (size_t i = 0; i < run.end - run.first; i++) {
        values[i] += weight * counts[i];
    }
}

/* Adds the costs of the Field at 2, or the counts of the Danger. */
static wf_status add_result(lua_State *L, wf_layer layer, wfl_lease *lease, double weight) {
    const wfl_type *type = wfl_type_of(L, 2);
    wfl_check_same_map(L, 2, "source", layer.map);
    const wf_cell_set *set = lua_touserdata(L, 2);
    wfl_must(L, wf_cell_set_runs(lease->workspace.allocator, set, &lease->runs));
    begin(L, layer, &lease->runs);
    double gain = wf_cost_points(INT64_MAX) * fabs(weight);
    wf_layer_edit edit = {
        type == &wfl_field_type ? add_costs : add_counts, &lease->runs, 1, gain, weight, set};
    return wf_layer_apply(layer, &edit);
}

static wf_status add_source(lua_State *L, wf_layer layer, wfl_lease *lease, double weight) {
    const wfl_type *type = wfl_type_of(L, 2);
    if (lua_type(L, 2) == LUA_TNUMBER) {
        double amount = wfl_check_finite(L, 2, "source") * weight;
        begin(L, layer, NULL);
        return wf_layer_add(layer, NULL, amount);
    }
    if (type == &wfl_layer_type) {
        wf_layer source = wfl_check_layer_of(L, 2, "source", layer.map);
        begin(L, layer, NULL);
        return wf_layer_add_layer(layer, source, weight);
    }
    if (type && type->push_snapshot) {
        type->push_snapshot(L, 2);
        lua_replace(L, 2);
        return add_result(L, layer, lease, weight);
    }
    if (type == &wfl_field_type || type == &wfl_danger_type) {
        return add_result(L, layer, lease, weight);
    }
    if (!type && !lua_istable(L, 2)) {
        wfl_expected(L, 2, "source", "a number, a Layer, a Field, a Danger or cells");
    }
    wfl_read_tile_runs(L, 2, "source", &layer.map->frame, lease);
    begin(L, layer, &lease->runs);
    return wf_layer_add(layer, &lease->runs, weight);
}

static int layer_add(lua_State *L) {
    wf_layer layer = wfl_self_layer(L);
    lua_settop(L, 3);
    double weight = lua_isnil(L, 3) ? 1 : wfl_check_finite(L, 3, "weight");
    wfl_lease *lease = wfl_begin_lease(L, 1);
    return finish(L, layer, lease, "source", add_source(L, layer, lease, weight));
}

static int layer_count_neighbors(lua_State *L) {
    wf_layer layer = wfl_self_layer(L);
    int stride = wfl_check_direction_stride(L, 3, layer.map->frame.grid);
    lua_settop(L, 3);
    wfl_lease *lease = wfl_begin_lease(L, 1);
    wfl_read_runs(L, 2, "cells", layer.map, lease);
    begin(L, layer, NULL);
    return finish(L, layer, lease, "cells",
                  wf_layer_count_neighbors(&lease->workspace, layer, &lease->runs, stride));
}

static int layer_diffuse(lua_State *L) {
    wf_layer layer = wfl_self_layer(L);
    double rate = wfl_check_between(L, 2, "rate", 0, 1, NULL);
    wfl_check_no_more(L, 3, "layer:diffuse(rate, within)");
    lua_settop(L, 3);
    wfl_lease *lease = wfl_begin_lease(L, 1);
    wf_allocator *allocator = lease->workspace.allocator;
    wf_runs *runs = &lease->runs;
    if (lua_isnil(L, 3)) {
        wf_run all = {0, wf_frame_size(&layer.map->frame)};
        wfl_must(L, wf_find_in_run(allocator, layer.map, all, runs));
        wfl_charge(L, all.end - wf_runs_size(runs));
    } else {
        wfl_read_runs(L, 3, "within", layer.map, lease);
    }
    begin(L, layer, runs);
    return finish(L, layer, lease, "layer", wf_layer_diffuse(&lease->workspace, layer, runs, rate));
}

static int layer_noise(lua_State *L) {
    static const char *const keys[] = {"seed", "scale", "octaves", NULL};
    wf_layer layer = wfl_self_layer(L);
    wf_noise noise = {.seed = 1, .scale = 16, .octaves = 3};
    lua_settop(L, 2);
    if (!lua_isnil(L, 2)) {
        wfl_check_keys(L, 2, "options", false, keys);
    }
    if (wfl_field(L, 2, "seed")) {
        noise.seed = wfl_check_whole(L, -1, "seed");
    }
    if (wfl_field(L, 2, "scale")) {
        noise.scale = wfl_check_between(L, -1, "scale", 1, DBL_MAX,
                                        "the width of a feature in cells, 1 or more");
    }
    if (wfl_field(L, 2, "octaves")) {
        noise.octaves = wfl_check_integer(L, -1, "octaves", 1, WF_MAX_OCTAVES);
    }
    wfl_charge(L, (uint64_t)wf_frame_size(&layer.map->frame) * (uint64_t)noise.octaves);
    wfl_begin_layer_edit(L, 1);
    wfl_must_write_layer(L, layer, "options", wf_layer_noise(layer, noise));
    return 0;
}

static int layer_find(lua_State *L) {
    wf_layer layer = wfl_self_layer(L);
    double least = lua_isnoneornil(L, 2) ? -HUGE_VAL : wfl_check_number(L, 2, "min");
    double most = lua_isnoneornil(L, 3) ? HUGE_VAL : wfl_check_number(L, 3, "max");
    wfl_charge(L, wf_frame_size(&layer.map->frame));
    wfl_lease *lease = wfl_begin_lease(L, 1);
    wfl_must(L, wf_find_values(lease->workspace.allocator, layer.map, wf_layer_values(layer), least,
                               most, &lease->runs));
    return wfl_return_runs(L, &layer.map->frame, lease);
}

void wfl_open_layer_math(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"fill", layer_fill},       {"scale", layer_scale},
        {"add", layer_add},         {"count_neighbors", layer_count_neighbors},
        {"diffuse", layer_diffuse}, {"noise", layer_noise},
        {"find", layer_find},       {NULL, NULL},
    };
    wfl_add_methods(L, &wfl_layer_type, methods);
}
