/* A map as a dump, and back. docs/files.md describes the format. */
#ifndef WF_BIND_FORMATS_MAP_DUMP_H
#define WF_BIND_FORMATS_MAP_DUMP_H

#include "bind/base.h"

/* Pushes the map that the dump at `at` describes. */
void wfl_restore_map(lua_State *L, int at);

#endif
