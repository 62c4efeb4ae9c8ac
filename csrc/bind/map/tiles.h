/* A map's terrain as a list of rows, each a list with a value for each tile. */
#ifndef WF_BIND_MAP_TILES_H
#define WF_BIND_MAP_TILES_H

#include "bind/base.h"
#include "core/map/map.h"

/* Pushes the map that the keys `tiles` and `legend` of a table describe. The frame has no size. */
wf_map *wfl_map_from_tiles(lua_State *L, int table, wf_frame frame);

/* map:tiles() */
int wfl_map_tiles(lua_State *L);

#endif
