#include "bind/move/roster.h"

#include "bind/indexing.h"
#include "bind/map.h"
#include "bind/move/path.h"
#include "bind/state.h"
#include "bind/store.h"
#include "bind/workspace.h"
#include "core/move/query.h"

wf_grid wfl_roster_grid(const void *self) {
    return ((const wf_roster *)self)->frame.grid;
}

void wfl_roster_each_cell(lua_State *L, const void *self, wfl_visitor *visitor) {
    const wf_roster *roster = self;
    wfl_charge(L, roster->count);
    for (wf_roll_call call = {.roster = roster}; wf_roll_call_next(&call);) {
        visitor->visit(L, visitor, wf_index_cell(&roster->frame, call.index));
    }
}

void *wfl_new_roster(lua_State *L, const wfl_type *type, const wf_roster *plan, int source) {
    source = lua_absindex(L, source);
    void *block = wfl_new(L, type, plan->bytes);
    wfl_tie(L, source);
    return block;
}

uint32_t wfl_roster_position(lua_State *L, const wf_roster *roster) {
    return wf_roster_find(roster, wfl_check_index(L, 2, "cell", &roster->frame));
}

uint32_t wfl_roster_push_next(lua_State *L, const wf_roster *roster) {
    const wf_frame *frame = &roster->frame;
    wf_index from = lua_isnoneornil(L, 2) ? 0 : wfl_check_inside(L, 2, "cell", frame) + 1;
    wf_index index = wf_roster_next(roster, from);
    if (index != WF_NOWHERE) {
        wfl_push_kept_cell(L, 1, frame->grid, wf_index_cell(frame, index));
    }
    return wf_roster_find(roster, index);
}

int wfl_return_member_path(lua_State *L, const wf_roster *roster,
                           wf_status (*write)(wf_allocator *allocator, const void *self,
                                              wf_index member, wf_route *out)) {
    wf_index index = wfl_check_index(L, 2, "cell", &roster->frame);
    if (wf_roster_find(roster, index) == WF_NOWHERE) {
        lua_pushnil(L);
        return 1;
    }
    wfl_lease *lease = wfl_borrow(L, 1);
    wf_query *scratch = wf_query_new(&lease->workspace, NULL);
    wfl_must(L, scratch ? write(lease->workspace.allocator, roster, index, &scratch->route)
                        : WF_NO_MEMORY);
    wfl_push_path(L, 1, &roster->frame, &scratch->route);
    lease->workspace.work += scratch->route.cells.count;
    wfl_give_back(L, lease);
    return 1;
}

/* The methods below are closures over their type. */
static const wf_roster *check_self(lua_State *L) {
    return wfl_self(L, lua_touserdata(L, lua_upvalueindex(1)));
}

static int roster_len(lua_State *L) {
    wfl_push_integer(L, check_self(L)->count);
    return 1;
}

static int roster_has(lua_State *L) {
    lua_pushboolean(L, wfl_roster_position(L, check_self(L)) != WF_NOWHERE);
    return 1;
}

static int roster_cells(lua_State *L) {
    const wf_roster *roster = check_self(L);
    wfl_new_list(L, roster->count, "cells");
    for (wf_roll_call call = {.roster = roster}; wf_roll_call_next(&call);) {
        wfl_push_kept_cell(L, 1, roster->frame.grid, wf_index_cell(&roster->frame, call.index));
        lua_rawseti(L, -2, (int)call.position + 1);
    }
    return 1;
}

static void set_closure(lua_State *L, const wfl_type *type, const char *name,
                        lua_CFunction function) {
    lua_pushlightuserdata(L, (void *)type);
    lua_pushcclosure(L, function, 1);
    lua_setfield(L, -2, name);
}

void wfl_define_roster(lua_State *L, const wfl_type *type) {
    wfl_define(L, type);
    wfl_forbid_indexing(L, type);
    wfl_push_methods(L, type);
    set_closure(L, type, "has", roster_has);
    set_closure(L, type, "cells", roster_cells);
    lua_rawgetp(L, LUA_REGISTRYINDEX, type);
    set_closure(L, type, "__len", roster_len);
    lua_pop(L, 2);
}
