#include "bind/args.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bind/state.h"
#include "bind/type.h"
#include "core/base/spelling.h"

wfl_words wfl_format(const char *format, ...) {
    wfl_words words;
    va_list values;
    va_start(values, format);
    (void)vsnprintf(words.text, sizeof words.text, format, values);
    va_end(values);
    return words;
}

wfl_words wfl_quote(wf_text text) {
    char shown[61];
    size_t length = WF_MIN(text.length, sizeof shown - 1);
    while (length > 0 && length < text.length && (text.bytes[length] & 0xC0) == 0x80) {
        length--; /* to the start of a UTF-8 character */
    }
    for (size_t i = 0; i < length; i++) {
        shown[i] = (char)((unsigned char)text.bytes[i] < ' ' ? '?' : text.bytes[i]);
    }
    shown[length] = '\0';
    return wfl_format("\"%s%s\"", shown, length < text.length ? "..." : "");
}

wfl_words wfl_describe(lua_State *L, int at) {
    const wfl_type *type = wfl_type_of(L, at);
    if (type) {
        return type->describe ? type->describe(lua_touserdata(L, at))
                              : wfl_format("a %s", type->name);
    }
    switch (lua_type(L, at)) {
    case LUA_TNONE:
    case LUA_TNIL:
        return wfl_format("nil");
    case LUA_TBOOLEAN:
        return wfl_format("%s", lua_toboolean(L, at) ? "true" : "false");
    case LUA_TNUMBER:
        return isnan(lua_tonumber(L, at)) ? wfl_format("NaN")
                                          : wfl_format("%.14g", lua_tonumber(L, at));
    case LUA_TSTRING:
        return wfl_quote((wf_text){lua_tostring(L, at), (size_t)lua_rawlen(L, at)});
    default:
        return wfl_format("a %s", luaL_typename(L, at));
    }
}

void wfl_fail(lua_State *L, const char *format, ...) {
    char message[640];
    va_list values;
    va_start(values, format);
    (void)vsnprintf(message, sizeof message, format, values);
    va_end(values);
    luaL_error(L, "%s", message);
    abort(); /* luaL_error never returns, but does not say so */
}

_Noreturn static void raise_mistake(lua_State *L, const wfl_mistake *mistake) {
    wfl_state_of(L)->mistake = *mistake;
    wfl_fail(L, "%s: %s", mistake->place.text, mistake->cause);
}

void wfl_fail_at(lua_State *L, const char *place, const char *format, ...) {
    wfl_mistake mistake = {.place = wfl_format("%s", place)};
    va_list values;
    va_start(values, format);
    (void)vsnprintf(mistake.cause, sizeof mistake.cause, format, values);
    va_end(values);
    raise_mistake(L, &mistake);
}

void wfl_expected(lua_State *L, int at, const char *place, const char *what) {
    wfl_fail_at(L, place, "expected %s, got %s", what, wfl_describe(L, at).text);
}

void wfl_must(lua_State *L, wf_status status) {
    if (status != WF_OK) {
        wfl_fail(L, "%s", status == WF_NO_MEMORY ? "not enough memory" : "past wayfare's limits");
    }
}

int wfl_no(lua_State *L, const char *reason) {
    lua_pushnil(L);
    lua_pushstring(L, reason);
    return 2;
}

/* NaN for what is no number, so that one comparison checks both type and range. */
static double number_at(lua_State *L, int at) {
    return lua_type(L, at) == LUA_TNUMBER ? lua_tonumber(L, at) : (double)NAN;
}

double wfl_check_number(lua_State *L, int at, const char *place) {
    double value = number_at(L, at);
    if (isnan(value)) {
        wfl_expected(L, at, place, "a number");
    }
    return value;
}

double wfl_check_finite(lua_State *L, int at, const char *place) {
    double value = number_at(L, at);
    if (!isfinite(value)) {
        wfl_expected(L, at, place, "a finite number");
    }
    return value;
}

double wfl_check_extent(lua_State *L, int at, const char *place) {
    double value = number_at(L, at);
    if (!(value >= 0)) {
        wfl_expected(L, at, place, "a number that is 0 or more");
    }
    return value;
}

int32_t wfl_check_integer(lua_State *L, int at, const char *place, int32_t least, int32_t most) {
    double value = number_at(L, at);
    if (!(value >= least && value <= most) || (int32_t)value != value) {
        wfl_expected(L, at, place, wfl_format("a whole number from %d to %d", least, most).text);
    }
    return (int32_t)value;
}

int64_t wfl_check_whole(lua_State *L, int at, const char *place) {
    double value = number_at(L, at);
    if (!(fabs(value) < 0x1p53) || (double)(int64_t)value != value) {
        wfl_expected(L, at, place, "a whole number between -2^53 and 2^53");
    }
    return (int64_t)value;
}

wf_cost wfl_check_step_cost(lua_State *L, int at, const char *place) {
    wf_cost cost = wf_step_cost_from(number_at(L, at));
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
    wf_text text = {0};
    text.bytes = lua_tolstring(L, at, &text.length);
    return text;
}

