/* Hides the differences between Lua 5.1 to 5.5 and LuaJIT. */
#ifndef WF_BIND_COMPAT_H
#define WF_BIND_COMPAT_H

#include <lauxlib.h>
#include <lua.h>
#include <stdbool.h>
#include <stdint.h>

#if LUA_VERSION_NUM == 501

#define lua_rawlen lua_objlen
#define lua_getuservalue lua_getfenv
#define lua_setuservalue lua_setfenv

static inline int lua_absindex(lua_State *L, int at) {
    return at < 0 && at > LUA_REGISTRYINDEX ? lua_gettop(L) + at + 1 : at;
}

static inline void lua_rawgetp(lua_State *L, int at, const void *key) {
    at = lua_absindex(L, at);
    lua_pushlightuserdata(L, (void *)key);
    lua_rawget(L, at);
}

static inline void lua_rawsetp(lua_State *L, int at, const void *key) {
    at = lua_absindex(L, at);
    lua_pushlightuserdata(L, (void *)key);
    lua_insert(L, -2);
    lua_rawset(L, at);
}

#endif

/* Pushes an integer where the runtime has them. Without them it is exact up to 2^53. */
static inline void wfl_push_integer(lua_State *L, int64_t value) {
#if LUA_VERSION_NUM >= 503
    lua_pushinteger(L, (lua_Integer)value);
#else
    lua_pushnumber(L, (lua_Number)value);
#endif
}

#define WFL_HAS_GENERATIONS (LUA_VERSION_NUM >= 504)

/* Lua 5.1 cannot tell, and says yes. */
static inline bool wfl_collector_is_running(lua_State *L) {
    /* LUA_GCISRUNNING by number: a module built for 5.1 may run in LuaJIT, which has it. */
    return lua_gc(L, LUA_VERSION_NUM >= 505 ? 6 : 9, 0) != 0;
}

/* Has the collector work as if Lua had allocated this much. */
static inline void wfl_step_collector(lua_State *L, int kilobytes) {
#if LUA_VERSION_NUM >= 505
    lua_gc(L, LUA_GCSTEP, (size_t)kilobytes * 1024);
#else
    lua_gc(L, LUA_GCSTEP, kilobytes);
#endif
}

#endif
