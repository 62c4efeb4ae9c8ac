#include "bind/geometry/open.h"

#include "bind/module.h"

void wfl_open_geometry(lua_State *L) {
    wfl_open_systems(L);
    wfl_open_symmetry(L);
    wfl_open_shapes(L);
    wfl_open_regions(L);
    wfl_open_layout(L);
    wfl_open_pixels(L);
    wfl_open_visible(L);
    wfl_open_listing(L);
}
