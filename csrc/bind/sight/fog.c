/* Fog: what one side sees and has seen. Its owner is the map, and its store holds each viewer's
 * Region by id. */
#include "core/sight/fog.h"
#include "bind/map/map.h"
#include "bind/map/region.h"
#include "bind/parts.h"
#include "bind/sight/fog_dump.h"

typedef struct fog_object {
    wf_fog fog;
    uint64_t changes;
    /* By wf_fog_state: `changes` when the Region in the store was made. */
    uint64_t collected[WF_VISIBLE + 1];
} fog_object;

/* Keys of the store. The Region of each state is kept under the address of its name. */
static const char viewers_key = 0;
static const char *const state_names[] = {"hidden", "explored", "visible"};

static const wfl_type fog_type;

static void release_plan(void *part) {
    wf_fog_plan_free(part);
}

static const wf_part plan_part = {sizeof(wf_fog_plan), release_plan};

static void push_viewers(lua_State *L, int fog) {
    wfl_push_store(L, fog);
    lua_rawgetp(L, -1, &viewers_key);
    lua_replace(L, -2);
}

/* Replaces the *cells* at `at` with a Region for the Fog at 1. */
static const wf_region *coerce_region(lua_State *L, int at, const wf_frame *frame,
                                      wfl_lease *lease) {
    if (wfl_type_of(L, at) != &wfl_region_type) {
        wfl_read_runs(L, at, "cells", wfl_map_of(L, 1), lease);
        wfl_push_region(L, 1, frame, &lease->runs);
        lua_replace(L, at);
    }
    const wf_region *region = lua_touserdata(L, at);
    if (!wf_frame_equal(&region->frame, frame)) {
        wfl_fail(L, "cells: the region belongs to a map of another shape");
    }
    return region;
}

static const wf_fog_plan *plan_change(lua_State *L, fog_object *self, const wf_region *before,
                                      const wf_region *after, wfl_lease *lease) {
    wfl_charge(L, (uint64_t)(before ? before->count : 0) + (after ? after->count : 0));
    wf_fog_plan *plan = wfl_must_allocate(L, wf_workspace_part(&lease->workspace, &plan_part));
    wfl_must(L, wf_fog_plan_change(&self->fog, before, after, plan));
    return plan;
}

/* Raises if a finalizer has changed the fog since the plan was made. It ends the lease without
 * charging, so that no other finalizer can run before the plan is applied. */
static void end_planning(lua_State *L, const fog_object *self, uint64_t changes, wfl_lease *lease) {
    if (self->changes != changes) {
        wfl_fail(L, "fog: a finalizer changed it in the middle of another change");
    }
    lease->in_use = false;
}

/* With the Fog at 1, an id at 2 and cells or nil at 3, pushes the three results of an update. */
static void set_viewer(lua_State *L, fog_object *self) {
    wfl_check_id(L, 2);
    const wf_frame *frame = &self->fog.frame;
    wfl_lease *lease = wfl_begin_lease(L, 1);
    const wf_region *after = lua_isnil(L, 3) ? NULL : coerce_region(L, 3, frame, lease);
    push_viewers(L, 1);
    int viewers = lua_gettop(L);
    lua_pushvalue(L, 2);
    lua_rawget(L, viewers);
    uint64_t changes = self->changes;
    const wf_fog_plan *plan = plan_change(L, self, lua_touserdata(L, -1), after, lease);
    wfl_push_region(L, 1, frame, &plan->revealed);
    wfl_push_region(L, 1, frame, &plan->concealed);
    wfl_push_region(L, 1, frame, &plan->discovered);
    end_planning(L, self, changes, lease);
    lua_pushvalue(L, 2);
    lua_pushvalue(L, 3);
    lua_rawset(L, viewers);
    wf_fog_apply(&self->fog, plan);
    self->changes++;
}

static int fog_update(lua_State *L) {
    fog_object *self = wfl_self(L, &fog_type);
    lua_settop(L, 3);
    if (lua_isnil(L, 3)) {
        wfl_expected(L, 3, "cells", "the cells that the viewer sees");
    }
    set_viewer(L, self);
    return 3;
}

static int fog_remove(lua_State *L) {
    fog_object *self = wfl_self(L, &fog_type);
    lua_settop(L, 2);
    lua_pushnil(L);
    set_viewer(L, self);
    lua_pop(L, 1);
    return 1;
}

static int fog_explore(lua_State *L) {
    fog_object *self = wfl_self(L, &fog_type);
    lua_settop(L, 2);
    wfl_lease *lease = wfl_begin_lease(L, 1);
    const wf_region *cells = coerce_region(L, 2, &self->fog.frame, lease);
    uint64_t changes = self->changes;
    const wf_fog_plan *plan = plan_change(L, self, NULL, cells, lease);
    wfl_push_region(L, 1, &self->fog.frame, &plan->discovered);
    end_planning(L, self, changes, lease);
    wf_fog_discover(&self->fog, plan);
    self->changes++;
    return 1;
}

