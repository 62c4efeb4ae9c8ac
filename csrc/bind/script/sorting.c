/* table.sort and pairs for scripts. Lua's own differ from runtime to runtime and from run to run,
 * which would let a mod put the players of a lockstep game out of step. */
#include "bind/grid/cell.h"
#include "bind/script/library.h"
#include "bind/script/meter.h"

/* Whether the value at -1 goes before the one at -2. */
typedef bool comparison(lua_State *L);

typedef struct sorter {
    lua_State *L;
    comparison *before;
    int list, spare; /* stack positions */
} sorter;

/* Merges the sorted runs first..middle and middle + 1..last. */
static void merge(const sorter *self, int first, int middle, int last) {
    lua_State *L = self->L;
    int count = middle - first + 1;
    wfl_spend(L, 2 * (uint64_t)(last - first + 1));
    for (int i = 0; i < count; i++) {
        lua_rawgeti(L, self->list, first + i);
        lua_rawseti(L, self->spare, i + 1);
    }
    for (int left = 1, right = middle + 1, out = first; left <= count; out++) {
        lua_rawgeti(L, self->spare, left);
        lua_rawgeti(L, self->list, WF_MIN(right, last));
        if (right <= last && self->before(L)) {
            lua_replace(L, -2);
            right++;
        } else {
            lua_pop(L, 1);
            left++;
        }
        lua_rawseti(L, self->list, out);
    }
}

/* Sorts the list at the absolute position `list`. Equal items keep their order. */
static void sort(lua_State *L, int list, int length, comparison *before) {
    lua_newtable(L);
    const sorter self = {L, before, list, lua_gettop(L)};
    for (int width = 1; width < length; width *= 2) {
        for (int first = 1; first + width <= length; first += 2 * width) {
            merge(&self, first, first + width - 1, WF_MIN(first + 2 * width - 1, length));
        }
    }
    lua_pop(L, 1);
}

static bool is_less(lua_State *L) {
    if (lua_type(L, -1) == LUA_TSTRING && lua_type(L, -2) == LUA_TSTRING) {
        wf_text a = wfl_check_text(L, -1, "item");
        wf_text b = wfl_check_text(L, -2, "item");
        if (WF_MIN(a.length, b.length) > WFL_BYTES_PER_INSTRUCTION) {
            wfl_spend(L, WF_MIN(a.length, b.length) / WFL_BYTES_PER_INSTRUCTION);
        }
        return wf_text_compare(a, b) < 0;
    }
#if LUA_VERSION_NUM == 501
    return lua_lessthan(L, -1, -2);
#else
    return lua_compare(L, -1, -2, LUA_OPLT);
#endif
}

/* Asks the function at 2. */
static bool is_less_by_function(lua_State *L) {
    lua_pushvalue(L, 2);
    lua_pushvalue(L, -2);
    lua_pushvalue(L, -4);
    lua_call(L, 2, 1);
    bool less = lua_toboolean(L, -1);
    lua_pop(L, 1);
    return less;
}

static int table_sort(lua_State *L) {
    int length = wfl_check_length(L, 1);
    lua_settop(L, 2);
    if (!lua_isnil(L, 2)) {
        luaL_checktype(L, 2, LUA_TFUNCTION);
    }
    sort(L, 1, length, lua_isnil(L, 2) ? is_less : is_less_by_function);
    return 0;
}

typedef enum key_kind {
    NUMBER_KEY,
    STRING_KEY,
    FALSE_KEY,
    TRUE_KEY,
    SQUARE_KEY,
    HEX_KEY,
    OTHER_KEY
} key_kind;

static key_kind kind_of(lua_State *L, int at) {
    wf_grid grid;
    switch (lua_type(L, at)) {
    case LUA_TNUMBER:
        return NUMBER_KEY;
    case LUA_TSTRING:
        return STRING_KEY;
    case LUA_TBOOLEAN:
        return lua_toboolean(L, at) ? TRUE_KEY : FALSE_KEY;
    default:
        if (!wfl_is_cell(L, at, &grid)) {
            return OTHER_KEY;
        }
        return grid == WF_HEX ? HEX_KEY : SQUARE_KEY;
    }
}

static bool is_earlier_key(lua_State *L) {
    key_kind kind = kind_of(L, -1);
    key_kind other = kind_of(L, -2);
    if (kind != other) {
        return kind < other;
    }
    if (kind == SQUARE_KEY || kind == HEX_KEY) {
        const wf_cell *a = lua_touserdata(L, -1);
        const wf_cell *b = lua_touserdata(L, -2);
        return a->y != b->y ? a->y < b->y : a->x < b->x;
    }
    return (kind == NUMBER_KEY || kind == STRING_KEY) && is_less(L);
}

/* A closure over the table, its sorted keys and how many have been visited. */
static int next_in_order(lua_State *L) {
    for (int visited = (int)lua_tointeger(L, lua_upvalueindex(3)) + 1;; visited++) {
        lua_rawgeti(L, lua_upvalueindex(2), visited);
        if (lua_isnil(L, -1)) {
            return 1;
        }
        lua_pushinteger(L, visited);
        lua_replace(L, lua_upvalueindex(3));
        lua_pushvalue(L, -1);
        lua_rawget(L, lua_upvalueindex(1));
        if (!lua_isnil(L, -1)) {
            return 2;
        }
        lua_pop(L, 2);
    }
}

static int raw_pairs(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_settop(L, 1);
    lua_newtable(L);
    int count = 0;
    bool is_list = true;
    for (lua_pushnil(L); lua_next(L, 1); lua_rawseti(L, 2, count)) {
        count++;
        is_list = is_list && lua_type(L, -2) == LUA_TNUMBER && lua_tonumber(L, -2) == count;
        lua_pop(L, 1);
        lua_pushvalue(L, -1);
    }
    wfl_spend(L, (uint64_t)count);
    if (!is_list) {
        sort(L, 2, count, is_earlier_key);
    }
    lua_pushinteger(L, 0);
    lua_pushcclosure(L, next_in_order, 3);
    return 1;
}

static int pairs(lua_State *L) {
    luaL_checkany(L, 1);
    if (!luaL_getmetafield(L, 1, "__pairs")) {
        return raw_pairs(L);
    }
    wfl_spend(L, 1);
    lua_pushvalue(L, 1);
    lua_call(L, 1, 3);
    return 3;
}

void wfl_set_sorting_functions(lua_State *L, int globals) {
    lua_pushcfunction(L, table_sort);
    lua_setfield(L, -2, "sort");
    lua_pushcfunction(L, pairs);
    lua_setfield(L, globals, "pairs");
    lua_pushcfunction(L, raw_pairs);
    lua_setfield(L, globals, "raw_pairs");
}
