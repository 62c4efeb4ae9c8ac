#include "bind/move/options.h"

#include "bind/grid/cells.h"
#include "bind/map/layer.h"
#include "bind/map/map.h"
#include "bind/move/danger.h"
#include "bind/move/rules.h"
#include "core/result/danger.h"
#include "core/result/field.h"

const char *const wfl_around_keys[] = {WFL_AROUND_KEYS, NULL};

wf_tie_rule wfl_read_ties(lua_State *L, int options, const wf_rules *rules) {
    wf_tie_rule ties = rules->ties;
    if (wfl_field(L, options, "ties")) {
        ties = wfl_check_ties(L);
        lua_pop(L, 1);
    }
    return ties;
}

wf_cost wfl_read_budget(lua_State *L, int options, const char *key, wf_cost fallback) {
    if (wfl_field(L, options, key)) {
        fallback = wfl_check_budget(L, -1, key);
        lua_pop(L, 1);
    }
    return fallback;
}

int32_t wfl_read_turns(lua_State *L, int options, int32_t fallback) {
    if (wfl_field(L, options, "turns")) {
        fallback = wfl_to_number(L, -1) == HUGE_VAL
                       ? INT32_MAX
                       : wfl_check_integer(L, -1, "turns", 1, INT32_MAX);
        lua_pop(L, 1);
    }
    return fallback;
}

/* Copies a Layer's numbers at these cells, or at all. */
static void copy_layer(lua_State *L, int at, const char *place, double least, double most,
                       const wf_query *query, const wf_indices *cells, wf_pages *out) {
    const wf_map *map = query->mover->map;
    const double *values = wf_layer_values(wfl_check_layer_of(L, at, place, map));
    size_t count = cells ? cells->count : wf_frame_size(&map->frame);
    query->workspace->work += count;
    for (size_t n = 0; n < count && values; n++) {
        wf_index index = cells ? cells->items[n] : (wf_index)n;
        if (values[index] < least || values[index] > most) {
            wf_cell cell = wf_index_cell(&map->frame, index);
            wfl_fail(L, "%s: expected a number from %s to %s on %s, got %s", place,
                     wfl_format_number(least).text, wfl_format_number(most).text,
                     wfl_describe_cell(map->frame.grid, cell).text,
                     wfl_format_number(values[index]).text);
        }
        if (values[index] != 0) {
            *(double *)wf_pages_write(out, index) = values[index];
        }
    }
}

static void copy_table(lua_State *L, int at, const char *place, double least, double most,
                       const wf_query *query, wf_pages *out) {
    const wf_frame *frame = &query->mover->map->frame;
    for (lua_pushnil(L); lua_next(L, at); lua_pop(L, 1), query->workspace->work++) {
        if (wfl_type_of(L, -2) != &wfl_cell_types[frame->grid]) {
            wfl_fail(L, "%s: expected a table keyed by cells of the %s grid, got the key %s", place,
                     wfl_grid_names[frame->grid], wfl_describe(L, -2).text);
        }
        wf_index index = wf_cell_index(frame, *(const wf_cell *)lua_touserdata(L, -2));
        double points = wfl_to_number(L, -1);
        if (lua_toboolean(L, -1) && !(points >= least && points <= most)) {
            wfl_check_between(L, -1, wfl_describe_key(L, place, -2).text, least, most, NULL);
        }
        if (lua_toboolean(L, -1) && index != WF_NOWHERE) {
            bool known = wf_pages_has(out, index);
            double *amount = wf_pages_write(out, index);
            *amount = known ? fmax(*amount, points) : points;
        }
    }
}

void wfl_read_amounts(lua_State *L, int at, const char *place, double least, double most,
                      const wf_query *query, const wf_indices *cells, wf_pages *out) {
    const wf_frame *frame = &query->mover->map->frame;
    bool is_layer = wfl_type_of(L, at) == &wfl_layer_type;
    if (!is_layer && !lua_istable(L, at)) {
        wfl_expected(L, at, place, "a table of numbers keyed by cells, or a Layer");
    }
    wf_allocator *allocator = query->workspace->allocator;
    wfl_must(L, wf_pages_start(out, allocator, wf_frame_size(frame), sizeof(double), 0));
    uint64_t failures = allocator->failures;
    if (is_layer) {
        copy_layer(L, at, place, least, most, query, cells, out);
    } else {
        copy_table(L, lua_absindex(L, at), place, least, most, query, out);
    }
    wfl_must(L, allocator->failures == failures ? WF_OK : WF_NO_MEMORY);
}

