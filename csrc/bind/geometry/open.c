#include "bind/module.h"

void wfl_open_geometry(lua_State *L) {
    (void)L;
}
