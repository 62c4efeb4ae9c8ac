#include <stdlib.h>

#include "bind/cell.h"
#include "bind/formats/plain.h"
#include "bind/formats/trail.h"
#include "bind/state.h"
#include "core/formats/number.h"

/* A table's key, in a form that can be sorted. */
typedef struct sort_key {
    int kind; /* booleans, numbers, strings, squares, hexes */
    double number;
    int64_t integer; /* tells apart what `number` cannot */
    wf_text text;
    int slot; /* in the list of keys */
} sort_key;

static void convert(lua_State *L, const wfl_trail *trail);

/* Replaces the two values on top of the stack with { [tag] = the upper one }. */
static void tag_value(lua_State *L, const char *tag) {
    lua_createtable(L, 0, 1);
    lua_insert(L, -2);
    lua_setfield(L, -2, tag);
    lua_replace(L, -2);
}

/* The integer at `at` if a double may not hold it, else 0. */
static int64_t large_integer(lua_State *L, int at) {
#if LUA_VERSION_NUM >= 503
    const int64_t most = INT64_C(1) << 53;
    int64_t value = lua_isinteger(L, at) ? lua_tointeger(L, at) : 0;
    return value > most || value < -most ? value : 0;
#else
    (void)L;
    (void)at;
    return 0;
#endif
}

static void convert_number(lua_State *L) {
    double value = lua_tonumber(L, -1);
    int64_t integer = large_integer(L, -1);
    if (!isfinite(value)) {
        const char *infinity = value > 0 ? "inf" : "-inf";
        lua_pushstring(L, isnan(value) ? "nan" : infinity);
        tag_value(L, "$number");
    } else if (wf_is_short(value)) {
        lua_pop(L, 1);
        wfl_push_number(L, value);
    } else {
        wf_numeral numeral = integer ? wf_write_integer(integer) : wf_write_number(value);
        lua_pushlstring(L, numeral.bytes, numeral.length);
        tag_value(L, integer ? "$integer" : "$number");
    }
}

static bool is_text(lua_State *L, wf_text text) {
    size_t count = 0;
    wfl_charge(L, text.length);
    return wf_count_characters(text, &count);
}

static void convert_string(lua_State *L) {
    wf_text text = wfl_check_text(L, -1, "text");
    if (!is_text(L, text)) {
        luaL_Buffer buffer;
        luaL_buffinit(L, &buffer);
        for (size_t i = 0; i < text.length; i++) {
            static const char digits[] = "0123456789abcdef";
            unsigned char byte = (unsigned char)text.bytes[i];
            luaL_addlstring(&buffer, (const char[]){digits[byte >> 4], digits[byte & 15]}, 2);
        }
        luaL_pushresult(&buffer);
        tag_value(L, "$bytes");
    }
}

static void convert_cell(lua_State *L, wf_grid grid) {
    wf_cell cell = wfl_check_cell(L, -1, "cell", grid);
    wfl_push_two(L, cell.x, cell.y);
    tag_value(L, grid == WF_HEX ? "$hex" : "$square");
}

static sort_key read_key(lua_State *L, int at, const wfl_trail *trail) {
    wf_grid grid = WF_SQUARE;
    if (lua_isboolean(L, at)) {
        return (sort_key){.kind = 0, .number = lua_toboolean(L, at)};
    }
    if (lua_type(L, at) == LUA_TNUMBER) {
        return (sort_key){
            .kind = 1, .number = lua_tonumber(L, at), .integer = large_integer(L, at)};
    }
    if (lua_type(L, at) == LUA_TSTRING) {
        return (sort_key){.kind = 2, .text = wfl_check_text(L, at, "key")};
    }
    if (!wfl_is_cell(L, at, &grid)) {
        wfl_fail(L, "%s: %s cannot be saved as a key", wfl_trail_place(L, trail).text,
                 wfl_describe(L, at).text);
    }
    wf_cell cell = wfl_check_cell(L, at, "key", grid);
    return (sort_key){.kind = 3 + (int)grid, .number = cell.y, .integer = cell.x};
}

static int compare_keys(const void *first, const void *second) {
    const sort_key *a = first;
    const sort_key *b = second;
    if (a->kind != b->kind) {
        return a->kind - b->kind;
    }
    if (a->text.bytes) {
        return wf_text_compare(a->text, b->text);
    }
    if (a->number != b->number) {
        return a->number < b->number ? -1 : 1;
    }
    return (a->integer > b->integer) - (a->integer < b->integer);
}

