#include "bind/luaopen.h"
#include "embed/include/wayfare.h"
#include "embed/sources.h"

/* The upvalues of own_require. */
enum {
    LOADERS = 1,
    LOADED,
    FORMER_REQUIRE
};

/* The loader of a Lua module, whose wfl_source is its upvalue. */
static int load_source(lua_State *L) {
    const wfl_source *source = wfl_address(L, lua_upvalueindex(1));
    if (luaL_loadbuffer(L, (const char *)source->text, source->length, source->chunk_name) != 0) {
        return lua_error(L);
    }
    lua_pushstring(L, source->module);
    lua_call(L, 1, 1);
    return 1;
}

/* Stores each module's loader in the table on top of the stack. */
static void set_loaders(lua_State *L) {
    lua_pushcfunction(L, luaopen_wayfare_core);
    lua_setfield(L, -2, "wayfare.core");
    for (const wfl_source *source = wfl_sources; source->module; source++) {
        lua_pushlightuserdata(L, (void *)source);
        lua_pushcclosure(L, load_source, 1);
        lua_setfield(L, -2, source->module);
    }
}

/* The `require` of a state that has no package library. */
static int own_require(lua_State *L) {
    const char *name = luaL_checkstring(L, 1);
    int arguments = lua_gettop(L);
    lua_getfield(L, lua_upvalueindex(LOADED), name);
    if (!lua_isnil(L, -1)) {
        return 1;
    }
    lua_getfield(L, lua_upvalueindex(LOADERS), name);
    if (!lua_isnil(L, -1)) {
        lua_call(L, 0, 1);
        lua_pushvalue(L, -1);
        lua_setfield(L, lua_upvalueindex(LOADED), name);
        return 1;
    }
    if (lua_isnil(L, lua_upvalueindex(FORMER_REQUIRE))) {
        return luaL_error(L, "module '%s' not found: this program has only wayfare's", name);
    }
    lua_settop(L, arguments);
    lua_pushvalue(L, lua_upvalueindex(FORMER_REQUIRE));
    lua_insert(L, 1);
    lua_call(L, arguments, LUA_MULTRET);
    return lua_gettop(L);
}

/* Pushes some values, and returns whether the last is package.preload. It goes by the registry, as
 * a host may hide the global `package` and keep `require`. */
static bool push_preload(lua_State *L) {
    lua_getfield(L, LUA_REGISTRYINDEX, "_LOADED");
    if (lua_istable(L, -1)) {
        lua_getfield(L, -1, "package");
    }
    if (lua_istable(L, -1)) {
        lua_getfield(L, -1, "preload");
    }
    return lua_istable(L, -1);
}

int wayfare_preload(lua_State *L) {
    luaL_checkversion(L); /* another version of Lua has its registry at another index */
    int top = lua_gettop(L);
    luaL_checkstack(L, LUA_MINSTACK, "wayfare_preload");
    lua_getglobal(L, "require");
    if (!lua_isnil(L, -1) && push_preload(L)) {
        set_loaders(L);
    } else {
        lua_newtable(L);
        set_loaders(L);
        lua_newtable(L);
        lua_pushvalue(L, top + 1);
        lua_pushcclosure(L, own_require, FORMER_REQUIRE);
        lua_setglobal(L, "require");
    }
    lua_settop(L, top);
    return 0;
}
