#include "bind/move/field.h"

#include "bind/cell.h"
#include "bind/cells.h"
#include "bind/map.h"
#include "bind/move/attack.h"
#include "bind/move/cell_set.h"
#include "bind/move/facing.h"
#include "bind/move/live_field.h"
#include "bind/move/open.h"
#include "bind/move/path.h"
#include "bind/move/query.h"
#include "bind/region.h"
#include "bind/state.h"
#include "bind/store.h"
#include "core/live/steer.h"
#include "core/result/territory.h"
#include "core/search/near.h"

/* The positions of the arguments of `field` and `flee`, of `next`, and of `steer`. */
enum {
    GOALS = 2,
    OPTIONS = WFL_FIELD_OPTIONS,
    OCCUPIED = 3,
    XS = 2,
    YS,
    DXS,
    DYS
};

const char *const wfl_field_keys[] = {WFL_AROUND_KEYS, "limit", "start_cost", "near",
                                      "vision",        "live",  NULL};

static void read_goals(lua_State *L, const char *place, wf_query *query) {
    wfl_read_cells(L, GOALS, place, &query->mover->map->frame, query->workspace->allocator,
                   &query->goals);
}

/* Making the userdata can run a finalizer that edits the map. The flood is then made again, and if
 * it fits that block no more Lua runs. Each block is twice the last, so one soon does. */
static int return_field(lua_State *L, wfl_query *query, double flight) {
    const wf_map *map = query->mover->core.map;
    wf_cost limit = wfl_read_budget(L, OPTIONS, "limit", WF_COST_INFINITE);
    wf_field *field = NULL;
    int field_at = 0;
    for (size_t room = 0;;) {
        wf_flood *flood = NULL;
        wfl_query_ready(query);
        wfl_query_check(query, wf_flood_field(query->core, limit, flight, &flood));
        wf_field plan = wf_field_plan(flood);
        uint64_t edits = map->edits;
        if (plan.set.bytes > room) {
            wf_cell_set block = {.bytes = room = WF_MAX(plan.set.bytes, 2 * room)};
            field = wfl_new_cell_set(L, &wfl_field_type, &block, 1);
            field_at = lua_gettop(L);
        }
        if (map->edits == edits) {
            wf_field_fill(field, &plan, flood);
            wf_flood_end(flood);
            break;
        }
    }
    lua_pushvalue(L, field_at);
    wfl_query_close(query);
    return 1;
}

void wfl_read_field_goals(lua_State *L, wf_query *query, wf_request *near) {
    read_goals(L, "goals", query);
    if (wfl_field(L, OPTIONS, "start_cost")) {
        wfl_read_amounts(L, -1, "start_cost", -WF_MAX_START_COST, WF_MAX_START_COST, query,
                         &query->goals, &query->start_costs);
        lua_pop(L, 1);
    }
    *near = (wf_request){.near = -1};
    wfl_read_near(L, OPTIONS, query->mover->map, near);
    if (near->near >= 0 && (near->vision || query->start_costs.used.count > 0)) {
        wfl_limit_range(L, "near", &query->mover->map->frame, (double)query->goals.count,
                        near->near, near->vision != NULL);
    }
}

void wfl_apply_near(lua_State *L, wf_query *query, const wf_request *near) {
    wf_near *ends = NULL;
    wf_status status = wf_near_start(query, near->near, near->vision, &ends);
    while (status == WF_OK) {
        if (query->workspace->frugal) { /* in a script, which has limits and no finalizers */
            wfl_charge_so_far(L, query->workspace);
        }
        status = wf_near_step(ends);
    }
    wfl_must(L, status == WF_NO_ANSWER ? WF_OK : status);
}

static int mover_field(lua_State *L) {
    wfl_mover *mover = wfl_self(L, &wfl_mover_type);
    wfl_refuse_pivot(L, &mover->core, "a field");
    lua_settop(L, OPTIONS);
    bool live = lua_istable(L, OPTIONS) && wfl_field(L, OPTIONS, "live") &&
                wfl_check_boolean(L, -1, "live");
    lua_settop(L, OPTIONS);
    if (live) {
        return wfl_return_live_field(L);
    }
    wfl_query query;
    wf_request near;
    wfl_query_open(L, &query, mover, 1, OPTIONS, wfl_field_keys);
    wfl_read_field_goals(L, query.core, &near);
    if (near.near >= 0) {
        wfl_apply_near(L, query.core, &near);
    }
    return return_field(L, &query, 0);
}

