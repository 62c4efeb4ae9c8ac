/* What a unit can hit after a move, and from where: the methods of Reach for that. */
#ifndef WF_BIND_MOVE_ATTACK_H
#define WF_BIND_MOVE_ATTACK_H

#include "bind/compat.h"
#include "core/sight/range.h"

/* The Vision at `at`, which must be this map's and serve for a range. */
wf_vision *wfl_check_range_vision(lua_State *L, int at, const char *place, const wf_map *map);

/* Raises if it would take too long to look at all cells within `range` of so many others; with
 * `by_lines`, along the line to each. */
void wfl_limit_range(lua_State *L, const char *place, const wf_frame *frame, double count,
                     double range, bool by_lines);

/* Pushes the Region that can be hit after the move of the Reach at `at`, which is absolute. Other
 * values are left below it. The range's Vision must be on the stack. */
const wf_region *wfl_push_attack(lua_State *L, int at, wf_range range);

int wfl_reach_attack(lua_State *L);
int wfl_reach_attack_from(lua_State *L);

#endif
