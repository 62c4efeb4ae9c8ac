#include "bind/base/type.h"

#include <string.h>

#include "bind/base/state.h"

/* Objects with a finalizer are listed by address in a weak table. Lua drops them from it before it
 * runs any finalizer. So one that another object's finalizer has resurrected can be refused, and
 * cannot lose its memory in the middle of a call. */
static const char living_key = 0;

const wfl_type *wfl_type_of(lua_State *L, int at) {
    if (lua_type(L, at) != LUA_TUSERDATA || !lua_getmetatable(L, at)) {
        return NULL;
    }
    /* Another library's metatable may use that slot too, so it is checked in the registry. */
    lua_rawgeti(L, -1, WFL_TYPE_SLOT);
    const wfl_type *type = wfl_address(L, -1);
    lua_rawget(L, LUA_REGISTRYINDEX);
    bool known = lua_rawequal(L, -1, -2);
    lua_pop(L, 2);
    return known ? type : NULL;
}

void *wfl_to_object(lua_State *L, int at, const wfl_type *type) {
    wfl_null_word *start = wfl_address(L, at);
    if (!start || !lua_getmetatable(L, at)) {
        return NULL;
    }
    /* No other metatable holds this address, so the registry need not be asked. */
    lua_rawgeti(L, -1, WFL_TYPE_SLOT);
    bool same = wfl_address(L, -1) == type;
    lua_pop(L, 2);
    return same ? start + 1 : NULL;
}

bool wfl_is_living(lua_State *L, const void *self) {
    wfl_push_weak_table(L, &living_key);
    bool living = WFL_FOUND(L, lua_rawgetp(L, -1, self));
    lua_pop(L, 2);
    return living;
}

void *wfl_new(lua_State *L, const wfl_type *type, size_t size) {
    void *self = wfl_new_userdata(L, size, !type->keeps_nothing);
    if (type->finalize) {
        memset(self, 0, size);
        wfl_push_weak_table(L, &living_key);
        lua_pushvalue(L, -2);
        lua_rawsetp(L, -2, self);
        lua_pop(L, 1);
    }
    lua_rawgetp(L, LUA_REGISTRYINDEX, type);
    lua_setmetatable(L, -2);
    return self;
}

void wfl_finalize(lua_State *L, int at, const wfl_type *type) {
    void *self = wfl_contents(L, at);
    type->finalize(self);
    memset(self, 0, (size_t)lua_rawlen(L, at));
    if (wfl_is_living(L, self)) {
        wfl_push_weak_table(L, &living_key);
        lua_pushnil(L);
        lua_rawsetp(L, -2, self);
        lua_pop(L, 1);
    }
}

static int finalize_living(lua_State *L) {
    wfl_push_weak_table(L, &living_key);
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        const wfl_type *type = wfl_type_of(L, -1);
        if (type) {
            wfl_finalize(L, -1, type);
            lua_pushnil(L);
            lua_setmetatable(L, -2);
        }
    }
    return 0;
}

void wfl_guard_closing(lua_State *L) {
    static const char guard_key = 0;
    if (!WFL_FOUND(L, lua_rawgetp(L, LUA_REGISTRYINDEX, &guard_key))) {
        lua_newuserdata(L, 0);
        lua_newtable(L);
        lua_pushcfunction(L, finalize_living);
        lua_setfield(L, -2, "__gc");
        lua_setmetatable(L, -2);
        lua_rawsetp(L, LUA_REGISTRYINDEX, &guard_key);
    }
    lua_pop(L, 1);
}
