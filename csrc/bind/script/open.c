#include "bind/module.h"
#include "bind/script/marshal.h"

void wfl_open_script(lua_State *L) {
    static const luaL_Reg internals[] = {{"sandbox", wfl_new_sandbox}, {NULL, NULL}};
    wfl_define(L, &wfl_sandbox_type);
    wfl_set_internals(L, internals);
    wfl_open_marshalling(L);
}
