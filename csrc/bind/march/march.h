/* March: where a troop is at any time. The userdata is a wf_march. */
#ifndef WF_BIND_MARCH_MARCH_H
#define WF_BIND_MARCH_MARCH_H

#include "bind/base.h"
#include "core/march/march.h"

extern const wfl_type wfl_march_type;

/* Pushes a March for the caller to fill in. `place` is blamed if there are too many waypoints. */
wf_march *wfl_new_march(lua_State *L, size_t waypoint_count, const char *place);

/* Raises if wrapping has taken an end of the march past the limit on components. */
void wfl_check_march_ends(lua_State *L, const wf_march *march);

/* Like wfl_must, for the status of scheduling a march. */
void wfl_must_schedule(lua_State *L, wf_status status);

/* Pushes x and y, or q and r. */
void wfl_push_position(lua_State *L, const wf_march *march, double now);

/* Pushes the cell of the March at 1. */
void wfl_push_march_cell(lua_State *L, const wf_march *march, double now);

#endif
