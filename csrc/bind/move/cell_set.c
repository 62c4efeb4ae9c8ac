#include "bind/move/cell_set.h"

#include "bind/grid/cells.h"
#include "bind/map/map.h"

wf_grid wfl_cell_set_grid(const void *self) {
    return ((const wf_cell_set *)self)->frame.grid;
}

void wfl_cell_set_each_cell(lua_State *L, const void *self, wfl_visitor *visitor) {
    const wf_cell_set *set = self;
    wfl_charge(L, set->count);
    for (wf_members each = {.set = set}; wf_next_member(&each);) {
        visitor->visit(L, visitor, wf_index_cell(&set->frame, each.index));
    }
}

void *wfl_new_cell_set(lua_State *L, const wfl_type *type, const wf_cell_set *plan, int source) {
    source = lua_absindex(L, source);
    void *block = wfl_new(L, type, plan->bytes);
    wfl_copy_owner(L, source);
    return block;
}

uint32_t wfl_cell_set_position(lua_State *L, const wf_cell_set *set) {
    return wf_cell_set_find(set, wfl_check_index(L, 2, "cell", &set->frame));
}

uint32_t wfl_cell_set_push_next(lua_State *L, const wf_cell_set *set) {
    const wf_frame *frame = &set->frame;
    wf_index from = lua_isnoneornil(L, 2) ? 0 : wfl_check_inside(L, 2, "cell", frame) + 1;
    wf_index index = wf_cell_set_next(set, from);
    uint32_t position = wf_cell_set_find(set, index);
    if (index != WF_NOWHERE) {
        wfl_push_numbered_cell(L, 1, position, frame, index);
    }
    return position;
}

/* The methods below are closures over their type. */
static const wf_cell_set *check_self(lua_State *L) {
    return wfl_self(L, lua_touserdata(L, lua_upvalueindex(1)));
}

static int set_len(lua_State *L) {
    wfl_push_integer(L, check_self(L)->count);
    return 1;
}

static int set_has(lua_State *L) {
    lua_pushboolean(L, wfl_cell_set_position(L, check_self(L)) != WF_NOWHERE);
    return 1;
}

static int set_cells(lua_State *L) {
    const wf_cell_set *set = check_self(L);
    wfl_new_list(L, set->count, "cells");
    for (wf_members each = {.set = set}; wf_next_member(&each);) {
        wfl_push_numbered_cell(L, 1, each.position, &set->frame, each.index);
        lua_rawseti(L, -2, (int)each.position + 1);
    }
    return 1;
}

static void set_closure(lua_State *L, const wfl_type *type, const char *name,
                        lua_CFunction function) {
    lua_pushlightuserdata(L, (void *)type);
    lua_pushcclosure(L, function, 1);
    lua_setfield(L, -2, name);
}

void wfl_define_cell_set(lua_State *L, const wfl_type *type) {
    wfl_define(L, type);
    wfl_forbid_indexing(L, type);
    wfl_push_methods(L, type);
    set_closure(L, type, "has", set_has);
    set_closure(L, type, "cells", set_cells);
    lua_rawgetp(L, LUA_REGISTRYINDEX, type);
    set_closure(L, type, "__len", set_len);
    lua_pop(L, 2);
}
