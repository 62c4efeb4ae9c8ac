#include "bind/base/describe.h"

#include "bind/base/type.h"

wfl_string wfl_describe(lua_State *L, int at) {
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
        return wfl_format_number(lua_tonumber(L, at));
    case LUA_TSTRING:
        return wfl_quote(wfl_to_text(L, at));
    default:
        return wfl_format("a %s", luaL_typename(L, at));
    }
}

wfl_string wfl_describe_key(lua_State *L, const char *parent, int at) {
    return lua_type(L, at) == LUA_TSTRING ? wfl_format_key(parent, wfl_to_text(L, at))
                                          : wfl_format("%s[%s]", parent, wfl_describe(L, at).text);
}
