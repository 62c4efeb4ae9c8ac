#include "bind/module.h"

void wfl_open_sight(lua_State *L) {
    (void)L;
}
