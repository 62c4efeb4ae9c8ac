#include <string.h>

#include "bind/cell.h"
#include "bind/formats/plain.h"
#include "bind/formats/trail.h"
#include "bind/frame.h"
#include "bind/state.h"
#include "core/formats/number.h"

typedef enum tag {
    SQUARE,
    HEX,
    NUMBER,
    INTEGER,
    BYTES,
    PAIRS
} tag;

static const char *const tag_names[] = {"$square", "$hex",   "$number", "$integer",
                                        "$bytes",  "$pairs", NULL};

static void convert(lua_State *L, const wfl_trail *trail);

/* Each push_ function reads the tagged value on top of the stack. */

static void push_number(lua_State *L, const char *place) {
    wf_cursor cursor = {.text = wfl_check_text(L, -1, place)};
    double value = NAN;
    if (wfl_is_key(L, -1, "inf") || wfl_is_key(L, -1, "-inf")) {
        value = wf_peek(&cursor) == '-' ? -HUGE_VAL : HUGE_VAL;
    } else if (!wfl_is_key(L, -1, "nan") &&
               (!wf_read_number(&cursor, &value) || wf_peek(&cursor) >= 0)) {
        wfl_expected(L, -1, place, "the text of a number");
    }
    wfl_push_number(L, value);
}

static void push_integer(lua_State *L, const char *place) {
    wf_cursor cursor = {.text = wfl_check_text(L, -1, place)};
    int64_t value = 0;
    if (!wf_read_integer(&cursor, &value) || wf_peek(&cursor) >= 0) {
        wfl_expected(L, -1, place, "the text of a 64-bit integer");
    }
    wfl_push_integer(L, value);
}

static int digit_value(char digit) {
    return digit <= '9' ? digit - '0' : digit - 'a' + 10;
}

static void push_bytes(lua_State *L, const char *place) {
    wf_text text = wfl_check_text(L, -1, place);
    wfl_charge(L, text.length);
    if (text.length % 2 != 0 || strspn(text.bytes, "0123456789abcdef") != text.length) {
        wfl_expected(L, -1, place, "pairs of hexadecimal digits");
    }
    luaL_Buffer buffer;
    luaL_buffinit(L, &buffer);
    for (size_t i = 0; i < text.length; i += 2) {
        char byte = (char)(digit_value(text.bytes[i]) * 16 + digit_value(text.bytes[i + 1]));
        luaL_addlstring(&buffer, &byte, 1);
    }
    luaL_pushresult(&buffer);
}

static void push_pairs(lua_State *L, const char *place, const wfl_trail *trail) {
    int list = lua_gettop(L);
    size_t count = wfl_check_list(L, list, place);
    lua_newtable(L);
    for (size_t i = 1; i <= count; i++) {
        lua_rawgeti(L, list, (int)i);
        if (wfl_check_list(L, -1, place) != 2) {
            wfl_fail(L, "%s: expected pairs of a key and a value", place);
        }
        lua_rawgeti(L, list + 2, 1);
        wfl_trail inner = wfl_follow(L, trail, -1);
        convert(L, &inner);
        if (lua_istable(L, -1) || !lua_rawequal(L, -1, -1)) {
            wfl_fail(L, "%s: %s cannot be a key", place, wfl_describe(L, -1).text);
        }
        lua_rawgeti(L, list + 2, 2);
        convert(L, &inner);
        lua_rawset(L, list + 1);
        lua_pop(L, 1);
    }
}

/* With a table, its first key that starts with "$" and that key's value on top of the stack. */
static void push_tagged(lua_State *L, const wfl_trail *trail) {
    wfl_words place = wfl_trail_place(L, trail);
    tag kind = (tag)wfl_check_choice(L, -2, place.text, tag_names);
    wfl_check_keys(L, -3, place.text, true, (const char *const[]){tag_names[kind], NULL});
    if (kind == SQUARE || kind == HEX) {
        wf_tile numbers = wfl_check_tile(L, lua_gettop(L), place.text);
        wfl_push_cell(L, kind == HEX ? WF_HEX : WF_SQUARE, (wf_cell){numbers.col, numbers.row});
    } else if (kind == NUMBER) {
        push_number(L, place.text);
    } else if (kind == INTEGER) {
        push_integer(L, place.text);
    } else if (kind == BYTES) {
        push_bytes(L, place.text);
    } else {
        push_pairs(L, place.text, trail);
    }
}

/* Pushes a key of the table on top of the stack that starts with "$", and its value, or nothing. */
static bool find_tag(lua_State *L) {
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        if (lua_type(L, -2) == LUA_TSTRING && lua_tostring(L, -2)[0] == '$') {
            return true;
        }
    }
    return false;
}

static void push_copy(lua_State *L, const wfl_trail *trail) {
    int table = lua_gettop(L);
    lua_newtable(L);
    for (lua_pushnil(L); lua_next(L, table);) {
        wfl_trail inner = wfl_follow(L, trail, -2);
        convert(L, &inner);
        lua_pushvalue(L, -2);
        lua_insert(L, -2);
        lua_rawset(L, table + 1);
    }
}

static void convert(lua_State *L, const wfl_trail *trail) {
    int value = lua_gettop(L);
    int type = lua_type(L, value);
    if (type == LUA_TTABLE) {
        (find_tag(L) ? push_tagged : push_copy)(L, trail);
    } else if (type == LUA_TNUMBER && wf_is_short(lua_tonumber(L, value))) {
        wfl_push_number(L, lua_tonumber(L, value)); /* cjson reads 3 as 3.0 */
    } else if (type == LUA_TNUMBER || type == LUA_TSTRING || type == LUA_TBOOLEAN) {
        return;
    } else {
        wfl_expected(L, value, wfl_trail_place(L, trail).text, "plain data");
    }
    lua_replace(L, value);
    lua_settop(L, value);
}

void wfl_from_plain(lua_State *L, const char *place) {
    size_t values = 0;
    luaL_checkstack(L, LUA_MINSTACK, place);
    convert(L, &(wfl_trail){.root = place, .values = &values});
}
