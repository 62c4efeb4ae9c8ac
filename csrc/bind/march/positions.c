/* wf.march_positions(marches, now, xs, ys): many positions in one call, with no garbage. */
#include "bind/march/march.h"
#include "bind/state.h"
#include "core/march/place.h"

/* Positions on the stack. */
enum {
    MARCHES = 1,
    NOW,
    XS,
    YS,
    METATABLE
};

/* Marches lie scattered in memory. Each stage of the work goes over this many of them, so that the
 * processor waits for several at once. */
enum {
    BATCH = 32
};

/* Leaves the marches on the stack, where they stay alive. */
static void fetch(lua_State *L, int first, int count, const wf_march *marches[]) {
    const void *metatable = lua_topointer(L, METATABLE);
    for (int i = 0; i < count; i++) {
        lua_rawgeti(L, MARCHES, first + i);
    }
    for (int i = 0; i < count; i++) {
        int at = METATABLE + 1 + i;
        marches[i] = lua_touserdata(L, at);
        if (!marches[i] || !lua_getmetatable(L, at) || lua_topointer(L, -1) != metatable) {
            wfl_expected(L, at, wfl_format("marches[%d]", first + i).text, "a March");
        }
    }
}

static void store_batch(lua_State *L, int first, int count, double now) {
    const wf_march *marches[BATCH];
    wf_point positions[BATCH];
    fetch(L, first, count, marches);
    for (int i = 0; i < count; i++) {
        positions[i] = wf_march_position(marches[i], now);
    }
    lua_settop(L, METATABLE);
    for (int i = 0; i < count; i++) {
        wfl_push_number(L, positions[i].x);
        lua_rawseti(L, XS, first + i);
        wfl_push_number(L, positions[i].y);
        lua_rawseti(L, YS, first + i);
    }
}

static void prepare_list(lua_State *L, int at, const char *place, int count) {
    if (lua_isnil(L, at)) {
        lua_createtable(L, count, 0);
        lua_replace(L, at);
    }
    wfl_check_table(L, at, place);
    for (int other = MARCHES; other < at; other++) {
        if (lua_rawequal(L, other, at)) {
            wfl_fail(L, "%s: expected a table of its own, got one that is passed twice", place);
        }
    }
}

/* Drops what an earlier call with more marches left. */
static void trim_list(lua_State *L, int at, int count) {
    for (int n = count + 1; lua_rawgeti(L, at, n), !lua_isnil(L, -1); n++) {
        lua_pop(L, 1);
        lua_pushnil(L);
        lua_rawseti(L, at, n);
    }
    lua_pop(L, 1);
}

int wfl_march_positions(lua_State *L) {
    lua_settop(L, YS);
    if (!lua_istable(L, MARCHES)) {
        wfl_expected(L, MARCHES, "marches", "a list");
    }
    double now = wfl_check_number(L, NOW, "now");
    size_t length = (size_t)lua_rawlen(L, MARCHES);
    if (length > WFL_MAX_LIST) {
        wfl_fail(L, "marches: too many for one list (the limit is %d)", WFL_MAX_LIST);
    }
    if (length == 0) {
        wfl_check_list(L, MARCHES, "marches"); /* a table keyed by something else */
    }
    int count = (int)length;
    wfl_charge(L, length);
    prepare_list(L, XS, "xs", count);
    prepare_list(L, YS, "ys", count);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &wfl_march_type);
    luaL_checkstack(L, 2 * BATCH + LUA_MINSTACK, NULL);
    for (int done = 0; done < count; done += BATCH) {
        store_batch(L, done + 1, WF_MIN(BATCH, count - done), now);
    }
    trim_list(L, XS, count);
    trim_list(L, YS, count);
    lua_settop(L, YS);
    return 2;
}
