#include "bind/module.h"
#include "bind/script/marshal.h"
#include "bind/script/rule_state.h"
#include "bind/script/transaction.h"

void wfl_open_script(lua_State *L) {
    static const luaL_Reg functions[] = {{"writable", wfl_new_writable}, {NULL, NULL}};
    static const luaL_Reg internals[] = {{"sandbox", wfl_new_sandbox},
                                         {"dump_state", wfl_dump_state},
                                         {"restore_state", wfl_restore_state},
                                         {NULL, NULL}};
    wfl_define(L, &wfl_sandbox_type);
    wfl_define(L, &wfl_writable_type);
    wfl_set_functions(L, functions);
    wfl_set_internals(L, internals);
    wfl_open_marshalling(L);
}
