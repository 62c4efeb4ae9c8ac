#include "bind/geometry/open.h"

#include "bind/module.h"

void wfl_open_geometry(lua_State *L) {
    wfl_open_layout(L);
    wfl_open_pixels(L);
    wfl_open_visible(L);
    wfl_open_listing(L);
}
