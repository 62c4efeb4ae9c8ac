#include "bind/formats/trail.h"

#include <string.h>

#include "bind/state.h"

wfl_trail wfl_follow(lua_State *L, const wfl_trail *trail, int key) {
    if (trail->depth == WFL_MAX_PLAIN_DEPTH) {
        wfl_fail(L, "%s: a table holds itself, or tables are nested too deep (the limit is %d)",
                 trail->root, WFL_MAX_PLAIN_DEPTH);
    }
    if (++*trail->values > WFL_MAX_PLAIN_VALUES) {
        wfl_fail(L, "%s: too many values (the limit is %d)", trail->root, WFL_MAX_PLAIN_VALUES);
    }
    wfl_charge(L, 1);
    luaL_checkstack(L, LUA_MINSTACK, trail->root);
    return (wfl_trail){trail, trail->root, lua_absindex(L, key), trail->depth + 1, trail->values};
}

static bool is_word(lua_State *L, int at) {
    const char *text = lua_type(L, at) == LUA_TSTRING ? lua_tostring(L, at) : "";
    size_t letters = strspn(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_");
    return letters > 0 && letters == (size_t)lua_rawlen(L, at);
}

wfl_words wfl_trail_place(lua_State *L, const wfl_trail *trail) {
    int keys[WFL_MAX_PLAIN_DEPTH];
    int count = 0;
    for (const wfl_trail *step = trail; step->parent; step = step->parent) {
        keys[count++] = step->key;
    }
    wfl_words place = wfl_format("%s", trail->root);
    while (count > 0) {
        int key = keys[--count];
        place = is_word(L, key) ? wfl_format("%s.%s", place.text, lua_tostring(L, key))
                                : wfl_format("%s[%s]", place.text, wfl_describe(L, key).text);
    }
    return place;
}
