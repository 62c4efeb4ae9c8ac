/* Builds a map from rows of text, in which each UTF-8 character is one cell. */
#ifndef WF_BIND_ROWS_H
#define WF_BIND_ROWS_H

#include "bind/compat.h"
#include "core/map/map.h"

/* Pushes the map that the keys `rows` and `legend` of a table describe. The frame has no size. */
wf_map *wfl_map_from_rows(lua_State *L, int table, wf_frame frame);

/* Whether the value at `at` is a terrain's name. Raises unless it is that or false, for a hole. */
bool wfl_check_terrain(lua_State *L, int at, const char *place);

/* The terrain that the value at `at` names, added to the map if new; false is a hole. */
wf_terrain wfl_define_terrain(lua_State *L, int at, const char *place, wf_map *map);

#endif
