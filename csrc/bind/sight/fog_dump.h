/* A fog as a dump, and back. Both ways, the fog is given as the Region of its explored cells
 * and a table of its viewers' Regions by id. */
#ifndef WF_BIND_SIGHT_FOG_DUMP_H
#define WF_BIND_SIGHT_FOG_DUMP_H

#include "bind/base.h"

/* Pushes the dump. Positions are absolute, and nothing else can reach the table of viewers. */
void wfl_push_fog_dump(lua_State *L, int explored, int viewers);

/* Pushes the explored cells and then the viewers of a dump, for the Map at `map`. */
void wfl_read_fog_dump(lua_State *L, int map, int dump);

#endif
