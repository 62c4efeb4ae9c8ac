#include "bind/base/args.h"

#include <string.h>

#include "bind/base/describe.h"

double wfl_check_between(lua_State *L, int at, const char *place, double least, double most,
                         const char *what) {
    double value = wfl_to_number(L, at);
    if (!(value >= least && value <= most)) {
        wfl_string range = wfl_format("a number from %s to %s", wfl_format_number(least).text,
                                      wfl_format_number(most).text);
        wfl_expected(L, at, place, what ? what : range.text);
    }
    return value;
}

void wfl_check_max(lua_State *L, int at, double min) {
    if (lua_tonumber(L, at) < min) {
        wfl_expected(L, at, "max",
                     wfl_format("at least min (%s)", wfl_format_number(min).text).text);
    }
}

int32_t wfl_check_integer(lua_State *L, int at, const char *place, int32_t least, int32_t most) {
    double value = wfl_to_number(L, at);
    if (!(value >= least && value <= most) || (int32_t)value != value) {
        wfl_expected(L, at, place, wfl_format("a whole number from %d to %d", least, most).text);
    }
    return (int32_t)value;
}

int64_t wfl_check_whole(lua_State *L, int at, const char *place) {
    double value = wfl_to_number(L, at);
    if (!(fabs(value) < 0x1p53) || (double)(int64_t)value != value) {
        wfl_expected(L, at, place, "a whole number between -2^53 and 2^53");
    }
    return (int64_t)value;
}

wf_cost wfl_check_step_cost(lua_State *L, int at, const char *place) {
    wf_cost cost = wf_step_cost_from(wfl_to_number(L, at));
    if (cost == 0) {
        wfl_expected(L, at, place, "a cost from 0.001 to 10000, or 0");
    }
    return cost;
}

bool wfl_check_boolean(lua_State *L, int at, const char *place) {
    if (!lua_isboolean(L, at)) {
        wfl_expected(L, at, place, "true or false");
    }
    return lua_toboolean(L, at);
}

void wfl_check_table(lua_State *L, int at, const char *place) {
    if (!lua_istable(L, at)) {
        wfl_expected(L, at, place, "a table");
    }
}

wf_text wfl_check_text(lua_State *L, int at, const char *place) {
    if (lua_type(L, at) != LUA_TSTRING) {
        wfl_expected(L, at, place, "a string");
    }
    return wfl_to_text(L, at);
}

void wfl_check_no_more(lua_State *L, int count, const char *usage) {
    for (int at = count + 1; at <= lua_gettop(L); at++) {
        if (!lua_isnil(L, at)) {
            wfl_expected(L, at, usage, "no more arguments");
        }
    }
}

bool wfl_has_number_before_options(lua_State *L, int at, const char *place) {
    if (lua_istable(L, at)) {
        wfl_fail_at(
            L, place,
            "expected a number, got a table (to leave it out, pass nil before the options)");
    }
    return !lua_isnoneornil(L, at);
}

void wfl_check_id(lua_State *L, int at) {
    if (lua_isnoneornil(L, at) || !lua_rawequal(L, at, at)) {
        wfl_expected(L, at, "id", "any value but nil and NaN");
    }
}

size_t wfl_check_list(lua_State *L, int at, const char *place) {
    if (!lua_istable(L, at)) {
        wfl_expected(L, at, place, "a list");
    }
    at = lua_absindex(L, at);
    size_t count = 0;
    double highest = 0;
    for (lua_pushnil(L); lua_next(L, at); lua_pop(L, 1)) {
        double key = wfl_to_number(L, -2);
        if (!(key >= 1) || floor(key) != key) {
            wfl_fail_at(L, place, "expected a list, got a table with the key %s",
                        wfl_describe(L, -2).text);
        }
        highest = fmax(highest, key);
        count++;
    }
    if (highest != (double)count) {
        wfl_fail_at(L, place, "expected a list, got a table with a gap (a nil) in it");
    }
    wfl_charge(L, count);
    return count;
}

void wfl_check_pair(lua_State *L, int at, const char *place, const char *what) {
    if (!lua_istable(L, at) || wfl_check_list(L, at, place) != 2) {
        wfl_expected(L, at, place, what);
    }
}

double wfl_read_numbers(lua_State *L, int at, const char *place, int count, double *out) {
    double largest = 0;
    for (int i = 0; i < count; i++) {
        lua_rawgeti(L, at, i + 1);
        out[i] = wfl_to_number(L, -1);
        if (!isfinite(out[i])) {
            wfl_check_finite(L, -1, wfl_format("%s[%d]", place, i + 1).text);
        }
        largest = WF_MAX(largest, fabs(out[i]));
        lua_pop(L, 1);
    }
    return largest;
}

int wfl_find_choice(lua_State *L, int at, const char *const choices[]) {
    if (lua_type(L, at) == LUA_TSTRING) {
        size_t length = 0;
        const char *text = lua_tolstring(L, at, &length);
        for (int i = 0; choices[i]; i++) {
            if (choices[i][0] == text[0] && strcmp(choices[i], text) == 0 &&
                strlen(text) == length) {
                return i;
            }
        }
    }
    return -1;
}

const char *wfl_push_choices(lua_State *L, const char *const choices[]) {
    luaL_checkstack(L, 2, "choices");
    lua_pushliteral(L, "");
    for (int i = 0; choices[i]; i++) {
        const char *joint = choices[i + 1] ? ", " : " or ";
        lua_pushfstring(L, "%s\"%s\"", i ? joint : "", choices[i]);
        lua_concat(L, 2);
    }
    return lua_tostring(L, -1);
}

int wfl_check_choice(lua_State *L, int at, const char *place, const char *const choices[]) {
    int choice = wfl_find_choice(L, at, choices);
    if (choice < 0) {
        at = lua_absindex(L, at);
        wfl_expected(L, at, place, wfl_push_choices(L, choices));
    }
    return choice;
}