/* Reads the value on top of the stack. */
static void read_extra(lua_State *L, wf_query *query) {
    const wfl_type *type = wfl_type_of(L, -1);
    /* A scratch layer has no journal by which a search could follow its edits, so it is copied. */
    if (lua_istable(L, -1) ||
        (type == &wfl_layer_type && wfl_check_layer(L, -1, "extra_cost").scratch)) {
        wfl_read_amounts(L, -1, "extra_cost", 0, WF_MAX_START_COST, query, NULL,
                         &query->around.extra.amounts);
        return;
    }
    if (type != &wfl_layer_type && type != &wfl_danger_type) {
        wfl_expected(L, -1, "extra_cost", "a table of numbers keyed by cells, a Layer or a Danger");
    }
    wfl_check_same_map(L, -1, "extra_cost", query->mover->map);
    if (type == &wfl_layer_type) {
        query->around.extra.layer = wfl_check_layer(L, -1, "extra_cost").name;
    } else {
        const wf_danger *danger = lua_touserdata(L, -1);
        query->around.extra.cells = &danger->set;
        query->around.extra.counts = wf_danger_counts(danger);
    }
}

static void read_cells(lua_State *L, int options, const char *key, const wf_query *query,
                       wf_indices *out) {
    if (wfl_field(L, options, key)) {
        wfl_read_cells(L, -1, key, &query->mover->map->frame, query->workspace->allocator, out);
        lua_pop(L, 1);
    }
}

void wfl_read_around(lua_State *L, int options, const char *const keys[], wf_query *query) {
    if (lua_isnoneornil(L, options)) {
        lua_pushnil(L);
        return;
    }
    wfl_check_keys(L, options, "options", false, keys);
    read_cells(L, options, "enemies", query, &query->around.barred);
    query->around.enemy_count = query->around.barred.count;
    read_cells(L, options, "blocked", query, &query->around.barred);
    read_cells(L, options, "allies", query, &query->around.allies);
    read_cells(L, options, "drain_on", query, &query->around.drains);
    read_cells(L, options, "solid", query, &query->around.solid);
    read_cells(L, options, "no_zoc", query, &query->around.no_zoc);
    if (wfl_field(L, options, "extra_weight")) {
        query->around.extra.weight = wfl_check_finite(L, -1, "extra_weight");
        wfl_check_nonnegative(L, -1, "extra_weight");
        lua_pop(L, 1);
    }
    lua_getfield(L, options, "extra_cost");
    if (!lua_isnil(L, -1)) {
        read_extra(L, query);
    }
}

int wfl_check_facing(lua_State *L, int at, const char *place, wf_grid grid, int count) {
    if (lua_isnoneornil(L, at)) {
        return -1;
    }
    if (count == 1) {
        wfl_fail(L, "%s: only a mover with `pivot` has a facing", place);
    }
    wf_cell vector = wfl_check_cell(L, at, place, grid);
    for (int facing = 0; facing < count; facing++) {
        if (wf_cell_equal(vector, wf_direction_vector(grid, wf_direction_of(count, facing)))) {
            return facing;
        }
    }
    wfl_expected(L, at, place, "the vector of one of the unit's steps");
}

int wfl_read_facing(lua_State *L, int table, const char *key, const char *place,
                    const wf_mover *mover) {
    if (!wfl_field(L, table, key)) {
        return -1;
    }
    int facing = wfl_check_facing(L, -1, place, mover->map->frame.grid, wf_facing_count(mover));
    lua_pop(L, 1);
    return facing;
}

int wfl_read_first_facing(lua_State *L, int table, const char *place, const wf_mover *mover) {
    int facing = wfl_read_facing(L, table, "facing", place, mover);
    if (facing < 0 && mover->facing_bits > 0) {
        wfl_fail(L, "%s: a mover with `pivot` needs one, the vector of a step ahead", place);
    }
    return WF_MAX(facing, 0);
}

void wfl_refuse_pivot(lua_State *L, const wf_mover *mover, const char *what) {
    if (mover->facing_bits > 0) {
        wfl_fail(L, "pivot: %s cannot serve a unit that has a facing", what);
    }
}
