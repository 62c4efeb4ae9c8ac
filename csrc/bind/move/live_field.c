#include "bind/move/live_field.h"

#include <string.h>

#include "bind/grid/cells.h"
#include "bind/move/field.h"
#include "bind/move/field_steps.h"
#include "bind/move/goals.h"
#include "bind/move/query.h"
#include "bind/parts.h"
#include "core/live/live_field.h"

/* Its store holds the Mover, the Vision and the source of its extra cost. */
typedef struct wfl_live_field {
    wf_live_field core;
    wf_request near;
    wf_seeds given; /* with `near`, the goals as the game gave them */
    bool running;
} wfl_live_field;

/* Which cells are near a goal can change with the map. */
static void find_ends(lua_State *L, wfl_live_field *self) {
    wfl_must(L, wf_seeds_load(&self->given, self->core.query));
    wfl_apply_near(L, self->core.query, &self->near);
    wfl_must(L, wf_distances_take_goals(&self->core.distances, self->core.query));
}

/* Makes the live Field at `at` current. It stays so until the next call of Lua. */
static void update(lua_State *L, int at, wfl_live_field *self) {
    if (self->running) {
        wfl_fail(L, "step: a live field cannot be read from inside its own step function");
    }
    int top = lua_gettop(L);
    wfl_query query;
    wfl_query_resume(L, &query, at, self->core.query);
    if (self->near.near >= 0) {
        find_ends(L, self);
    }
    self->running = true;
    wf_status status = wf_live_field_update(&self->core);
    self->running = false;
    wfl_charge_work_in_script(L, &self->core.workspace);
    wfl_query_check(&query, status);
    lua_settop(L, top);
}

static wf_live_field *current(lua_State *L, int at, wfl_live_field *self) {
    if (!wf_distances_are_current(&self->core.distances, self->core.query->mover)) {
        update(L, at, self);
    }
    return &self->core;
}

/* Ends a method. The work is charged last, since that can run a finalizer which edits the map. */
static int finish(lua_State *L, wfl_live_field *self, int results) {
    wfl_charge_work(L, &self->core.workspace);
    return results;
}

int wfl_return_live_field(lua_State *L) {
    wfl_live_field *self = wfl_new(L, &wfl_live_field_type, sizeof *self);
    int at = lua_gettop(L);
    wfl_copy_owner(L, 1);
    wf_query *query = self->core.query = wfl_query_keep(L, at, &self->core.workspace);
    wfl_push_store(L, at);
    wfl_read_around(L, WFL_FIELD_OPTIONS, wfl_field_keys, query);
    lua_setfield(L, at + 1, "extra_cost");
    wfl_read_field_goals(L, query, &self->near);
    lua_setfield(L, at + 1, "vision");
    self->core.limit = wfl_read_budget(L, WFL_FIELD_OPTIONS, "limit", WF_COST_INFINITE);
    wfl_must(
        L, wf_seeds_save(self->near.near >= 0 ? &self->given : &self->core.distances.seeds, query));
    lua_settop(L, at);
    update(L, at, self);
    return finish(L, self, 1);
}

static const wf_frame *frame_of(const wfl_live_field *self) {
    return &self->core.query->mover->map->frame;
}

static int live_cost(lua_State *L) {
    wfl_live_field *self = wfl_self(L, &wfl_live_field_type);
    wf_index index = wfl_check_index(L, 2, "cell", frame_of(self));
    wf_cost cost = 0;
    if (wf_live_field_cost(current(L, 1, self), index, &cost)) {
        wfl_push_cost(L, cost);
    } else {
        lua_pushnil(L);
    }
    return finish(L, self, 1);
}

static int live_has(lua_State *L) {
    live_cost(L);
    lua_pushboolean(L, !lua_isnil(L, -1));
    return 1;
}

static int live_len(lua_State *L) {
    wfl_live_field *self = wfl_self(L, &wfl_live_field_type);
    wfl_push_integer(L, current(L, 1, self)->distances.count);
    return finish(L, self, 1);
}

static bool next_step(lua_State *L, void *self, wf_index from, bool first, wf_field_step *step) {
    return wf_live_field_next(current(L, 1, self), from, first, step);
}

