/* The parts of geometry. Each adds its functions to the module on top of the stack. */
#ifndef WF_BIND_GEOMETRY_OPEN_H
#define WF_BIND_GEOMETRY_OPEN_H

#include "bind/compat.h"

void wfl_open_systems(lua_State *L);
void wfl_open_symmetry(lua_State *L);
void wfl_open_shapes(lua_State *L);
void wfl_open_regions(lua_State *L);
void wfl_open_layout(lua_State *L);
void wfl_open_pixels(lua_State *L);
void wfl_open_visible(lua_State *L);
void wfl_open_listing(lua_State *L);

#endif
