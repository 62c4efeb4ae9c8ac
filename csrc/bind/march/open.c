#include "bind/march/march.h"
#include "bind/module.h"

void wfl_open_march(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"march", wfl_march_create}, {"march_positions", wfl_march_positions}, {NULL, NULL}};
    wfl_define_march(L);
    wfl_set_functions(L, functions);
}
