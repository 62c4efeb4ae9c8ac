/* Painter: how the readers in Lua fill a new map from packed gids. */
#ifndef WF_BIND_FORMATS_PAINTER_H
#define WF_BIND_FORMATS_PAINTER_H

#include "bind/type.h"

/* Defines the type, and adds `internal.painter` to the module on top of the stack. */
void wfl_open_painter(lua_State *L);

#endif
