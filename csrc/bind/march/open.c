#include "bind/march/march.h"
#include "bind/module.h"

void wfl_open_march(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"march", wfl_march_create}, {"march_list", wfl_march_list_create}, {NULL, NULL}};
    wfl_define_march(L);
    wfl_define(L, &wfl_march_list_type);
    wfl_set_functions(L, functions);
}
