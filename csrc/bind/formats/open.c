#include "bind/module.h"

void wfl_open_formats(lua_State *L) {
    (void)L;
}
