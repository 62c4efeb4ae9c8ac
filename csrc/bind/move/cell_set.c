#include "bind/move/cell_set.h"

#include "bind/grid/cells.h"
#include "bind/map/map.h"

/* A loop makes its cells this many at a time: it may stop after the first. */
enum {
    BATCH = 64
};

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

/* The first member after the cell at 2, or the first of all for nil. */
static wf_index check_next(lua_State *L, const wf_cell_set *set) {
    wf_index from = lua_isnoneornil(L, 2) ? 0 : wfl_check_inside(L, 2, "cell", &set->frame) + 1;
    return wf_cell_set_next(set, from);
}

/* Pushes the store of the set at 1, and keeps in it a batch of the members from `index` on. */
static void keep_members(lua_State *L, const wf_cell_set *set, wf_index index, int slot) {
    wf_cell cells[BATCH];
    int count = 0;
    for (; count < BATCH && index != WF_NOWHERE; index = wf_cell_set_next(set, index + 1)) {
        cells[count++] = wf_index_cell(&set->frame, index);
    }
    wfl_push_store(L, 1);
    wfl_put_cells(L, slot, set->frame.grid, cells, count);
}

uint32_t wfl_cell_set_push_next(lua_State *L, const wf_cell_set *set) {
    uint32_t last = lua_isnoneornil(L, 2) ? WF_NOWHERE : wfl_cell_set_position(L, set);
    uint32_t position = last != WF_NOWHERE ? last + 1 : wf_cell_set_find(set, check_next(L, set));
    if (position >= set->count) {
        return WF_NOWHERE;
    }
    int slot = WFL_FIRST_FREE_SLOT + (int)position;
    lua_getuservalue(L, 1);
    if (!WFL_FOUND(L, lua_rawgeti(L, -1, slot))) {
        lua_pop(L, 2);
        keep_members(L, set, check_next(L, set), slot);
        lua_rawgeti(L, -1, slot);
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
