/* What a unit can hit after a move, and from where: the methods of Reach for that. */
#ifndef WF_BIND_MOVE_ATTACK_H
#define WF_BIND_MOVE_ATTACK_H

#include "bind/compat.h"
#include "core/sight/range.h"

/* The Vision at `at`, which must be this map's and serve for a range. */
wf_vision *wfl_check_range_vision(lua_State *L, int at, const char *place, const wf_map *map);

/* Pushes the Region that can be hit after the move of the Reach at `at`, which is absolute. Other
 * values are left below it. The range's Vision must be on the stack. */
const wf_region *wfl_push_attack(lua_State *L, int at, wf_range range);

int wfl_reach_attack(lua_State *L);
int wfl_reach_attack_from(lua_State *L);

#endif
