#include "bind/script/functions.h"

enum {
    SWEEP_FUNCTIONS = 64,
    SPARSE_FUNCTIONS = 1024,
    SWEEPS_PER_LIMIT = 32 /* as memory grows from nothing to its limit */
};

int64_t wfl_lend_function(lua_State *L, wfl_sandbox *sandbox, int at) {
    lua_rawgeti(L, WFL_HANDLES, WFL_LENT_SLOT);
    lua_pushvalue(L, at);
    lua_rawget(L, -2);
    int64_t number = (int64_t)lua_tonumber(L, -1);
    lua_pop(L, 1);
    if (number == 0) {
        number = ++sandbox->last_number;
        sandbox->lent++;
        wfl_push_integer(L, number);
        lua_pushvalue(L, at);
        lua_rawset(L, -3);
        lua_pushvalue(L, at);
        wfl_push_integer(L, number);
        lua_rawset(L, -3);
    }
    lua_pop(L, 1);
    return number;
}

static void push_entry(lua_State *L, int slot, int64_t number) {
    lua_rawgeti(L, WFL_HANDLES, slot);
    wfl_push_integer(L, number);
    lua_rawget(L, -2);
    lua_replace(L, -2);
}

void wfl_push_lent_function(lua_State *L, int64_t number) {
    push_entry(L, WFL_LENT_SLOT, number);
}

void wfl_push_living_sandboxes(lua_State *L) {
    static const char key = 0;
    wfl_push_weak_table(L, &key);
}

const wfl_callable *wfl_to_callable(lua_State *L, const wfl_sandbox *sandbox, int at) {
    if (lua_tocfunction(L, at) != sandbox->call_across) {
        return NULL;
    }
    lua_getupvalue(L, at, WFL_CALLABLE_UPVALUE);
    const wfl_callable *callable = lua_touserdata(L, -1);
    lua_pop(L, 1);
    return callable;
}

void wfl_push_borrowed_function(lua_State *L, wfl_callable callable) {
    push_entry(L, WFL_BORROWED_SLOT, callable.number);
    if (lua_isnil(L, -1)) {
        lua_pop(L, 1);
        lua_pushvalue(L, WFL_HANDLES);
        *(wfl_callable *)lua_newuserdata(L, sizeof callable) = callable;
        wfl_push_living_sandboxes(L);
        lua_pushcclosure(L, callable.sandbox->call_across, WFL_LIVING_UPVALUE);
        lua_rawgeti(L, WFL_HANDLES, WFL_BORROWED_SLOT);
        wfl_push_integer(L, callable.number);
        lua_pushvalue(L, -3);
        lua_rawset(L, -3);
        lua_pop(L, 1);
    }
}

static bool is_borrowed(lua_State *L, int64_t number) {
    push_entry(L, WFL_BORROWED_SLOT, number);
    bool borrowed = !lua_isnil(L, -1);
    lua_pop(L, 1);
    return borrowed;
}

/* Returns how many functions stay lent. */
static size_t sweep(lua_State *lender, lua_State *borrower) {
    size_t entries = 0;
    lua_rawgeti(lender, WFL_HANDLES, WFL_LENT_SLOT);
    for (lua_pushnil(lender); lua_next(lender, -2); lua_pop(lender, 1)) {
        int number_at = lua_isfunction(lender, -1) ? -2 : -1;
        if (is_borrowed(borrower, (int64_t)lua_tonumber(lender, number_at))) {
            entries++;
        } else {
            lua_pushvalue(lender, -2);
            lua_pushnil(lender);
            lua_rawset(lender, -5);
        }
    }
    lua_pop(lender, 1);
    return entries / 2;
}

void wfl_release_functions(wfl_sandbox *sandbox, bool failed) {
    bool starved = failed && sandbox->lent > sandbox->kept &&
                   wfl_meter_halt(&sandbox->meter) == WFL_OUT_OF_MEMORY;
    if (starved || sandbox->lent >= 2 * sandbox->kept + SWEEP_FUNCTIONS ||
        sandbox->grown >= sandbox->meter.limits.memory / SWEEPS_PER_LIMIT) {
        lua_State *game = sandbox->threads[WFL_GAME];
        lua_State *script = sandbox->threads[WFL_SCRIPT];
        sandbox->kept = sweep(game, script) + sweep(script, game);
        sandbox->sparse |= sandbox->lent >= sandbox->kept + SPARSE_FUNCTIONS &&
                           (starved || sandbox->lent >= 2 * sandbox->kept);
        sandbox->lent = sandbox->kept;
        sandbox->grown = 0;
    }
}

static void rebuild_table(lua_State *L, int slot) {
    lua_newtable(L);
    lua_rawgeti(L, WFL_HANDLES, slot);
    if (lua_getmetatable(L, -1)) {
        lua_setmetatable(L, -3);
    }
    for (lua_pushnil(L); lua_next(L, -2); lua_rawset(L, -5)) {
        lua_pushvalue(L, -2);
        lua_insert(L, -2);
    }
    lua_pop(L, 1);
    lua_rawseti(L, WFL_HANDLES, slot);
}

void wfl_compact_functions(lua_State *L, wfl_sandbox *sandbox) {
    bool unlimited = sandbox->meter.unlimited;
    sandbox->meter.unlimited = true;
    rebuild_table(L, WFL_LENT_SLOT);
    rebuild_table(L, WFL_BORROWED_SLOT);
    sandbox->meter.unlimited = unlimited;
    sandbox->sparse = false;
}
