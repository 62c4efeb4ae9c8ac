#include "bind/move/cell_set.h"

#include "bind/indexing.h"
#include "bind/map.h"
#include "bind/move/path.h"
#include "bind/state.h"
#include "bind/store.h"
#include "bind/workspace.h"
#include "core/search/query.h"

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
    wfl_tie(L, source);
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

int wfl_return_member_path(lua_State *L, const wf_cell_set *set,
                           wf_status (*write)(wf_allocator *allocator, const void *context,
                                              wf_index member, wf_route *out),
                           const void *context) {
    wf_index index = wfl_check_index(L, 2, "cell", &set->frame);
    if (wf_cell_set_find(set, index) == WF_NOWHERE) {
        lua_pushnil(L);
        return 1;
    }
    wfl_lease *lease = wfl_borrow(L, 1);
    wf_query *scratch = wf_query_new(&lease->workspace, NULL);
    wfl_must(L, scratch ? write(lease->workspace.allocator, context, index, &scratch->route)
                        : WF_NO_MEMORY);
    wfl_push_path(L, 1, &set->frame, &scratch->route);
    lease->workspace.work += scratch->route.cells.count;
    wfl_give_back(L, lease);
    return 1;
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
