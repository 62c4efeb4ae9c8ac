#include "bind/indexing.h"

#include "bind/cell.h"

void wfl_refuse_index(lua_State *L, const wfl_type *type) {
    wf_grid grid;
    if (lua_type(L, 2) == LUA_TNUMBER || wfl_is_cell(L, 2, &grid)) {
        wfl_fail(L, "cannot index a %s with %s: use :each(), :cells() or :has(cell)", type->name,
                 wfl_describe(L, 2).text);
    }
}

static int missing_method(lua_State *L) {
    wfl_refuse_index(L, lua_touserdata(L, lua_upvalueindex(1)));
    return 0;
}

void wfl_forbid_indexing(lua_State *L, const wfl_type *type) {
    wfl_push_methods(L, type);
    lua_createtable(L, 0, 1);
    lua_pushlightuserdata(L, (void *)type);
    lua_pushcclosure(L, missing_method, 1);
    lua_setfield(L, -2, "__index");
    lua_setmetatable(L, -2);
    lua_pop(L, 1);
}
