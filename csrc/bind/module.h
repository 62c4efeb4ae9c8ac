/* The module as both the game and rule scripts have it. */
#ifndef WF_BIND_MODULE_H
#define WF_BIND_MODULE_H

#include "bind/compat.h"

/* Pushes a new module table. Its field `internal` holds what only the Lua layer may use. */
void wfl_push_module(lua_State *L);

#endif
