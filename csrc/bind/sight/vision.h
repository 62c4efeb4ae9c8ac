/* Vision: compiled rules of sight. The userdata is a wf_vision, tied to the map. */
#ifndef WF_BIND_SIGHT_VISION_H
#define WF_BIND_SIGHT_VISION_H

#include "bind/type.h"

extern const wfl_type wfl_vision_type;

void wfl_open_vision(lua_State *L);

#endif
