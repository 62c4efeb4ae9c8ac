/* memcpy(bytes) gives a function that copies that many from one warm buffer to another, and one
 * that copies them into new memory from Lua, as a copy of a map must. */
#include <lauxlib.h>
#include <lua.h>
#include <string.h>

int luaopen_native_memcpy(lua_State *L);

static int copy(lua_State *L) {
    char *buffers = lua_touserdata(L, lua_upvalueindex(1));
    size_t bytes = (size_t)lua_tointeger(L, lua_upvalueindex(2));
    memcpy(buffers + bytes, buffers, bytes);
    return 0;
}

static int copy_to_new(lua_State *L) {
    size_t bytes = (size_t)lua_tointeger(L, lua_upvalueindex(2));
    memcpy(lua_newuserdata(L, bytes), lua_touserdata(L, lua_upvalueindex(1)), bytes);
    return 1;
}

static int new_copier(lua_State *L) {
    size_t bytes = (size_t)luaL_checkinteger(L, 1);
    lua_settop(L, 1);
    memset(lua_newuserdata(L, 2 * bytes), 1, 2 * bytes);
    for (int n = 0; n < 2; n++) {
        lua_pushvalue(L, 2);
        lua_pushvalue(L, 1);
        lua_pushcclosure(L, n == 0 ? copy : copy_to_new, 2);
    }
    return 2;
}

int luaopen_native_memcpy(lua_State *L) {
    lua_pushcfunction(L, new_copier);
    return 1;
}
