/* Hides the differences between Lua 5.1 to 5.5 and LuaJIT, and between their hosts. */
#ifndef WF_BIND_COMPAT_H
#define WF_BIND_COMPAT_H

#include <float.h>
#include <lauxlib.h>
#include <lua.h>
#include <stdbool.h>
#include <stdint.h>

/* Any of these would give wrong cells, or loops that never end. */
_Static_assert(sizeof(lua_Number) == 8 && (LUA_VERSION_NUM < 503 || sizeof(lua_Integer) == 8),
               "wayfare needs a Lua with 64-bit numbers: build Lua without LUA_32BITS");
#if FLT_EVAL_METHOD == 2 || FLT_EVAL_METHOD < 0
#error "wayfare needs doubles that round to 64 bits, unlike x87's: add -msse2 -mfpmath=sse"
#endif
#if defined(__FAST_MATH__) || __FINITE_MATH_ONLY__ || defined(_M_FP_FAST)
#error "wayfare needs exact arithmetic, with infinity and NaN: compile it without fast math"
#endif

#if LUA_VERSION_NUM == 501

#define lua_rawlen lua_objlen
#define lua_getuservalue lua_getfenv
#define lua_setuservalue lua_setfenv
#define luaL_checkversion(L) ((void)(L))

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

/* LÖVE reads the start of any userdata that it is given as a pointer to its own type, and refuses
 * the value only if that is NULL. So each of wayfare's begins with a word of zeros. The three
 * macros below hide that word, so that no binding can forget it. */
typedef uint64_t wfl_null_word;

static inline void *wfl_new_userdata(lua_State *L, size_t size, bool has_user_value) {
#if LUA_VERSION_NUM >= 504
    wfl_null_word *start = lua_newuserdatauv(L, sizeof *start + size, has_user_value);
#else
    wfl_null_word *start = lua_newuserdata(L, sizeof *start + size);
    (void)has_user_value;
#endif
    *start = 0;
    return start + 1;
}

/* These two are quicker than lua_touserdata, for a userdata that is known to be light, or full. */
static inline void *wfl_address(lua_State *L, int at) {
    return lua_touserdata(L, at);
}

static inline void *wfl_contents(lua_State *L, int at) {
    return (wfl_null_word *)lua_touserdata(L, at) + 1;
}

static inline void *wfl_to_userdata(lua_State *L, int at) {
    return lua_type(L, at) == LUA_TUSERDATA ? wfl_contents(L, at) : lua_touserdata(L, at);
}

static inline size_t wfl_raw_length(lua_State *L, int at) {
    size_t length = (size_t)lua_rawlen(L, at);
    size_t hidden = lua_type(L, at) == LUA_TUSERDATA ? sizeof(wfl_null_word) : 0;
    return length > hidden ? length - hidden : 0;
}

/* The contents of a full userdata of this size, else NULL. */
static inline void *wfl_sized_contents(lua_State *L, int at, size_t size) {
    wfl_null_word *start = lua_touserdata(L, at);
    return start && (size_t)lua_rawlen(L, at) == sizeof *start + size ? start + 1 : NULL;
}

#undef lua_newuserdata
#undef lua_rawlen
#define lua_newuserdata(L, size) wfl_new_userdata(L, size, true)
#define lua_touserdata(L, at) wfl_to_userdata(L, at)
#define lua_rawlen(L, at) wfl_raw_length(L, at)

/* Pushes an integer where the runtime has them. Without them it is exact up to 2^53. */
static inline void wfl_push_integer(lua_State *L, int64_t value) {
#if LUA_VERSION_NUM >= 503
    lua_pushinteger(L, (lua_Integer)value);
#else
    lua_pushnumber(L, (lua_Number)value);
#endif
}

/* Runs a call that pushes a table's value, and says whether that is not nil. */
#if LUA_VERSION_NUM >= 503
#define WFL_FOUND(L, get) ((get) != LUA_TNIL)
#else
#define WFL_FOUND(L, get) ((get), !lua_isnil(L, -1))
#endif

/* lua_rawgeti and lua_rawseti for keys of up to 53 bits, where `at` is negative. */
static inline bool wfl_raw_get(lua_State *L, int at, int64_t key) {
#if LUA_VERSION_NUM >= 503
    return WFL_FOUND(L, lua_rawgeti(L, at, key));
#else
    wfl_push_integer(L, key);
    return WFL_FOUND(L, lua_rawget(L, at - 1));
#endif
}

static inline void wfl_raw_set(lua_State *L, int at, int64_t key) {
#if LUA_VERSION_NUM >= 503
    lua_rawseti(L, at, key);
#else
    wfl_push_integer(L, key);
    lua_insert(L, -2);
    lua_rawset(L, at - 1);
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
