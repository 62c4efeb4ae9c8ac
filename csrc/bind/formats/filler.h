/* Filler: how the readers in Lua fill a new map from packed gids and from shapes. */
#ifndef WF_BIND_FORMATS_FILLER_H
#define WF_BIND_FORMATS_FILLER_H

#include "bind/type.h"

/* Defines the type, and adds `internal.filler` to the module on top of the stack. */
void wfl_open_filler(lua_State *L);

#endif
