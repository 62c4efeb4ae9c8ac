#include "bind/module.h"

#include "bind/state.h"
#include "bind/type.h"
#include "core/base/spelling.h"

/* internal.suggest(word, names): the name in a list that `word` was meant to be, or nil. */
static int suggest(lua_State *L) {
    wf_guess guess = {.word = wfl_check_text(L, 1, "word")};
    size_t count = wfl_check_list(L, 2, "names");
    for (size_t i = 1; i <= count; i++) {
        lua_rawgeti(L, 2, (int)i);
        wf_guess_offer(&guess, wfl_check_text(L, -1, "names"));
        lua_pop(L, 1);
    }
    lua_pushstring(L, guess.best.bytes);
    return 1;
}

/* internal.describe(value): the value as a message shows it. */
static int describe(lua_State *L) {
    lua_pushstring(L, wfl_describe(L, 1).text);
    return 1;
}

/* internal.held(): the bytes of core memory and rule sets that this Lua state holds. */
static int held(lua_State *L) {
    wfl_push_integer(L, (int64_t)wfl_allocator(L)->held);
    return 1;
}

/* internal.take_mistake(): the place and cause of the latest bad argument, and the key that was
 * meant, if any has been raised since this was last called. */
static int take_mistake(lua_State *L) {
    wfl_mistake mistake = wfl_state_of(L)->mistake;
    wfl_state_of(L)->mistake.place.text[0] = '\0';
    lua_pushstring(L, mistake.place.text);
    lua_pushstring(L, mistake.cause);
    lua_pushstring(L, mistake.meant);
    return mistake.place.text[0] ? 3 : 0;
}

void wfl_set_internals(lua_State *L, const luaL_Reg functions[]) {
    lua_getfield(L, -1, "internal");
    wfl_set_functions(L, functions);
    lua_pop(L, 1);
}

void wfl_push_module(lua_State *L) {
    static const luaL_Reg internals[] = {
        {"suggest", suggest}, {"describe", describe},         {"unknown_key", wfl_unknown_key},
        {"held", held},       {"take_mistake", take_mistake}, {NULL, NULL}};
    wfl_open_state(L);
    lua_newtable(L);
    lua_pushliteral(L, WF_VERSION);
    lua_setfield(L, -2, "version");
    lua_newtable(L);
    lua_setfield(L, -2, "internal");
    wfl_set_internals(L, internals);

    wfl_open_cell(L);
    wfl_open_map(L);
    wfl_open_map_new(L);
    wfl_open_map_copy(L);
    wfl_open_layer(L);
    wfl_open_layer_math(L);
    wfl_open_random(L);
    wfl_open_overlays(L);
    wfl_open_region(L);
    wfl_open_workspace(L);
    wfl_open_geometry(L);
    wfl_open_move(L);
    wfl_open_sight(L);
    wfl_open_march(L);
    wfl_open_formats(L);
    wfl_open_script(L);
    wfl_open_files(L);
    wfl_open_luajit(L);
}

int luaopen_wayfare_core(lua_State *L) {
    luaL_checkversion(L); /* the host's Lua may have other numbers than the headers had */
    wfl_push_module(L);
    return 1;
}
