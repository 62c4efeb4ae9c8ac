#include "bind/luaopen.h"

#include "bind/module.h"
#include "bind/parts.h"
#include "bind/script/marshal.h"

int luaopen_wayfare_core(lua_State *L) {
    luaL_checkversion(L); /* the host's Lua may have other numbers than the headers had */
    wfl_guard_closing(L);
    wfl_push_module(L);
    wfl_open_marshalling(L);
    wfl_open_internals(L);
    wfl_open_load_options(L);
    wfl_open_decoders(L);
    wfl_open_filler(L);
    wfl_open_windows_files(L);
    wfl_open_sandbox(L);
    wfl_open_writable(L);
    wfl_open_rule_state(L);
    wfl_open_luajit(L);
    return 1;
}
