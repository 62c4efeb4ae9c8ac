/* The decoders that the readers in Lua call, so that Lua never loops over cells. */
#ifndef WF_BIND_FORMATS_DECODE_H
#define WF_BIND_FORMATS_DECODE_H

#include "bind/compat.h"

/* Adds them to `internal` in the module on top of the stack. */
void wfl_open_decoders(lua_State *L);

#endif
