#include "bind/move/field.h"

#include "bind/cell.h"
#include "bind/cells.h"
#include "bind/map.h"
#include "bind/move/attack.h"
#include "bind/move/cell_set.h"
#include "bind/move/open.h"
#include "bind/move/query.h"
#include "bind/region.h"
#include "bind/state.h"
#include "bind/store.h"
#include "core/result/field.h"
#include "core/search/near.h"

/* The positions of the arguments of `field` and `flee`, and of `next`. */
enum {
    GOALS = 2,
    OPTIONS = 3,
    OCCUPIED = 3
};

static void open_query(lua_State *L, wfl_query *query, const char *goals,
                       const char *const keys[]) {
    wfl_mover *mover = wfl_self(L, &wfl_mover_type);
    lua_settop(L, OPTIONS);
    wfl_query_open(L, query, mover, 1, OPTIONS, keys);
    wfl_read_cells(L, GOALS, goals, &mover->core.map->frame, query->core->workspace->allocator,
                   &query->core->goals);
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

/* Replaces the goals with the cells near them, if the options ask for that. */
static void apply_near(lua_State *L, wf_query *query) {
    wf_request request = {.near = -1};
    wfl_read_near(L, OPTIONS, query->mover->map, &request);
    if (request.near < 0) {
        return;
    }
    if (request.vision || query->start_costs.used.count > 0) {
        wfl_limit_range(L, "near", &query->mover->map->frame, (double)query->goals.count,
                        request.near, request.vision != NULL);
    }
    wf_near *ends = NULL;
    wf_status status = wf_near_start(query, request.near, request.vision, &ends);
    while (status == WF_OK) {
        wfl_charge_so_far(L, query->workspace);
        status = wf_near_step(ends);
    }
    wfl_must(L, status == WF_NO_ANSWER ? WF_OK : status);
}

static int mover_field(lua_State *L) {
    static const char *const keys[] = {WFL_AROUND_KEYS, "limit",  "start_cost",
                                       "near",          "vision", NULL};
    wfl_query query;
    open_query(L, &query, "goals", keys);
    if (wfl_field(L, OPTIONS, "start_cost")) {
        wfl_read_amounts(L, -1, "start_cost", -WF_MAX_START_COST, WF_MAX_START_COST, query.core,
                         &query.core->goals, &query.core->start_costs);
    }
    apply_near(L, query.core);
    return return_field(L, &query, 0);
}

static int mover_flee(lua_State *L) {
    static const char *const keys[] = {WFL_AROUND_KEYS, "limit", "factor", NULL};
    wfl_query query;
    double factor = 1.2;
    open_query(L, &query, "threats", keys);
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
static bool is_free(lua_State *L, const wf_field *field, wf_index from, wf_index to) {
    const wf_frame *frame = &field->set.frame;
    const wf_cell *footprint = wf_cell_set_array(&field->set, field->footprint_at);
    for (size_t i = 0; i < field->footprint_count; i++) {
        wf_index index = wf_index_beside(frame, to, footprint[i]);
        if (!wf_covers(frame, footprint, field->footprint_count, from, index) &&
            is_occupied(L, frame, index)) {
            return false;
        }
    }
    return true;
}

static int field_next(lua_State *L) {
    const wf_field *field = wfl_self(L, &wfl_field_type);
    const wf_frame *frame = &field->set.frame;
    wf_index from = wfl_check_index(L, 2, "cell", frame);
    lua_settop(L, OCCUPIED);
    uint32_t position = wf_cell_set_find(&field->set, from);
    wf_field_step step;
    bool found = position != WF_NOWHERE && wf_field_next(field, from, position, true, &step);
    if (!found && !lua_isnil(L, OCCUPIED) && !is_keyed(L, frame)) {
        is_occupied(L, frame, WF_NOWHERE); /* misuse raises on a goal too */
    }
    while (found && !lua_isnil(L, OCCUPIED) && !is_free(L, field, from, step.to)) {
        wfl_charge(L, field->footprint_count);
        found = wf_field_next(field, from, position, false, &step);
    }
    if (found) {
        wfl_push_numbered_cell(L, 1, step.position, frame, step.to);
    } else {
        lua_pushnil(L);
    }
    return 1;
}

static wf_status write_route(wf_allocator *allocator, const void *field, wf_index from,
                             wf_route *out) {
    return wf_field_route(allocator, field, from, out);
}

static int field_path(lua_State *L) {
    return wfl_return_member_path(L, wfl_self(L, &wfl_field_type), write_route);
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
    {"cost", field_cost}, {"next", field_next}, {"path", field_path}, {NULL, NULL}};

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
