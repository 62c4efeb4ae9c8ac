/* Vision: compiled rules of sight. The userdata is a wf_vision, owned by the map. */
#ifndef WF_BIND_SIGHT_VISION_H
#define WF_BIND_SIGHT_VISION_H

#include "bind/base.h"
#include "core/base/status.h"

extern const wfl_type wfl_vision_type;

/* Like wfl_must, for the status of a view whose radius the game gave at `place`. */
void wfl_must_view(lua_State *L, const char *place, wf_status status);

#endif
