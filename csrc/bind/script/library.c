#include "bind/script/library.h"

#include <lualib.h>

#include "bind/map/map.h"
#include "bind/module.h"
#include "bind/script/marshal.h"
#include "bind/script/transaction.h"

enum {
    MOST_RESUME_VALUES = 200
};

static bool has_raw_field(lua_State *L, int table, const char *key, int harmless_type) {
    lua_pushstring(L, key);
    lua_rawget(L, table);
    bool has = !lua_isnil(L, -1) && lua_type(L, -1) != harmless_type;
    lua_pop(L, 1);
    return has;
}

/* Finalizers run unmetered, and so does Lua's walk along a chain of tables that call tables. */
static int set_metatable(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    if (lua_type(L, 2) != LUA_TNIL) {
        luaL_checktype(L, 2, LUA_TTABLE);
        if (has_raw_field(L, 2, "__gc", LUA_TNIL)) {
            wfl_fail(L, "setmetatable: __gc is not allowed in a script");
        }
        if (has_raw_field(L, 2, "__call", LUA_TFUNCTION)) {
            wfl_fail(L, "setmetatable: __call must be a function");
        }
    }
    if (luaL_getmetafield(L, 1, "__metatable")) {
        wfl_fail(L, "cannot change a protected metatable");
    }
    lua_settop(L, 2);
    lua_setmetatable(L, 1);
    return 1;
}

/* A closure over Lua's own, which in LuaJIT loops unmetered if `__tostring` is `tostring`. */
static int to_string(lua_State *L) {
    luaL_checkany(L, 1);
    wfl_spend(L, 1);
    if (!luaL_callmeta(L, 1, "__tostring")) {
        lua_pushvalue(L, lua_upvalueindex(1));
        lua_pushvalue(L, 1);
        lua_call(L, 1, 1);
    } else if (!lua_isstring(L, -1)) {
        wfl_fail(L, "'__tostring' must return a string");
    }
    return 1;
}

/* spend(instructions) */
static int spend(lua_State *L) {
    wfl_spend(L, (uint64_t)wfl_check_integer(L, 1, "instructions", 0, INT32_MAX));
    return 0;
}

/* count_instructions(on): wayfare's own bookkeeping is not counted, since the limits on memory and
 * time bound it. Turning the count on gives a full budget. */
static int count_instructions(lua_State *L) {
    wfl_meter *meter = wfl_meter_of(L);
    wfl_spend(L, 0);
    meter->left = lua_toboolean(L, 1) ? meter->limits.instructions : INT64_MAX;
    return 0;
}

/* Lua 5.1 and LuaJIT cannot survive a failure to grow the stack of a coroutine that is not running.
 * So a coroutine makes room before it yields, with keep_room(), and make_room(thread, ...) gives
 * back what the collector may have taken since. */
static int keep_room(lua_State *L) {
    luaL_checkstack(L, MOST_RESUME_VALUES + 2 * LUA_MINSTACK, "yielding");
    return 0;
}

static int make_room(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTHREAD);
    if (lua_gettop(L) - 1 > MOST_RESUME_VALUES) {
        wfl_fail(L, "too many values to resume with (the limit is %d)", MOST_RESUME_VALUES);
    }
    (void)wfl_grow_thread(lua_tothread(L, 1), lua_gettop(L) + LUA_MINSTACK);
    return 0;
}

/* A map's `layout`, `objects` and `properties` are Lua values, which stay in the game's state when
 * the map is lent. This __index has a copy fetched. Its upvalues are the methods, the map's own
 * __index and the function that fetches. */
static int index_map(lua_State *L) {
    lua_pushvalue(L, 2);
    lua_rawget(L, lua_upvalueindex(1));
    if (lua_isnil(L, -1)) {
        bool is_in_game = wfl_find_choice(L, 2, wfl_stored_fields) >= 0 &&
                          ((const wfl_map *)wfl_check(L, 1, "self", &wfl_map_type))->lent;
        lua_pushvalue(L, lua_upvalueindex(is_in_game ? 3 : 2));
        lua_pushvalue(L, 1);
        lua_pushvalue(L, 2);
        lua_call(L, 2, 1);
    }
    return 1;
}

/* fetch_map_fields(fetch): has `fetch(map, key)` answer for those fields of a lent map. */
static int fetch_map_fields(lua_State *L) {
    luaL_checktype(L, 1, LUA_TFUNCTION);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &wfl_map_type);
    wfl_push_methods(L, &wfl_map_type);
    lua_getfield(L, -2, "__index");
    lua_pushvalue(L, 1);
    lua_pushcclosure(L, index_map, 3);
    lua_setfield(L, -2, "__index");
    return 0;
}

/* Pushes one of Lua's libraries, and makes it a global. */
static void open_standard(lua_State *L, const char *name, lua_CFunction open) {
    lua_pushcfunction(L, open);
    lua_pushstring(L, name);
    lua_call(L, 1, 1);
    lua_pushvalue(L, -1);
    lua_setglobal(L, name);
}

/* open_wayfare(): the module, as scripts have it. */
static int open_wayfare(lua_State *L) {
    wfl_push_module(L);
    wfl_open_marshalling(L);
    wfl_state_of(L)->charge = wfl_spend;
    wfl_state_of(L)->credit = wfl_credit;
    wfl_state_of(L)->may_edit = wfl_may_edit;
    lua_pushnil(L);
    lua_setfield(L, -2, "internal");
    return 1;
}

void wfl_set_script_globals(lua_State *L) {
    static const luaL_Reg functions[] = {{"setmetatable", set_metatable},
                                         {"spend", spend},
                                         {"compile", wfl_compile_script},
                                         {"fetch_map_fields", fetch_map_fields},
                                         {"count_instructions", count_instructions},
                                         {"keep_room", keep_room},
                                         {"make_room", make_room},
                                         {NULL, NULL}};
    open_standard(L, "_G", luaopen_base);
    int globals = lua_gettop(L);
    wfl_set_functions(L, functions);
    lua_getfield(L, globals, "tostring");
    lua_pushcclosure(L, to_string, 1);
    lua_setfield(L, globals, "tostring");

    open_standard(L, "string", luaopen_string);
    wfl_set_string_functions(L);
    lua_newtable(L);
    wfl_set_table_functions(L);
    wfl_set_sorting_functions(L, globals);
    lua_setfield(L, globals, "table");
    open_standard(L, "math", luaopen_math);
#if LUA_VERSION_NUM >= 502
    open_standard(L, "coroutine", luaopen_coroutine);
#endif
    open_standard(L, "wayfare", open_wayfare);
    lua_settop(L, globals - 1);
}
