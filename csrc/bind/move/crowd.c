/* Crowd: its store holds the Mover, and under "numbers" the number of each unit by its id. */
#include "core/crowd/crowd.h"

#include "bind/grid/cell.h"
#include "bind/grid/cells.h"
#include "bind/move/field.h"
#include "bind/move/live_field.h"
#include "bind/move/query.h"
#include "bind/parts.h"
#include "core/crowd/guide.h"
#include "core/crowd/tick.h"

typedef struct wfl_crowd {
    wf_crowd core;
    bool running;
} wfl_crowd;

/* The positions of the arguments of `set`. */
enum {
    ID = 2,
    AT,
    GOALS
};

static const wfl_type crowd_type;

static int mover_crowd(lua_State *L) {
    const wfl_mover *mover = wfl_self(L, &wfl_mover_type);
    wfl_check_no_more(L, 1, "mover:crowd()");
    wfl_refuse_pivot(L, &mover->core, "a crowd");
    if (mover->core.rules.footprint.count > 1) {
        wfl_fail(L, "footprint: the units of a crowd cover one cell each");
    }
    lua_settop(L, 1);
    wfl_crowd *self = wfl_new(L, &crowd_type, sizeof *self);
    wfl_copy_owner(L, 1);
    self->core.query = wfl_query_keep(L, 2, &self->core.workspace);
    self->core.query->around.is_rough = true;
    wfl_must(L, wf_crowd_start(&self->core));
    wfl_push_store(L, 2);
    lua_newtable(L);
    lua_setfield(L, -2, "numbers");
    lua_settop(L, 2);
    return 1;
}

static wfl_crowd *check_idle(lua_State *L) {
    wfl_crowd *self = wfl_self(L, &crowd_type);
    if (self->running) {
        wfl_fail(L, "step: a crowd cannot be changed from inside its own step function");
    }
    return self;
}

static const wf_frame *frame_of(const wfl_crowd *self) {
    return &self->core.query->mover->map->frame;
}

/* Pushes the table of numbers, and gives that of the id, or WF_NOBODY. */
static uint32_t find_number(lua_State *L) {
    wfl_check_id(L, ID);
    wfl_push_store(L, 1);
    lua_getfield(L, -1, "numbers");
    lua_pushvalue(L, ID);
    lua_rawget(L, -2);
    uint32_t number = (uint32_t)lua_tointeger(L, -1);
    lua_pop(L, 1);
    return number;
}

/* With the table of numbers on top of the stack. */
static void store_number(lua_State *L, uint32_t number) {
    lua_pushvalue(L, ID);
    if (number == WF_NOBODY) {
        lua_pushnil(L);
    } else {
        wfl_push_integer(L, number);
    }
    lua_rawset(L, -3);
}

/* Gives why the unit cannot be on that cell, or NULL. It runs no finalizer after the look-up. */
static const char *place_unit(lua_State *L, wf_crowd *crowd, wf_index at, const wf_indices *goals) {
    uint32_t known = find_number(L);
    if (wf_occupant(crowd, at) && wf_crowd_cell_at(crowd, at)->occupant != known) {
        return "occupied";
    }
    uint32_t number = known == WF_NOBODY ? wf_crowd_new_number(crowd) : known;
    store_number(L, number); /* first, since it can raise */
    wf_status status = wf_crowd_set(crowd, number, at, goals);
    if (status != WF_OK) {
        store_number(L, known);
    }
    wfl_must(L, status);
    return NULL;
}

/* Reads the goals into the lease's cells. False if there are some, but none is on the map. */
static bool read_goals(lua_State *L, const wf_frame *frame, wfl_lease *lease) {
    const wfl_type *type = wfl_type_of(L, GOALS);
    if (type == &wfl_field_type || type == &wfl_live_field_type) {
        wfl_fail(L, "goals: every cell of a Field would be a goal (pass the goals that the field "
                    "was made from; a crowd makes its own fields)");
    }
    bool any = wfl_read_cells(L, GOALS, "goals", frame, lease->workspace.allocator, &lease->cells);
    wf_indices_tidy(&lease->cells);
    return !any || lease->cells.count > 0;
}

