/* Path: an immutable list of cells with their costs. The userdata is a wf_path. */
#ifndef WF_BIND_MOVE_PATH_H
#define WF_BIND_MOVE_PATH_H

#include "bind/base.h"
#include "core/result/path.h"

extern const wfl_type wfl_path_type;

/* Pushes a Path with the owner of the object at `source`. The collector must own the route,
 * as it does a leased workspace. */
void wfl_push_path(lua_State *L, int source, const wf_frame *frame, const wf_route *route);

#endif
