/* A map as plain data, and back. */
#ifndef WF_BIND_FORMATS_DUMP_H
#define WF_BIND_FORMATS_DUMP_H

#include "bind/type.h"

/* Pushes the map that the dump at `at` describes. */
void wfl_restore_map(lua_State *L, int at);

#endif