static int mover_flee(lua_State *L) {
    static const char *const keys[] = {WFL_AROUND_KEYS, "limit", "factor", NULL};
    wfl_mover *mover = wfl_self(L, &wfl_mover_type);
    wfl_query query;
    double factor = 1.2;
    wfl_refuse_pivot(L, &mover->core, "a field");
    lua_settop(L, OPTIONS);
    wfl_query_open(L, &query, mover, 1, OPTIONS, keys);
    read_goals(L, "threats", query.core);
    if (wfl_field(L, OPTIONS, "factor")) {
        factor = wfl_check_number(L, -1, "factor");
        if (!(factor > 1 && factor <= 1000)) {
            wfl_expected(L, -1, "factor", "a number above 1, up to 1000");
        }
    }
    return return_field(L, &query, factor);
}

static int field_cost(lua_State *L) {
    const wf_field *field = wfl_self(L, &wfl_field_type);
    uint32_t position = wfl_cell_set_position(L, &field->set);
    if (position == WF_NOWHERE) {
        lua_pushnil(L);
    } else {
        wfl_push_cost(L, wf_field_cost(field, position));
    }
    return 1;
}

typedef struct finder {
    wfl_visitor visitor;
    const wf_frame *frame;
    wf_index wanted;
    bool found;
} finder;

static void compare_cell(lua_State *L, wfl_visitor *visitor, wf_cell cell) {
    (void)L;
    finder *self = (finder *)visitor;
    self->found |= wf_cell_index(self->frame, cell) == self->wanted;
}

/* Whether one look-up can answer for the table of occupied cells: it is keyed by cells, and no cell
 * has an alias. */
static bool is_keyed(lua_State *L, const wf_frame *frame) {
    if (!lua_istable(L, OCCUPIED) || wf_frame_has_seam(frame)) {
        return false;
    }
    int top = lua_gettop(L);
    lua_rawgeti(L, OCCUPIED, 1);
    bool keyed = lua_isnil(L, -1) && lua_next(L, OCCUPIED) &&
                 wfl_type_of(L, -2) == &wfl_cell_types[frame->grid];
    lua_settop(L, top);
    return keyed;
}

static bool is_occupied(lua_State *L, const wf_frame *frame, wf_index index) {
    if (wfl_type_of(L, OCCUPIED) == &wfl_region_type) {
        const wf_region *region = lua_touserdata(L, OCCUPIED);
        if (wf_frame_equal(&region->frame, frame)) {
            return wf_region_has(region, index);
        }
    }
    if (index != WF_NOWHERE && is_keyed(L, frame)) {
        wfl_push_kept_cell(L, 1, frame->grid, wf_index_cell(frame, index));
        lua_rawget(L, OCCUPIED);
        bool found = lua_toboolean(L, -1);
        lua_pop(L, 1);
        return found;
    }
    finder self = {{compare_cell}, frame, index, false};
    wfl_each_cell(L, OCCUPIED, "occupied", frame->grid, &self.visitor);
    return self.found;
}

/* A large unit is not in its own way. */
static bool is_free(lua_State *L, const wfl_field_steps *steps, wf_index from, wf_index to) {
    for (size_t i = 0; i < steps->footprint_count; i++) {
        wf_index index = wf_index_beside(steps->frame, to, steps->footprint[i]);
        if (!wf_covers(steps->frame, steps->footprint, steps->footprint_count, from, index) &&
            is_occupied(L, steps->frame, index)) {
            return false;
        }
    }
    return true;
}

