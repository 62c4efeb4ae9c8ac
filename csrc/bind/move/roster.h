/* What Reach, Field and Danger share: their userdata starts with a wf_roster, tied to the map. */
#ifndef WF_BIND_MOVE_ROSTER_H
#define WF_BIND_MOVE_ROSTER_H

#include "bind/type.h"
#include "core/move/roster.h"
#include "core/route/path.h"

/* For the wfl_type. */
wf_grid wfl_roster_grid(const void *self);
void wfl_roster_each_cell(lua_State *L, const void *self, wfl_visitor *visitor);

/* Defines the type, with `#`, `has` and `cells`. */
void wfl_define_roster(lua_State *L, const wfl_type *type);

/* Pushes a block for this plan, tied to the same map as the object at `source`. */
void *wfl_new_roster(lua_State *L, const wfl_type *type, const wf_roster *plan, int source);

/* In a method: the position of the cell at 2, or WF_NOWHERE. */
uint32_t wfl_roster_position(lua_State *L, const wf_roster *roster);

/* In a loop: pushes the member after the cell at 2 and gives its position, or WF_NOWHERE. */
uint32_t wfl_roster_push_next(lua_State *L, const wf_roster *roster);

/* Returns from a method the Path that `write` gives for the cell at 2, or nil if it is no member.
 */
int wfl_return_member_path(lua_State *L, const wf_roster *roster,
                           wf_status (*write)(wf_allocator *allocator, const void *self,
                                              wf_index member, wf_route *out));

#endif
