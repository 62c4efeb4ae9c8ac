#include "bind/module.h"
#include "bind/sight/fog.h"
#include "bind/sight/vision.h"

void wfl_open_sight(lua_State *L) {
    wfl_open_vision(L);
    wfl_open_fog(L);
}
