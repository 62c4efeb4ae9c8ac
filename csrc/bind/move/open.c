#include "bind/module.h"
#include "bind/move/path.h"

void wfl_open_move(lua_State *L) {
    wfl_open_path(L);
}
