/* A live Field. To Lua it is a Field like any other, but its userdata owns core memory, and each
 * method first catches up with the map. */
#ifndef WF_BIND_MOVE_LIVE_FIELD_H
#define WF_BIND_MOVE_LIVE_FIELD_H

#include "bind/base.h"

/* The userdata starts with a wf_live_field. */
extern const wfl_type wfl_live_field_type;

/* Returns from `mover:field`, whose three arguments are the stack. */
int wfl_return_live_field(lua_State *L);

#endif
