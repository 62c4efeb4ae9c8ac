/* A map's `layout`, `objects` and `properties` are Lua values, which stay in the game's state when
 * the map is lent. A script that reads one is given a copy. */
#include "bind/map.h"
#include "bind/script/library.h"

enum {
    METHODS_UPVALUE = 1,
    OWN_INDEX_UPVALUE,
    FETCH_UPVALUE
};

static bool is_kept_by_game(lua_State *L) {
    return (wfl_is_key(L, 2, "layout") || wfl_is_key(L, 2, "objects") ||
            wfl_is_key(L, 2, "properties")) &&
           ((const wfl_map *)wfl_check(L, 1, "self", &wfl_map_type))->lent;
}

static int index_map(lua_State *L) {
    lua_pushvalue(L, 2);
    lua_rawget(L, lua_upvalueindex(METHODS_UPVALUE));
    if (lua_isnil(L, -1)) {
        lua_pushvalue(L, lua_upvalueindex(is_kept_by_game(L) ? FETCH_UPVALUE : OWN_INDEX_UPVALUE));
        lua_pushvalue(L, 1);
        lua_pushvalue(L, 2);
        lua_call(L, 2, 1);
    }
    return 1;
}

int wfl_fetch_map_fields(lua_State *L) {
    luaL_checktype(L, 1, LUA_TFUNCTION);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &wfl_map_type);
    wfl_push_methods(L, &wfl_map_type);
    lua_getfield(L, -2, "__index");
    lua_pushvalue(L, 1);
    lua_pushcclosure(L, index_map, FETCH_UPVALUE);
    lua_setfield(L, -2, "__index");
    return 0;
}
