/* Lua with wayfare inside, for JavaScript: push a chunk and its arguments, then run it. */
#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>
#include <stdbool.h>
#include <wayfare.h>

lua_State *start_lua(void) {
    lua_State *L = luaL_newstate();
    luaL_openlibs(L);
    wayfare_preload(L);
    return L;
}

void push(lua_State *L, const char *bytes, size_t length) {
    luaL_checkstack(L, 2, NULL);
    lua_pushlstring(L, bytes, length);
}

/* Leaves only the chunk's result, or its error, for `take`. */
bool run(lua_State *L) {
    size_t length = 0;
    const char *chunk = lua_tolstring(L, 1, &length);
    if (luaL_loadbufferx(L, chunk, length, "=playground", "t") != LUA_OK) {
        return false;
    }
    lua_replace(L, 1);
    return lua_pcall(L, lua_gettop(L) - 1, 1, 0) == LUA_OK;
}

/* The text that `run` left. It is valid until the next call. */
const char *take(lua_State *L) {
    const char *text = luaL_tolstring(L, -1, NULL);
    lua_setfield(L, LUA_REGISTRYINDEX, "playground.result");
    lua_settop(L, 0);
    return text;
}