size_t wfl_check_list(lua_State *L, int at, const char *place) {
    if (!lua_istable(L, at)) {
        wfl_expected(L, at, place, "a list");
    }
    at = lua_absindex(L, at);
    size_t count = 0;
    double highest = 0;
    for (lua_pushnil(L); lua_next(L, at); lua_pop(L, 1)) {
        double key = number_at(L, -2);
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

/* The position of the value at `at` among `words`, or -1. */
static int find_word(lua_State *L, int at, const char *const words[]) {
    if (lua_type(L, at) == LUA_TSTRING) {
        size_t length = 0;
        const char *text = lua_tolstring(L, at, &length);
        for (int i = 0; words[i]; i++) {
            if (words[i][0] == text[0] && strcmp(words[i], text) == 0 && strlen(text) == length) {
                return i;
            }
        }
    }
    return -1;
}

/* Pushes `"a", "b" or "c"`. */
static const char *list_words(lua_State *L, const char *const words[]) {
    luaL_checkstack(L, 2, "words");
    lua_pushliteral(L, "");
    for (int i = 0; words[i]; i++) {
        const char *joint = words[i + 1] ? ", " : " or ";
        lua_pushfstring(L, "%s\"%s\"", i ? joint : "", words[i]);
        lua_concat(L, 2);
    }
    return lua_tostring(L, -1);
}

int wfl_check_choice(lua_State *L, int at, const char *place, const char *const choices[]) {
    int choice = find_word(L, at, choices);
    if (choice < 0) {
        at = lua_absindex(L, at);
        wfl_expected(L, at, place, list_words(L, choices));
    }
    return choice;
}

static wfl_mistake unknown_key(lua_State *L, const char *owner, wf_text key,
                               const char *const keys[]) {
    wf_guess guess = {.word = key};
    for (int i = 0; keys[i]; i++) {
        wf_guess_offer(&guess, (wf_text){keys[i], strlen(keys[i])});
    }
    wfl_words quoted = wfl_quote(key);
    wfl_mistake mistake = {.meant = guess.best.bytes};
    mistake.place = wfl_format("%s%s%.*s", owner, *owner ? "." : "", (int)strlen(quoted.text) - 2,
                               quoted.text + 1);
    (void)snprintf(mistake.cause, sizeof mistake.cause,
                   mistake.meant ? "unknown key (did you mean \"%s\"?)"
                                 : "unknown key (expected %s)",
                   mistake.meant ? mistake.meant : list_words(L, keys));
    return mistake;
}

/* The first string key in byte order that is not among `keys`, whatever the table's own order. If
 * the table has a key that is no string, it pushes that instead. */
static wf_text find_unknown_key(lua_State *L, int at, const char *const keys[]) {
    wf_text unknown = {0};
    for (lua_pushnil(L); lua_next(L, at); lua_pop(L, 1)) {
        if (lua_type(L, -2) != LUA_TSTRING) {
            lua_pop(L, 1);
            break;
        }
        if (find_word(L, -2, keys) < 0) {
            wf_text key = wfl_check_text(L, -2, "key");
            unknown = !unknown.bytes || wf_text_compare(key, unknown) < 0 ? key : unknown;
        }
    }
    return unknown;
}

void wfl_check_keys(lua_State *L, int at, const char *place, bool nested,
                    const char *const keys[]) {
    wfl_check_table(L, at, place);
    int top = lua_gettop(L);
    wf_text unknown = find_unknown_key(L, lua_absindex(L, at), keys);
    if (lua_gettop(L) > top) {
        wfl_fail_at(L, place, "expected named keys, got the key %s", wfl_describe(L, -1).text);
    }
    if (unknown.bytes) {
        wfl_mistake mistake = unknown_key(L, nested ? place : "", unknown, keys);
        raise_mistake(L, &mistake);
    }
}

int wfl_unknown_key(lua_State *L) {
    wfl_check_table(L, 1, "table");
    size_t count = wfl_check_list(L, 2, "keys");
    lua_settop(L, 2);
    const char **keys = (const char **)lua_newuserdata(L, (count + 1) * sizeof *keys);
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(L, 2, (int)i + 1);
        keys[i] = wfl_check_text(L, -1, "keys").bytes;
        lua_pop(L, 1);
    }
    keys[count] = NULL;
    wf_text unknown = find_unknown_key(L, 1, keys);
    if (lua_gettop(L) > 3) {
        lua_pushstring(L, wfl_describe(L, -1).text);
        unknown = wfl_check_text(L, -1, "key");
    }
    if (!unknown.bytes) {
        lua_pushnil(L);
        return 1;
    }
    wfl_mistake mistake = unknown_key(L, "", unknown, keys);
    lua_pushfstring(L, "%s: %s", mistake.place.text, mistake.cause);
    return 1;
}

void wfl_check_format(lua_State *L, int at, const char *what, int newest) {
    lua_getfield(L, at, "format");
    int32_t format = wfl_check_integer(L, -1, "format", 1, INT32_MAX);
    if (format > newest) {
        wfl_fail(L,
                 "format: this %s was saved in format %d, by a newer wayfare; %s reads format %d",
                 what, format, WF_VERSION, newest);
    }
    lua_pop(L, 1);
}

bool wfl_has_key_of_type(lua_State *L, int type) {
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        if (lua_type(L, -2) == type) {
            lua_pop(L, 2);
            return true;
        }
    }
    return false;
}

bool wfl_field(lua_State *L, int table, const char *key) {
    if (!lua_istable(L, table)) {
        return false;
    }
    lua_getfield(L, table, key);
    if (lua_isnil(L, -1)) {
        lua_pop(L, 1);
        return false;
    }
    return true;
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

void wfl_push_two(lua_State *L, int32_t first, int32_t second) {
    lua_createtable(L, 2, 0);
    lua_pushinteger(L, first);
    lua_rawseti(L, -2, 1);
    lua_pushinteger(L, second);
    lua_rawseti(L, -2, 2);
}

void wfl_charge_list(lua_State *L, uint64_t count, const char *place) {
    if (count > WFL_MAX_LIST) {
        wfl_fail_at(L, place, "%.0f cells are too many for one list (the limit is %d)",
                    (double)count, WFL_MAX_LIST);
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
