#include "bind/state.h"

static const char state_key = 0;

enum {
    REPORT_BYTES = 16 * 1024,
    MOST_KILOBYTES = 1 << 20
};

void wfl_open_state(lua_State *L) {
    if (!wfl_state_of(L)) {
        wfl_state *state = lua_newuserdata(L, sizeof *state);
        *state = (wfl_state){0};
        state->allocator.resize = lua_getallocf(L, &state->allocator.context);
        lua_rawsetp(L, LUA_REGISTRYINDEX, &state_key);
    }
}

wfl_state *wfl_state_of(lua_State *L) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, &state_key);
    wfl_state *state = lua_touserdata(L, -1);
    lua_pop(L, 1);
    return state;
}

void wfl_charge(lua_State *L, uint64_t work) {
    wfl_state *state = wfl_state_of(L);
    if (state->charge) {
        state->charge(L, work);
    }
    if (state->allocator.fresh >= REPORT_BYTES) {
        size_t kilobytes = state->allocator.fresh / 1024;
        state->allocator.fresh = 0;
        wfl_step_collector(L, (int)WF_MIN(kilobytes, MOST_KILOBYTES));
    }
}

void wfl_push_weak_table(lua_State *L, const void *key) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, key);
    if (lua_isnil(L, -1)) {
        lua_pop(L, 1);
        lua_newtable(L);
        lua_newtable(L);
        lua_pushliteral(L, "v");
        lua_setfield(L, -2, "__mode");
        lua_setmetatable(L, -2);
        lua_pushvalue(L, -1);
        lua_rawsetp(L, LUA_REGISTRYINDEX, key);
    }
}