static wf_status write_route(lua_State *L, void *self, wf_index from, wf_query *scratch,
                             wf_goal_ranges *ranges) {
    wf_live_field *field = current(L, 1, self);
    wf_cost cost = 0;
    *ranges = field->query->ranges;
    return wf_live_field_cost(field, from, &cost)
               ? wf_live_field_route(field, from, &scratch->route)
               : WF_NO_ANSWER;
}

static wfl_field_steps steps_of(wfl_live_field *self) {
    const wf_rules *rules = &self->core.query->mover->rules;
    return (wfl_field_steps){self,
                             next_step,
                             write_route,
                             frame_of(self),
                             rules->footprint.items,
                             rules->footprint.count};
}

static int live_next(lua_State *L) {
    wfl_live_field *self = wfl_self(L, &wfl_live_field_type);
    return finish(L, self, wfl_return_next(L, steps_of(self)));
}

static int live_steer(lua_State *L) {
    wfl_live_field *self = wfl_self(L, &wfl_live_field_type);
    return finish(L, self, wfl_return_steering(L, steps_of(self)));
}

static int live_path(lua_State *L) {
    wfl_live_field *self = wfl_self(L, &wfl_live_field_type);
    return finish(L, self, wfl_return_field_path(L, steps_of(self)));
}

static int live_goal(lua_State *L) {
    wfl_live_field *self = wfl_self(L, &wfl_live_field_type);
    return finish(L, self, wfl_return_goal(L, steps_of(self)));
}

/* Making the userdata can run a finalizer that edits the map, so that the snapshot outgrows it.
 * Each block is twice the last, so one soon fits. */
static void push_snapshot(lua_State *L, int at) {
    wfl_live_field *self = wfl_check(L, at, "field", &wfl_live_field_type);
    lua_pushnil(L);
    for (size_t room = 0;;) {
        wfl_must(L, wf_live_field_snapshot(current(L, at, self)));
        size_t bytes = self->core.snapshot->set.bytes;
        if (bytes <= room) {
            memcpy(lua_touserdata(L, -1), self->core.snapshot, bytes);
            break;
        }
        room = WF_MAX(bytes, 2 * room);
        wfl_new(L, &wfl_field_type, room);
        wfl_copy_owner(L, at);
        lua_replace(L, -2);
    }
    self->core.workspace.work += self->core.distances.count / 8;
    finish(L, self, 1);
}

/* Calls the method that is its upvalue on a snapshot. */
static int call_on_snapshot(lua_State *L) {
    wfl_self(L, &wfl_live_field_type);
    push_snapshot(L, 1);
    lua_replace(L, 1);
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 1);
    lua_call(L, lua_gettop(L) - 1, LUA_MULTRET);
    return lua_gettop(L);
}

static wfl_string describe(const void *self) {
    (void)self;
    return wfl_format("Field(live)");
}

static void finalize(void *self) {
    wf_live_field_free(&((wfl_live_field *)self)->core);
    wf_free(((wfl_live_field *)self)->given.items);
}

static const luaL_Reg metamethods[] = {{"__len", live_len}, {NULL, NULL}};

const wfl_type wfl_live_field_type = {
    .name = "Field",
    .metamethods = metamethods,
    .describe = describe,
    .finalize = finalize,
    .push_snapshot = push_snapshot,
};

/* Calls about one cell read the repaired costs. All others of a Field get a snapshot. */
void wfl_open_live_field(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"cost", live_cost}, {"has", live_has},   {"next", live_next}, {"steer", live_steer},
        {"path", live_path}, {"goal", live_goal}, {NULL, NULL}};
    wfl_define(L, &wfl_live_field_type);
    wfl_push_methods(L, &wfl_live_field_type);
    wfl_push_methods(L, &wfl_field_type);
    for (lua_pushnil(L); lua_next(L, -2);) {
        lua_pushcclosure(L, call_on_snapshot, 1);
        lua_pushvalue(L, -2);
        lua_insert(L, -2);
        lua_rawset(L, -5);
    }
    lua_pop(L, 2);
    wfl_add_methods(L, &wfl_live_field_type, methods);
    wfl_forbid_indexing(L, &wfl_live_field_type);
}
