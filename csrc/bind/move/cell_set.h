/* What Reach, Field and Danger share: their userdata starts with a wf_cell_set. */
#ifndef WF_BIND_MOVE_CELL_SET_H
#define WF_BIND_MOVE_CELL_SET_H

#include "bind/base.h"
#include "core/map/cell_set.h"

/* For the wfl_type. */
wf_grid wfl_cell_set_grid(const void *self);
void wfl_cell_set_each_cell(lua_State *L, const void *self, wfl_visitor *visitor);

/* Defines the type, with `#`, `has` and `cells`. */
void wfl_define_cell_set(lua_State *L, const wfl_type *type);

/* Pushes a block for this plan, with the owner of the object at `source`. */
void *wfl_new_cell_set(lua_State *L, const wfl_type *type, const wf_cell_set *plan, int source);

/* In a method: the position of the cell at 2, or WF_NOWHERE. */
uint32_t wfl_cell_set_position(lua_State *L, const wf_cell_set *set);

/* In a loop: gives the position of the member after the cell at 2, or WF_NOWHERE. It leaves that
 * member on top of the stack. */
uint32_t wfl_cell_set_push_next(lua_State *L, const wf_cell_set *set);

#endif
