#include "bind/base/push.h"

#include <inttypes.h>

#include "bind/base/args.h"

int wfl_return_reason(lua_State *L, const char *reason) {
    lua_pushnil(L);
    lua_pushstring(L, reason);
    return 2;
}

void wfl_push_number(lua_State *L, double value) {
    if (fabs(value) <= 0x1p53 && (double)(int64_t)value == value) {
        wfl_push_integer(L, (int64_t)value);
    } else {
        lua_pushnumber(L, value);
    }
}

void wfl_push_cost(lua_State *L, wf_cost cost) {
    if (cost >= WF_COST_INFINITE) {
        lua_pushnumber(L, HUGE_VAL);
    } else if (cost % WF_COST_ONE == 0) {
        wfl_push_integer(L, cost / WF_COST_ONE);
    } else {
        lua_pushnumber(L, wf_cost_points(cost));
    }
}

void wfl_push_text(lua_State *L, wf_text text) {
    lua_pushlstring(L, text.bytes, text.length);
}

void wfl_push_pair(lua_State *L, double first, double second) {
    lua_createtable(L, 2, 0);
    wfl_push_number(L, first);
    lua_rawseti(L, -2, 1);
    wfl_push_number(L, second);
    lua_rawseti(L, -2, 2);
}

void wfl_set_integer(lua_State *L, const char *key, int64_t value) {
    wfl_push_integer(L, value);
    lua_setfield(L, -2, key);
}

void wfl_set_string(lua_State *L, const char *key, const char *text) {
    lua_pushstring(L, text);
    lua_setfield(L, -2, key);
}

void wfl_charge_list(lua_State *L, uint64_t count, const char *place) {
    if (count > WFL_MAX_LIST) {
        wfl_fail_at(L, place, "%" PRIu64 " cells are too many for one list (the limit is %d)",
                    count, WFL_MAX_LIST);
    }
    wfl_charge(L, count);
}

void wfl_new_list(lua_State *L, uint64_t count, const char *place) {
    wfl_charge_list(L, count, place);
    lua_createtable(L, (int)count, 0);
}

void wfl_prepare_output(lua_State *L, int at, const char *place, int count) {
    if (lua_isnil(L, at)) {
        lua_createtable(L, count, 0);
        lua_replace(L, at);
    }
    wfl_check_table(L, at, place);
}

void wfl_cut_output(lua_State *L, int at, int count) {
    for (int n = count + 1; lua_rawgeti(L, at, n), !lua_isnil(L, -1); n++) {
        lua_pop(L, 1);
        lua_pushnil(L);
        lua_rawseti(L, at, n);
    }
    lua_pop(L, 1);
}
