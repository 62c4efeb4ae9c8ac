#include "bind/move/query.h"

#include "bind/cell.h"
#include "bind/cells.h"
#include "bind/layer.h"
#include "bind/map.h"
#include "bind/move/attack.h"
#include "bind/move/danger.h"
#include "bind/move/rules.h"
#include "bind/move/step_function.h"
#include "bind/store.h"
#include "core/result/danger.h"
#include "core/result/field.h"

const char *const wfl_around_keys[] = {WFL_AROUND_KEYS, NULL};

void wfl_read_near(lua_State *L, int options, const wf_map *map, wf_request *request) {
    bool has_near = wfl_field(L, options, "near");
    if (has_near) {
        request->near = wfl_check_integer(L, -1, "near", 0, WF_MAX_CELLS);
        lua_pop(L, 1);
    }
    if (!wfl_field(L, options, "vision")) {
        lua_pushnil(L);
        return;
    }
    request->vision = wfl_check_range_vision(L, -1, "vision", map);
    if (!has_near) {
        wfl_fail(L, "vision: it needs `near`, the range within which the goal must be seen");
    }
    wfl_limit_range(L, "near", &map->frame, 1, request->near, true);
}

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
            wfl_fail(L, "%s: expected a number from %.0f to %.0f on %s, got %.14g", place, least,
                     most, wfl_describe_cell(map->frame.grid, cell).text, values[index]);
        }
        if (values[index] != 0) {
            *(double *)wf_pages_write(out, index) = values[index];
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
    at = lua_absindex(L, at);
    wf_allocator *allocator = query->workspace->allocator;
    wfl_must(L, wf_pages_start(out, allocator, wf_frame_size(frame), sizeof(double), 0));
    uint64_t failures = allocator->failures;
    if (is_layer) {
        copy_layer(L, at, place, least, most, query, cells, out);
        wfl_must(L, allocator->failures == failures ? WF_OK : WF_NO_MEMORY);
        return;
    }
    for (lua_pushnil(L); lua_next(L, at); lua_pop(L, 1), query->workspace->work++) {
        if (wfl_type_of(L, -2) != &wfl_cell_types[frame->grid]) {
            wfl_fail(L, "%s: expected a table keyed by cells of the %s grid, got the key %s", place,
                     wfl_grid_names[frame->grid], wfl_describe(L, -2).text);
        }
        wf_index index = wf_cell_index(frame, *(const wf_cell *)lua_touserdata(L, -2));
        double points = lua_type(L, -1) == LUA_TNUMBER ? lua_tonumber(L, -1) : (double)NAN;
        if (lua_toboolean(L, -1) && !(points >= least && points <= most)) {
            wfl_expected(L, -1, wfl_format("%s[%s]", place, wfl_describe(L, -2).text).text,
                         wfl_format("a number from %.0f to %.0f", least, most).text);
        }
        if (lua_toboolean(L, -1) && index != WF_NOWHERE) {
            bool known = wf_pages_has(out, index);
            double *amount = wf_pages_write(out, index);
            *amount = known ? fmax(*amount, points) : points;
        }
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
    if (wfl_map_of(L, -1) != query->mover->map) {
        wfl_fail(L, "extra_cost: this %s belongs to another map", type->name);
    }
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
        wfl_check_extent(L, -1, "extra_weight");
        lua_pop(L, 1);
    }
    lua_getfield(L, options, "extra_cost");
    if (!lua_isnil(L, -1)) {
        read_extra(L, query);
    }
}

void wfl_query_open(lua_State *L, wfl_query *query, wfl_mover *mover, int mover_at, int options,
                    const char *const keys[]) {
    *query = (wfl_query){.L = L, .mover = mover, .mover_at = mover_at};
    query->lease = wfl_borrow(L, mover_at);
    query->core = wf_query_new(&query->lease->workspace, &mover->core);
    wfl_must(L, query->core ? WF_OK : WF_NO_MEMORY);
    wfl_read_around(L, options, keys, query->core);
}

void wfl_query_ready(wfl_query *query) {
    if (query->mover->core.rules.has_step_function) {
        wfl_ready_step_function(query);
    } else {
        wfl_update_mover(query->L, query->mover_at, query->mover);
    }
    wf_workspace *workspace = query->core->workspace;
    workspace->credit = workspace->frugal ? wfl_state_of(query->L)->credit(query->L) : 0;
}

_Noreturn static void fail_refused(lua_State *L, const wf_frame *frame, wf_refusal refusal) {
    wfl_words from = wfl_describe_cell(frame->grid, wf_index_cell(frame, refusal.from));
    wfl_words to = wfl_describe_cell(frame->grid, wf_index_cell(frame, refusal.to));
    if (refusal.by == WF_EXTRA_COST && refusal.points < 0) {
        wfl_fail(L, "extra_cost: expected 0 or more on %s, got %.14g", to.text, refusal.points);
    }
    static const char *const keys[] = {"climb.cost", "extra_cost", "zoc_cost", "pivot"};
    wfl_words place = refusal.rule ? wfl_format("steps[%u].add", refusal.rule)
                                   : wfl_format("%s", keys[refusal.by]);
    wfl_fail(L, "%s: the step from %s to %s would cost %.14g, which is not from 0.001 to 10000",
             place.text, from.text, to.text, refusal.points);
}

void wfl_query_check(wfl_query *query, wf_status status) {
    lua_State *L = query->L;
    if (status == WF_OK) {
        return;
    }
    wf_refusal refusal = query->core->around.refusal;
    if (query->lease) {
        wfl_query_close(query);
    } else if (query->core->workspace->frugal) {
        wfl_query_settle(L, query->core->workspace);
    }
    if (status == WF_INVALID) {
        fail_refused(L, &query->mover->core.map->frame, refusal);
    }
    if (status == WF_TOO_LARGE) {
        wfl_fail(L, "a route is too dear to count in moves (the limit is about 2e10 points, or "
                    "300000 and 65534 free steps)");
    }
    if (status == WF_ABORTED && query->edited) {
        wfl_fail(L, "step: the map was edited in the middle of a query");
    }
    if (status == WF_ABORTED) {
        lua_error(L);
    }
    wfl_must(L, status);
}

void wfl_query_settle(lua_State *L, wf_workspace *workspace) {
    uint64_t work = workspace->work;
    workspace->work = 0;
    if (work > 0) {
        wfl_charge(L, work);
    }
}

void wfl_query_close(wfl_query *query) {
    wf_query_end(query->core);
    wfl_give_back(query->L, query->lease);
}
