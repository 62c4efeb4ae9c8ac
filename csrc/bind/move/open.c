#include "bind/module.h"

void wfl_open_move(lua_State *L) {
    (void)L;
}
