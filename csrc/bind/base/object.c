#include "bind/base/object.h"

#include <string.h>

#include "bind/base/describe.h"
#include "bind/base/errors.h"

void *wfl_check(lua_State *L, int at, const char *place, const wfl_type *type) {
    void *self = wfl_to_object(L, at, type);
    if (!self) {
        wfl_expected(L, at, place, wfl_format("a %s", type->name).text);
    }
    if (type->finalize && !wfl_is_living(L, self)) {
        wfl_fail(L, "%s: this %s has been collected", place, type->name);
    }
    return self;
}

void *wfl_self(lua_State *L, const wfl_type *type) {
    return wfl_check(L, 1, WFL_SELF, type);
}

bool wfl_is_key(lua_State *L, int at, const char *key) {
    size_t length = 0;
    const char *text = lua_type(L, at) == LUA_TSTRING ? lua_tolstring(L, at, &length) : NULL;
    return text && length == strlen(key) && memcmp(text, key, length) == 0;
}

/* The functions below are closures over their type and one more value. */
static const wfl_type *own_type(lua_State *L) {
    return wfl_address(L, lua_upvalueindex(1));
}

static int object_index(lua_State *L) {
    lua_settop(L, 2);
    lua_pushvalue(L, 2);
    if (WFL_FOUND(L, lua_rawget(L, lua_upvalueindex(2)))) {
        return 1;
    }
    lua_pop(L, 1);
    const wfl_type *type = own_type(L);
    return type->field(L, wfl_check(L, 1, "self", type));
}

static int object_newindex(lua_State *L) {
    wfl_fail(L, "cannot set %s: the fields of a %s are read-only", wfl_describe(L, 2).text,
             own_type(L)->name);
}

static int object_tostring(lua_State *L) {
    const wfl_type *type = own_type(L);
    const void *self = wfl_self(L, type);
    lua_pushstring(L, type->describe ? type->describe(self).text : type->name);
    return 1;
}

static int object_gc(lua_State *L) {
    const wfl_type *type = own_type(L);
    if (wfl_type_of(L, 1) == type) {
        wfl_finalize(L, 1, type);
    }
    return 0;
}

static int start_iteration(lua_State *L) {
    wfl_self(L, own_type(L));
    lua_pushvalue(L, lua_upvalueindex(2));
    lua_pushvalue(L, 1);
    return 2;
}

/* Replaces the value on top of the stack with a closure over `type` and that value. */
static void close_over(lua_State *L, const wfl_type *type, lua_CFunction function) {
    lua_pushlightuserdata(L, (void *)type);
    lua_insert(L, -2);
    lua_pushcclosure(L, function, 2);
}

static void set_metamethod(lua_State *L, const wfl_type *type, const char *name,
                           lua_CFunction function) {
    lua_rawgeti(L, -1, WFL_METHODS_SLOT);
    if (function) {
        close_over(L, type, function);
    }
    lua_setfield(L, -2, name);
}

void wfl_set_functions(lua_State *L, const luaL_Reg functions[]) {
    for (; functions && functions->name; functions++) {
        lua_pushcfunction(L, functions->func);
        lua_setfield(L, -2, functions->name);
    }
}

void wfl_set_internals(lua_State *L, const luaL_Reg functions[]) {
    lua_getfield(L, -1, "internal");
    wfl_set_functions(L, functions);
    lua_pop(L, 1);
}

void wfl_define(lua_State *L, const wfl_type *type) {
    bool defined = WFL_FOUND(L, lua_rawgetp(L, LUA_REGISTRYINDEX, type));
    lua_pop(L, 1);
    if (defined) {
        return;
    }
    lua_createtable(L, WFL_METHODS_SLOT, 8);
    lua_pushlightuserdata(L, (void *)type);
    lua_rawseti(L, -2, WFL_TYPE_SLOT);
    lua_newtable(L);
    wfl_set_functions(L, type->methods);
    lua_rawseti(L, -2, WFL_METHODS_SLOT);

    lua_pushfstring(L, "wayfare.%s", type->name);
    lua_pushvalue(L, -1);
    lua_setfield(L, -3, "__name");
    lua_setfield(L, -2, "__metatable");
    set_metamethod(L, type, "__index", type->field ? object_index : NULL);
    set_metamethod(L, type, "__newindex", object_newindex);
    set_metamethod(L, type, "__tostring", object_tostring);
    if (type->finalize) {
        set_metamethod(L, type, "__gc", object_gc);
    }
    wfl_set_functions(L, type->metamethods);
    lua_rawsetp(L, LUA_REGISTRYINDEX, type);
}

void wfl_push_methods(lua_State *L, const wfl_type *type) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, type);
    lua_rawgeti(L, -1, WFL_METHODS_SLOT);
    lua_remove(L, -2);
}

void wfl_add_methods(lua_State *L, const wfl_type *type, const luaL_Reg methods[]) {
    wfl_push_methods(L, type);
    wfl_set_functions(L, methods);
    lua_pop(L, 1);
}

void wfl_add_iterator(lua_State *L, const wfl_type *type, const char *name, lua_CFunction next) {
    wfl_push_methods(L, type);
    lua_pushcfunction(L, next);
    close_over(L, type, start_iteration);
    lua_setfield(L, -2, name);
    lua_pop(L, 1);
}
