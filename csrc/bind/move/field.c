#include "bind/move/field.h"

#include "bind/map/region.h"
#include "bind/move/cell_set.h"
#include "bind/move/field_steps.h"
#include "bind/parts.h"
#include "core/result/territory.h"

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
    wfl_lease *lease = wfl_begin_lease(L, 1);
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

static wfl_string describe(const void *self) {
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
    wfl_define_cell_set(L, &wfl_field_type);
    wfl_add_iterator(L, &wfl_field_type, "each", next_member);
}
