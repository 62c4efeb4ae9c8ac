/* Mover: compiled rules, whose owner is a map. Its store holds the rules' functions. */
#ifndef WF_BIND_MOVE_MOVER_H
#define WF_BIND_MOVE_MOVER_H

#include "bind/base.h"
#include "core/graph/mover.h"

typedef struct wfl_mover {
    wf_mover core;
    int depth; /* calls of its step function that are under way */
} wfl_mover;

extern const wfl_type wfl_mover_type;

/* Makes the Mover at `at` current, or raises if a terrain has no cost. It may call Lua, but the
 * mover stays current until the next call of Lua after it. */
void wfl_update_mover(lua_State *L, int at, wfl_mover *mover);

#endif
