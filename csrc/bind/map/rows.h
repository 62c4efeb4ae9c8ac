/* Builds a map from rows of text, in which each UTF-8 character is one cell. */
#ifndef WF_BIND_MAP_ROWS_H
#define WF_BIND_MAP_ROWS_H

#include "bind/base.h"
#include "core/map/map.h"

/* Pushes the map that the keys `rows` and `legend` of a table describe. The frame has no size. */
wf_map *wfl_map_from_rows(lua_State *L, int table, wf_frame frame);

#endif
