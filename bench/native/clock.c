/* The steady wall clock, by which some peers time themselves. Lua's own clock is processor time. */
#define _POSIX_C_SOURCE 199309L /* NOLINT: the reserved name is how POSIX is asked for */

#include <lua.h>
#include <time.h>

int luaopen_native_clock(lua_State *L);

static int seconds(lua_State *L) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    lua_pushnumber(L, (double)now.tv_sec + (double)now.tv_nsec / 1e9);
    return 1;
}

int luaopen_native_clock(lua_State *L) {
    lua_pushcfunction(L, seconds);
    return 1;
}