/* Pushes a list of the table's keys, and then the block that holds them in order. */
static const sort_key *push_keys(lua_State *L, int table, const wfl_trail *trail, int *count) {
    lua_newtable(L);
    int list = lua_gettop(L);
    *count = 0;
    for (lua_pushnil(L); lua_next(L, table);) {
        lua_pop(L, 1);
        lua_pushvalue(L, -1);
        lua_rawseti(L, list, ++*count);
    }
    sort_key *keys = lua_newuserdata(L, (size_t)*count * sizeof *keys);
    for (int i = 0; i < *count; i++) {
        lua_rawgeti(L, list, i + 1);
        keys[i] = read_key(L, -1, trail);
        keys[i].slot = i + 1;
        lua_pop(L, 1);
    }
    qsort(keys, (size_t)*count, sizeof *keys, compare_keys);
    return keys;
}

/* Whether JSON keeps these keys. dkjson takes a table whose only key is `n` for a list. */
static bool are_plain_keys(lua_State *L, const sort_key *keys, int count) {
    bool is_list = true;
    bool is_record = true;
    for (int i = 0; i < count; i++) {
        wf_text name = keys[i].text;
        is_list = is_list && keys[i].kind == 1 && keys[i].number == i + 1;
        is_record = is_record && name.bytes && name.bytes[0] != '$' && is_text(L, name) &&
                    !(count == 1 && name.length == 1 && name.bytes[0] == 'n');
    }
    return is_list || is_record;
}

/* NOLINTBEGIN(misc-no-recursion): the trail bounds the depth */

/* Replaces a key and a plain value on top of the stack with { plain key, value }. */
static void make_pair(lua_State *L, const wfl_trail *trail) {
    lua_createtable(L, 2, 0);
    lua_insert(L, -3);
    lua_rawseti(L, -3, 2);
    convert(L, trail);
    lua_rawseti(L, -2, 1);
}

static void convert_table(lua_State *L, const wfl_trail *trail) {
    int table = lua_gettop(L);
    int count = 0;
    const sort_key *keys = push_keys(L, table, trail, &count);
    bool plain = are_plain_keys(L, keys, count);
    lua_newtable(L);
    int copy = lua_gettop(L);
    for (int i = 0; i < count; i++) {
        lua_rawgeti(L, table + 1, keys[i].slot);
        wfl_trail inner = wfl_follow(L, trail, -1);
        lua_pushvalue(L, -1);
        lua_rawget(L, table);
        convert(L, &inner);
        if (plain) {
            lua_rawset(L, copy);
        } else {
            make_pair(L, trail);
            lua_rawseti(L, copy, i + 1);
        }
    }
    lua_replace(L, table + 1);
    lua_pop(L, 1);
    if (plain) {
        lua_replace(L, table);
    } else {
        tag_value(L, "$pairs");
    }
}

static void convert(lua_State *L, const wfl_trail *trail) {
    wf_grid grid = WF_SQUARE;
    if (lua_type(L, -1) == LUA_TNUMBER) {
        convert_number(L);
    } else if (lua_type(L, -1) == LUA_TSTRING) {
        convert_string(L);
    } else if (lua_istable(L, -1)) {
        convert_table(L, trail);
    } else if (wfl_is_cell(L, -1, &grid)) {
        convert_cell(L, grid);
    } else if (!lua_isboolean(L, -1)) {
        wfl_fail(L, "%s: %s cannot be saved", wfl_trail_place(L, trail).text,
                 wfl_describe(L, -1).text);
    }
}

/* NOLINTEND(misc-no-recursion) */

int wfl_push_sorted_keys(lua_State *L, int table, const char *place) {
    int count = 0;
    const sort_key *keys = push_keys(L, table, &(wfl_trail){.root = place}, &count);
    lua_createtable(L, count, 0);
    for (int i = 0; i < count; i++) {
        lua_rawgeti(L, -3, keys[i].slot);
        lua_rawseti(L, -2, i + 1);
    }
    lua_replace(L, -3);
    lua_pop(L, 1);
    return count;
}

void wfl_to_plain(lua_State *L, const char *place) {
    size_t values = 0;
    luaL_checkstack(L, LUA_MINSTACK, place);
    convert(L, &(wfl_trail){.root = place, .values = &values});
}
