/* Fog: what one side sees and has seen. It is tied to the map, and its store holds each viewer's
 * Region by id. */
#ifndef WF_BIND_SIGHT_FOG_H
#define WF_BIND_SIGHT_FOG_H

#include "bind/type.h"

extern const wfl_type wfl_fog_type;

void wfl_open_fog(lua_State *L);

#endif