static int crowd_set(lua_State *L) {
    wfl_crowd *self = check_idle(L);
    wfl_check_no_more(L, GOALS, "crowd:set(id, at, goals)");
    lua_settop(L, GOALS);
    wfl_check_id(L, ID);
    wf_index at = wfl_check_index(L, AT, "at", frame_of(self));
    wfl_lease *lease = wfl_begin_lease(L, 1);
    wf_indices *goals = lua_isnil(L, GOALS) ? NULL : &lease->cells;
    bool on_map = (!goals || read_goals(L, frame_of(self), lease)) && at != WF_NOWHERE;
    const char *why = on_map ? place_unit(L, &self->core, at, goals) : "off map";
    wfl_end_lease(L, lease);
    wfl_charge_work(L, &self->core.workspace);
    if (why) {
        return wfl_return_reason(L, why);
    }
    lua_pushboolean(L, true);
    return 1;
}

static int crowd_remove(lua_State *L) {
    wfl_crowd *self = check_idle(L);
    uint32_t number = find_number(L);
    if (number != WF_NOBODY) {
        store_number(L, WF_NOBODY);
        wf_crowd_remove(&self->core, number);
    }
    wfl_charge_work(L, &self->core.workspace);
    return 0;
}

static int crowd_at(lua_State *L) {
    const wfl_crowd *self = wfl_self(L, &crowd_type);
    uint32_t number = find_number(L);
    wfl_push_index(L, frame_of(self),
                   number == WF_NOBODY ? WF_NOWHERE : wf_crowd_unit(&self->core, number)->at);
    return 1;
}

static int crowd_step(lua_State *L) {
    wfl_crowd *self = check_idle(L);
    wfl_check_no_more(L, 1, "crowd:step()");
    wfl_query query;
    wf_tick *tick = NULL;
    wfl_query_resume(L, &query, 1, self->core.query);
    wf_status status = wf_tick_start(&self->core, &tick);
    while (status == WF_OK) {
        self->running = true;
        status = wf_tick_step(tick);
        self->running = false;
        if (self->core.workspace.memory_capped &&
            status == WF_OK) { /* a script has no finalizers */
            wfl_charge_so_far(L, &self->core.workspace);
        }
    }
    wfl_charge_work_in_script(L, &self->core.workspace);
    if (status == WF_TOO_LARGE) {
        wfl_fail(L,
                 "the crowd's fields would hold too many cells (the limit is %d): let units share "
                 "goals, or give them nearer ones",
                 WF_MOST_GUIDED_CELLS);
    }
    wfl_query_check(&query, status == WF_NO_ANSWER ? WF_OK : status);
    wfl_push_integer(L, wf_tick_end(tick));
    wfl_charge_work(L, &self->core.workspace);
    return 1;
}

static int crowd_len(lua_State *L) {
    const wfl_crowd *self = wfl_self(L, &crowd_type);
    wfl_push_integer(L, (int64_t)wf_crowd_size(&self->core));
    return 1;
}

static wfl_string describe(const void *self) {
    return wfl_format("Crowd(%d units)", (int)wf_crowd_size(self));
}

static void finalize(void *self) {
    wf_crowd_free(self);
}

static const luaL_Reg methods[] = {{"set", crowd_set},
                                   {"remove", crowd_remove},
                                   {"at", crowd_at},
                                   {"step", crowd_step},
                                   {NULL, NULL}};
static const luaL_Reg metamethods[] = {{"__len", crowd_len}, {NULL, NULL}};

static const wfl_type crowd_type = {
    .name = "Crowd",
    .methods = methods,
    .metamethods = metamethods,
    .describe = describe,
    .finalize = finalize,
};

void wfl_open_crowd(lua_State *L) {
    static const luaL_Reg mover_methods[] = {{"crowd", mover_crowd}, {NULL, NULL}};
    wfl_define(L, &crowd_type);
    wfl_add_methods(L, &wfl_mover_type, mover_methods);
}
