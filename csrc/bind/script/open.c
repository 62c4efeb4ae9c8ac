#include "bind/module.h"

void wfl_open_script(lua_State *L) {
    (void)L;
}
