#include "bind/formats/json_safe.h"

#include <stdlib.h>
#include <string.h>

#include "bind/grid/frame.h"
#include "core/formats/number.h"

enum {
    MAX_DEPTH = 32,
    MAX_VALUES = 1 << 22
};

/* The keys that lead to a value in nested tables, for the limits and for messages. */
typedef struct key_path {
    const struct key_path *parent;
    const char *root; /* the place of the outermost table */
    int key;          /* the stack position of the last key */
    int depth;
    size_t *values; /* met so far under the root */
} key_path;

/* The path to the value under the key at `key`. Raises past the limits, and makes room on the
 * stack for one more level. */
static key_path descend(lua_State *L, const key_path *path, int key) {
    if (path->depth == MAX_DEPTH) {
        wfl_fail(L, "%s: a table holds itself, or tables are nested too deep (the limit is %d)",
                 path->root, MAX_DEPTH);
    }
    if (++*path->values > MAX_VALUES) {
        wfl_fail(L, "%s: too many values (the limit is %d)", path->root, MAX_VALUES);
    }
    wfl_charge(L, 1);
    luaL_checkstack(L, LUA_MINSTACK, path->root);
    return (key_path){path, path->root, lua_absindex(L, key), path->depth + 1, path->values};
}

/* Such as `objects[2].properties.loot`. */
static wfl_string place_of(lua_State *L, const key_path *path) {
    int keys[MAX_DEPTH];
    int count = 0;
    for (const key_path *step = path; step->parent; step = step->parent) {
        keys[count++] = step->key;
    }
    wfl_string place = wfl_format("%s", path->root);
    while (count > 0) {
        place = wfl_describe_key(L, place.text, keys[--count]);
    }
    return place;
}

/* A table's key, in a form that can be sorted. */
typedef struct sort_key {
    int kind; /* booleans, numbers, strings, squares, hexes */
    double number;
    int64_t integer; /* tells apart what `number` cannot */
    wf_text text;
    int slot; /* in the list of keys */
} sort_key;

static void encode(lua_State *L, const key_path *path);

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

