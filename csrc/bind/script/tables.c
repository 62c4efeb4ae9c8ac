/* The table library of scripts. It ignores metamethods, and pays for a range before it walks it. */
#include "bind/script/library.h"
#include "bind/script/meter.h"

int wfl_check_position(lua_State *L, int at, const char *place, int fallback) {
    return lua_isnoneornil(L, at)
               ? fallback
               : wfl_check_integer(L, at, place, -WFL_MAX_POSITION, WFL_MAX_POSITION);
}

int wfl_check_length(lua_State *L, int at) {
    luaL_checktype(L, at, LUA_TTABLE);
    size_t length = (size_t)lua_rawlen(L, at);
    luaL_argcheck(L, length < WFL_MAX_POSITION, at, "the list is too long");
    return (int)length;
}

/* Pays for the positions from `first` to `last`, and returns how many they are. */
static int spend_range(lua_State *L, int first, int last) {
    int count = first <= last ? last - first + 1 : 0;
    wfl_spend(L, (uint64_t)count);
    return count;
}

/* Copies items of the table at 1 to the table at `target`, which may be the same. */
static void copy_range(lua_State *L, int first, int last, int target, int to) {
    int count = spend_range(L, first, last);
    for (int i = 0; i < count; i++) {
        int offset = to > first ? count - 1 - i : i;
        lua_rawgeti(L, 1, first + offset);
        lua_rawseti(L, target, to + offset);
    }
}

static int table_insert(lua_State *L) {
    int length = wfl_check_length(L, 1);
    int position = length + 1;
    if (lua_gettop(L) == 3) {
        position = wfl_check_integer(L, 2, "table.insert: position", 1, length + 1);
        copy_range(L, position, length, 1, position + 1);
    } else if (lua_gettop(L) != 2) {
        wfl_fail(L, "wrong number of arguments to 'insert'");
    }
    lua_rawseti(L, 1, position);
    return 0;
}

static int table_remove(lua_State *L) {
    int length = wfl_check_length(L, 1);
    int position = lua_isnoneornil(L, 2) ? length
                                         : wfl_check_integer(L, 2, "table.remove: position",
                                                             WF_MIN(length, 1), length + 1);
    lua_rawgeti(L, 1, position);
    copy_range(L, position + 1, length, 1, position);
    lua_pushnil(L);
    lua_rawseti(L, 1, WF_MAX(position, length));
    return 1;
}

static int table_move(lua_State *L) {
    int target = lua_isnoneornil(L, 5) ? 1 : 5;
    luaL_checktype(L, 1, LUA_TTABLE);
    luaL_checktype(L, target, LUA_TTABLE);
    int first = wfl_check_integer(L, 2, "table.move: first", -WFL_MAX_POSITION, WFL_MAX_POSITION);
    int last = wfl_check_integer(L, 3, "table.move: last", -WFL_MAX_POSITION, WFL_MAX_POSITION);
    int to = wfl_check_integer(L, 4, "table.move: to", -WFL_MAX_POSITION, WFL_MAX_POSITION);
    copy_range(L, first, last, target, to);
    lua_pushvalue(L, target);
    return 1;
}

static int table_concat(lua_State *L) {
    int last = wfl_check_position(L, 4, "table.concat: last", wfl_check_length(L, 1));
    int first = wfl_check_position(L, 3, "table.concat: first", 1);
    size_t gap = 0;
    const char *separator = luaL_optlstring(L, 2, "", &gap);
    spend_range(L, first, last);
    luaL_Buffer buffer;
    luaL_buffinit(L, &buffer);
    for (int i = first; i <= last; i++) {
        lua_rawgeti(L, 1, i);
        if (!lua_isstring(L, -1)) {
            wfl_expected(L, -1, wfl_format("table.concat: item %d", i).text, "a string or number");
        }
        luaL_addvalue(&buffer);
        luaL_addlstring(&buffer, separator, i < last ? gap : 0);
    }
    luaL_pushresult(&buffer);
    return 1;
}

static int table_unpack(lua_State *L) {
    int last = wfl_check_position(L, 3, "table.unpack: last", wfl_check_length(L, 1));
    int first = wfl_check_position(L, 2, "table.unpack: first", 1);
    int count = spend_range(L, first, last);
    /* The limit of Lua 5.1, kept on all. */
    if (count > 7900 || !lua_checkstack(L, count)) {
        wfl_fail(L, "too many results to unpack");
    }
    for (int i = first; i <= last; i++) {
        lua_rawgeti(L, 1, i);
    }
    return count;
}

static int table_pack(lua_State *L) {
    int count = lua_gettop(L);
    lua_createtable(L, count, 1);
    lua_insert(L, 1);
    for (int i = count; i >= 1; i--) {
        lua_rawseti(L, 1, i);
    }
    lua_pushinteger(L, count);
    lua_setfield(L, 1, "n");
    return 1;
}

void wfl_set_table_functions(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"insert", table_insert},
        {"remove", table_remove},
        {"move", table_move},
        {"concat", table_concat},
        {"unpack", table_unpack},
        {"pack", table_pack},
        {NULL, NULL},
    };
    wfl_set_functions(L, functions);
}
