/* A map as plain data, and back. docs/files.md describes the format. */
#ifndef WF_BIND_FORMATS_DUMP_H
#define WF_BIND_FORMATS_DUMP_H

#include "bind/type.h"

/* The newest. Format 2 adds the layout's `rotate`. */
#define WFL_MAP_FORMAT 2

/* map:dump() */
int wfl_dump_map(lua_State *L);

/* Pushes the map that the dump at `at` describes. */
void wfl_restore_map(lua_State *L, int at);

#endif
