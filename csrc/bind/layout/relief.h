/* Reads the Map or Layer of heights that a Layout is asked to draw. */
#ifndef WF_BIND_LAYOUT_RELIEF_H
#define WF_BIND_LAYOUT_RELIEF_H

#include "bind/base.h"
#include "core/map/relief.h"

/* The Map or Layer at `at`, without its range. Valid while that stays on the stack. */
wf_relief wfl_check_relief(lua_State *L, int at, const char *place, const wf_layout *layout);

/* The same with its range, which a Layer remembers until it is edited. */
wf_relief wfl_measure_relief(lua_State *L, int at, const char *place, const wf_layout *layout);

/* Like wfl_must, for a status from wf_viewport_start. */
void wfl_must_sweep(lua_State *L, const char *place, wf_status status);

#endif
