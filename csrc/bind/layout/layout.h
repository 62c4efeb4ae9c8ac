/* Layout: turns cells into pixels and back. The userdata is a finished wf_layout. */
#ifndef WF_BIND_LAYOUT_LAYOUT_H
#define WF_BIND_LAYOUT_LAYOUT_H

#include "bind/base.h"
#include "core/grid/layout.h"

extern const wfl_type wfl_layout_type;

/* Pushes the Layout of a map that was given none. */
void wfl_push_default_layout(lua_State *L, const wf_frame *frame);

/* Replaces the Layout or table of layout options on top of the stack with a Layout, and raises if
 * it cannot draw the frame's grid. */
void wfl_coerce_layout(lua_State *L, const char *place, const wf_frame *frame);

/* Raises if the layout cannot draw the frame's grid. */
void wfl_must_draw(lua_State *L, const char *place, const wf_layout *layout, const wf_frame *frame);

#endif