int wfl_return_next(lua_State *L, wfl_field_steps steps) {
    const wf_frame *frame = steps.frame;
    wf_index from = wfl_check_index(L, 2, "cell", frame);
    lua_settop(L, OCCUPIED);
    wf_field_step step;
    bool found = steps.next(L, steps.field, from, true, &step);
    if (!found && !lua_isnil(L, OCCUPIED) && !is_keyed(L, frame)) {
        is_occupied(L, frame, WF_NOWHERE); /* misuse raises on a goal too */
    }
    while (found && !lua_isnil(L, OCCUPIED) && !is_free(L, &steps, from, step.to)) {
        wfl_charge(L, steps.footprint_count);
        found = steps.next(L, steps.field, from, false, &step);
    }
    if (found) {
        wfl_push_numbered_cell(L, 1, step.position, frame, step.to);
    } else {
        lua_pushnil(L);
    }
    return 1;
}

/* Reads the first `count` numbers of a list. */
static void read_coordinates(lua_State *L, int at, const char *place, int count, double *out) {
    for (int n = 1; n <= count; n++) {
        lua_rawgeti(L, at, n);
        out[n - 1] = lua_type(L, -1) == LUA_TNUMBER ? lua_tonumber(L, -1) : (double)NAN;
        if (!isfinite(out[n - 1])) {
            wfl_expected(L, -1, wfl_format("%s[%d]", place, n).text, "a finite number");
        }
        lua_pop(L, 1);
    }
}

static void write_coordinates(lua_State *L, int at, const char *place, int count,
                              const double *values) {
    wfl_prepare_output(L, at, place, count);
    wfl_cut_output(L, at, count);
    for (int n = 1; n <= count; n++) {
        wfl_push_number(L, values[n - 1]);
        lua_rawseti(L, at, n);
    }
}

/* Checks the tables of `steer`, and gives the count of positions. */
static int count_positions(lua_State *L) {
    static const char *const places[] = {[XS] = "xs", "ys", "dxs", "dys"};
    for (int at = XS; at <= DYS; at++) {
        if (at < DXS || !lua_isnil(L, at)) {
            wfl_check_table(L, at, places[at]);
        }
    }
    if (!lua_isnil(L, DXS) && lua_rawequal(L, DXS, DYS)) {
        wfl_fail(L, "dys: expected a table of its own, got the same one as dxs");
    }
    size_t count = lua_rawlen(L, XS);
    if (count > WFL_MAX_LIST) {
        wfl_fail(L, "xs: too many positions (the limit is %d)", WFL_MAX_LIST);
    }
    if (lua_rawlen(L, YS) != count) {
        wfl_fail(L, "ys: expected %d numbers, as in xs, got %.0f", (int)count,
                 (double)lua_rawlen(L, YS));
    }
    return (int)count;
}

/* All positions are read before any answer is written, so bad input changes nothing. */
int wfl_return_steering(lua_State *L, wfl_field_steps steps) {
    lua_settop(L, DYS);
    int count = count_positions(L);
    wfl_charge(L, (uint64_t)count);
    wfl_lease *lease = wfl_borrow(L, 1);
    double *xs = wfl_lease_numbers(L, lease, 2 * (size_t)count + 1);
    double *ys = xs + count;
    read_coordinates(L, XS, "xs", count, xs);
    read_coordinates(L, YS, "ys", count, ys);
    for (int i = 0; i < count; i++) {
        wf_point position = {xs[i], ys[i]};
        wf_cell cell = {0, 0};
        wf_field_step step;
        wf_index from = wf_position_index(steps.frame, position, &cell);
        bool walks = steps.next(L, steps.field, from, true, &step) && step.rank < WF_LEAPING;
        wf_point way = walks ? wf_heading(steps.frame, position, cell, step.to) : (wf_point){0, 0};
        xs[i] = way.x;
        ys[i] = way.y;
    }
    write_coordinates(L, DXS, "dxs", count, xs);
    write_coordinates(L, DYS, "dys", count, ys);
    wfl_give_back(L, lease);
    lua_settop(L, DYS);
    return 2;
}

