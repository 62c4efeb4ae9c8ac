#include "bind/module.h"

void wfl_open_march(lua_State *L) {
    (void)L;
}