static int fog_state(lua_State *L) {
    const wf_fog *fog = &((fog_object *)wfl_self(L, &fog_type))->fog;
    wf_index index = wfl_check_index(L, 2, "cell", &fog->frame);
    lua_pushstring(L, state_names[wf_fog_state_at(fog, index)]);
    return 1;
}

/* Pushes the Region of the cells in a state or a later one: the same one until the fog changes. */
static int push_cells(lua_State *L, wf_fog_state least) {
    fog_object *self = wfl_self(L, &fog_type);
    wfl_push_store(L, 1);
    int store = lua_gettop(L);
    if (self->collected[least] == self->changes) {
        lua_rawgetp(L, store, &state_names[least]);
        return 1;
    }
    wfl_lease *lease = wfl_begin_lease(L, 1);
    uint64_t changes = self->changes;
    wfl_must(L, wf_fog_collect(&self->fog, least, &lease->runs, &lease->workspace.work));
    wfl_push_region(L, 1, &self->fog.frame, &lease->runs);
    lua_pushvalue(L, -1);
    lua_rawsetp(L, store, &state_names[least]);
    self->collected[least] = changes;
    wfl_end_lease(L, lease);
    return 1;
}

/* Refuses an argument, since `if fog:visible(cell)` would always be true. */
static int push_all_cells(lua_State *L, wf_fog_state least) {
    wfl_self(L, &fog_type);
    if (!lua_isnoneornil(L, 2)) {
        wfl_fail(L, "%s: takes no argument (for one cell, use fog:state(cell))",
                 state_names[least]);
    }
    return push_cells(L, least);
}

static int fog_visible(lua_State *L) {
    return push_all_cells(L, WF_VISIBLE);
}

static int fog_explored(lua_State *L) {
    return push_all_cells(L, WF_EXPLORED);
}

static int fog_dump(lua_State *L) {
    push_cells(L, WF_EXPLORED);
    int explored = lua_gettop(L);
    lua_newtable(L); /* a copy, which no finalizer can change */
    push_viewers(L, 1);
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        lua_pushvalue(L, -2);
        lua_pushvalue(L, -2);
        lua_rawset(L, explored + 1);
    }
    wfl_push_fog_dump(L, explored, explored + 1);
    return 1;
}

/* Brings a new fog to the state of the explored Region and the viewers on top of the stack. */
static void restore(lua_State *L, fog_object *self) {
    int viewers = lua_gettop(L);
    wfl_lease *lease = wfl_begin_lease(L, 1);
    wf_fog_discover(&self->fog, plan_change(L, self, NULL, lua_touserdata(L, viewers - 1), lease));
    for (lua_pushnil(L); lua_next(L, viewers); lua_pop(L, 1)) {
        wf_fog_apply(&self->fog, plan_change(L, self, NULL, lua_touserdata(L, -1), lease));
    }
    wfl_end_lease(L, lease);
    lua_pop(L, 1);
}

static int map_fog(lua_State *L) {
    const wf_map *map = wfl_self_map(L);
    lua_settop(L, 2);
    fog_object *self = wfl_new(L, &fog_type, sizeof *self);
    wfl_copy_owner(L, 1);
    self->changes = 1; /* so that nothing counts as collected */
    wfl_must(L, wf_fog_init(&self->fog, wfl_allocator(L), &map->frame));
    wfl_charge(L, self->fog.page_count);
    wfl_push_store(L, 3);
    if (lua_isnil(L, 2)) {
        lua_newtable(L);
    } else {
        wfl_read_fog_dump(L, 1, 2);
        restore(L, self);
    }
    lua_rawsetp(L, 4, &viewers_key);
    lua_settop(L, 3);
    return 1;
}

static void finalize(void *self) {
    wf_fog_free(&((fog_object *)self)->fog);
}

static const luaL_Reg methods[] = {
    {"update", fog_update},   {"remove", fog_remove},
    {"explore", fog_explore}, {"state", fog_state},
    {"visible", fog_visible}, {"explored", fog_explored},
    {"dump", fog_dump},       {NULL, NULL},
};

static const wfl_type fog_type = {.name = "Fog", .methods = methods, .finalize = finalize};

void wfl_open_fog(lua_State *L) {
    static const luaL_Reg map_methods[] = {{"fog", map_fog}, {NULL, NULL}};
    wfl_define(L, &fog_type);
    wfl_add_methods(L, &wfl_map_type, map_methods);
}