/* Returns the Path from the cell at 2, or only its goal; or nil off the field. */
static int return_route(lua_State *L, wfl_field_steps steps, bool whole) {
    const wf_frame *frame = steps.frame;
    wf_index from = wfl_check_index(L, 2, "cell", frame);
    wfl_lease *lease = wfl_borrow(L, 1);
    wf_query *scratch = wf_query_new(&lease->workspace, NULL);
    wf_goal_ranges ranges = {0};
    wf_status status = scratch ? steps.route(L, steps.field, from, scratch, &ranges) : WF_NO_MEMORY;
    if (status == WF_NO_ANSWER) {
        lua_pushnil(L);
    } else {
        wfl_must(L, status);
        wf_route *route = &scratch->route;
        wf_index end = route->cells.items[route->cells.count - 1];
        route->goal = wf_goal_of_end(&ranges, frame, end, &lease->workspace.work);
        lease->workspace.work += route->cells.count;
        if (whole) {
            wfl_push_path(L, 1, frame, route);
        } else {
            wfl_push_kept_cell(L, 1, frame->grid, wf_index_cell(frame, route->goal));
        }
    }
    wfl_give_back(L, lease);
    return 1;
}

int wfl_return_field_path(lua_State *L, wfl_field_steps steps) {
    return return_route(L, steps, true);
}

int wfl_return_goal(lua_State *L, wfl_field_steps steps) {
    return return_route(L, steps, false);
}

static wf_status write_route(lua_State *L, void *self, wf_index from, wf_query *scratch,
                             wf_goal_ranges *ranges) {
    (void)L;
    const wf_field *field = self;
    *ranges = wf_field_ranges(field);
    return wf_cell_set_find(&field->set, from) == WF_NOWHERE
               ? WF_NO_ANSWER
               : wf_field_route(scratch->workspace->allocator, field, from, &scratch->route);
}

static bool next_step(lua_State *L, void *field, wf_index from, bool first, wf_field_step *step) {
    (void)L;
    return wf_field_next(field, from, first, step);
}

static wfl_field_steps check_steps(lua_State *L) {
    wf_field *field = wfl_self(L, &wfl_field_type);
    return (wfl_field_steps){field,
                             next_step,
                             write_route,
                             &field->set.frame,
                             wf_cell_set_array(&field->set, field->footprint_at),
                             field->footprint_count};
}

static int field_next(lua_State *L) {
    return wfl_return_next(L, check_steps(L));
}

static int field_steer(lua_State *L) {
    return wfl_return_steering(L, check_steps(L));
}

static int field_path(lua_State *L) {
    return wfl_return_field_path(L, check_steps(L));
}

static int field_goal(lua_State *L) {
    return wfl_return_goal(L, check_steps(L));
}

static int field_region(lua_State *L) {
    const wf_field *field = wfl_self(L, &wfl_field_type);
    wf_index goal = wfl_check_index(L, 2, "goal", &field->set.frame);
    wfl_lease *lease = wfl_borrow(L, 1);
    wfl_must(L, wf_find_territory(&lease->workspace, wfl_map_of(L, 1), field, goal, &lease->runs));
    return wfl_return_runs(L, &field->set.frame, lease);
}

static int next_member(lua_State *L) {
    const wf_field *field = wfl_self(L, &wfl_field_type);
    uint32_t position = wfl_cell_set_push_next(L, &field->set);
    if (position == WF_NOWHERE) {
        return 0;
    }
    wfl_push_cost(L, wf_field_cost(field, position));
    return 2;
}

static wfl_words describe(const void *self) {
    return wfl_format("Field(%u cells)", ((const wf_cell_set *)self)->count);
}

static const luaL_Reg methods[] = {
    {"cost", field_cost}, {"next", field_next}, {"steer", field_steer},
    {"path", field_path}, {"goal", field_goal}, {"region", field_region},
    {NULL, NULL}};

const wfl_type wfl_field_type = {
    .name = "Field",
    .methods = methods,
    .describe = describe,
    .grid = wfl_cell_set_grid,
    .each_cell = wfl_cell_set_each_cell,
};

void wfl_open_field(lua_State *L) {
    static const luaL_Reg mover_methods[] = {
        {"field", mover_field}, {"flee", mover_flee}, {NULL, NULL}};
    wfl_define_cell_set(L, &wfl_field_type);
    wfl_add_iterator(L, &wfl_field_type, "each", next_member);
    wfl_add_methods(L, &wfl_mover_type, mover_methods);
}
