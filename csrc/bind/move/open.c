#include "bind/move/open.h"

#include "bind/module.h"

void wfl_open_move(lua_State *L) {
    wfl_open_mover(L);
    wfl_open_path(L);
    wfl_open_search(L);
    wfl_open_reach(L);
    wfl_open_field(L);
    wfl_open_live_field(L);
    wfl_open_crowd(L);
    wfl_open_danger(L);
    wfl_open_drawing(L);
}