static void encode_number(lua_State *L) {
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

static void encode_string(lua_State *L) {
    wf_text text = wfl_to_text(L, -1);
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

static void encode_cell(lua_State *L, wf_grid grid) {
    wf_cell cell = wfl_check_cell(L, -1, "cell", grid);
    wfl_push_pair(L, cell.x, cell.y);
    tag_value(L, grid == WF_HEX ? "$hex" : "$square");
}

static sort_key read_key(lua_State *L, int at, const key_path *path) {
    wf_grid grid = WF_SQUARE;
    if (lua_isboolean(L, at)) {
        return (sort_key){.kind = 0, .number = lua_toboolean(L, at)};
    }
    if (lua_type(L, at) == LUA_TNUMBER) {
        return (sort_key){
            .kind = 1, .number = lua_tonumber(L, at), .integer = large_integer(L, at)};
    }
    if (lua_type(L, at) == LUA_TSTRING) {
        return (sort_key){.kind = 2, .text = wfl_to_text(L, at)};
    }
    if (!wfl_is_cell(L, at, &grid)) {
        wfl_fail(L, "%s: %s cannot be saved as a key", place_of(L, path).text,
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
static const sort_key *push_keys(lua_State *L, int table, const key_path *path, int *count) {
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
        keys[i] = read_key(L, -1, path);
        keys[i].slot = i + 1;
        lua_pop(L, 1);
    }
    qsort(keys, (size_t)*count, sizeof *keys, compare_keys);
    return keys;
}

/* Whether JSON keeps these keys. dkjson takes a table whose only key is `n` for a list. */
static bool are_json_keys(lua_State *L, const sort_key *keys, int count) {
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

/* NOLINTBEGIN(misc-no-recursion): the path bounds the depth */

/* Replaces a key and an encoded value on top of the stack with { encoded key, value }. */
static void make_pair(lua_State *L, const key_path *path) {
    lua_createtable(L, 2, 0);
    lua_insert(L, -3);
    lua_rawseti(L, -3, 2);
    encode(L, path);
    lua_rawseti(L, -2, 1);
}

static void encode_table(lua_State *L, const key_path *path) {
    int table = lua_gettop(L);
    int count = 0;
    const sort_key *keys = push_keys(L, table, path, &count);
    bool is_safe = are_json_keys(L, keys, count);
    lua_newtable(L);
    int copy = lua_gettop(L);
    for (int i = 0; i < count; i++) {
        lua_rawgeti(L, table + 1, keys[i].slot);
        key_path inner = descend(L, path, -1);
        lua_pushvalue(L, -1);
        lua_rawget(L, table);
        encode(L, &inner);
        if (is_safe) {
            lua_rawset(L, copy);
        } else {
            make_pair(L, path);
            lua_rawseti(L, copy, i + 1);
        }
    }
    lua_replace(L, table + 1);
    lua_pop(L, 1);
    if (is_safe) {
        lua_replace(L, table);
    } else {
        tag_value(L, "$pairs");
    }
}

static void encode(lua_State *L, const key_path *path) {
    wf_grid grid = WF_SQUARE;
    if (lua_type(L, -1) == LUA_TNUMBER) {
        encode_number(L);
    } else if (lua_type(L, -1) == LUA_TSTRING) {
        encode_string(L);
    } else if (lua_istable(L, -1)) {
        encode_table(L, path);
    } else if (wfl_is_cell(L, -1, &grid)) {
        encode_cell(L, grid);
    } else if (!lua_isboolean(L, -1)) {
        wfl_fail(L, "%s: %s cannot be saved", place_of(L, path).text, wfl_describe(L, -1).text);
    }
}

/* NOLINTEND(misc-no-recursion) */

int wfl_push_sorted_keys(lua_State *L, int table, const char *place) {
    int count = 0;
    const sort_key *keys = push_keys(L, table, &(key_path){.root = place}, &count);
    lua_createtable(L, count, 0);
    for (int i = 0; i < count; i++) {
        lua_rawgeti(L, -3, keys[i].slot);
        lua_rawseti(L, -2, i + 1);
    }
    lua_replace(L, -3);
    lua_pop(L, 1);
    return count;
}

void wfl_to_json_safe(lua_State *L, const char *place) {
    size_t values = 0;
    luaL_checkstack(L, LUA_MINSTACK, place);
    encode(L, &(key_path){.root = place, .values = &values});
}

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

static void decode(lua_State *L, const key_path *path);

/* Each of these pushes what the tagged value on top of the stack stands for. */

static void decode_number(lua_State *L, const char *place) {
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

static void decode_integer(lua_State *L, const char *place) {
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

static void decode_bytes(lua_State *L, const char *place) {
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

static void decode_pairs(lua_State *L, const char *place, const key_path *path) {
    int list = lua_gettop(L);
    size_t count = wfl_check_list(L, list, place);
    lua_newtable(L);
    for (size_t i = 1; i <= count; i++) {
        lua_rawgeti(L, list, (int)i);
        if (wfl_check_list(L, -1, place) != 2) {
            wfl_fail(L, "%s: expected pairs of a key and a value", place);
        }
        lua_rawgeti(L, list + 2, 1);
        key_path inner = descend(L, path, -1);
        decode(L, &inner);
        if (lua_istable(L, -1) || !lua_rawequal(L, -1, -1)) {
            wfl_fail(L, "%s: %s cannot be a key", place, wfl_describe(L, -1).text);
        }
        lua_rawgeti(L, list + 2, 2);
        decode(L, &inner);
        lua_rawset(L, list + 1);
        lua_pop(L, 1);
    }
}

/* With a table, its first key that starts with "$" and that key's value on top of the stack. */
static void decode_tagged(lua_State *L, const key_path *path) {
    wfl_string place = place_of(L, path);
    tag kind = (tag)wfl_check_choice(L, -2, place.text, tag_names);
    wfl_check_keys(L, -3, place.text, true, (const char *const[]){tag_names[kind], NULL});
    if (kind == SQUARE || kind == HEX) {
        wf_tile numbers = wfl_check_tile(L, lua_gettop(L), place.text);
        wfl_push_cell(L, kind == HEX ? WF_HEX : WF_SQUARE, (wf_cell){numbers.col, numbers.row});
    } else if (kind == NUMBER) {
        decode_number(L, place.text);
    } else if (kind == INTEGER) {
        decode_integer(L, place.text);
    } else if (kind == BYTES) {
        decode_bytes(L, place.text);
    } else {
        decode_pairs(L, place.text, path);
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

static void decode_table(lua_State *L, const key_path *path) {
    int table = lua_gettop(L);
    lua_newtable(L);
    for (lua_pushnil(L); lua_next(L, table);) {
        key_path inner = descend(L, path, -2);
        decode(L, &inner);
        lua_pushvalue(L, -2);
        lua_insert(L, -2);
        lua_rawset(L, table + 1);
    }
}

static void decode(lua_State *L, const key_path *path) {
    int value = lua_gettop(L);
    int type = lua_type(L, value);
    if (type == LUA_TTABLE) {
        (find_tag(L) ? decode_tagged : decode_table)(L, path);
    } else if (type == LUA_TNUMBER && wf_is_short(lua_tonumber(L, value))) {
        wfl_push_number(L, lua_tonumber(L, value)); /* cjson reads 3 as 3.0 */
    } else if (type == LUA_TNUMBER || type == LUA_TSTRING || type == LUA_TBOOLEAN) {
        return;
    } else {
        wfl_expected(L, value, place_of(L, path).text, "plain data");
    }
    lua_replace(L, value);
    lua_settop(L, value);
}

void wfl_from_json_safe(lua_State *L, const char *place) {
    size_t values = 0;
    luaL_checkstack(L, LUA_MINSTACK, place);
    decode(L, &(key_path){.root = place, .values = &values});
}
