/* What units can hit after a move: reach:attack, reach:attack_from and map:danger. */
#ifndef WF_BIND_MOVE_ATTACK_H
#define WF_BIND_MOVE_ATTACK_H

#include "bind/base.h"
#include "core/sight/range.h"

/* The Vision at `at`, which must be this map's and serve for a range. */
wf_vision *wfl_check_range_vision(lua_State *L, int at, const char *place, const wf_map *map);

/* Raises if it would take too long to look at all cells within `range` of `count` others, or
 * with `by_lines` to follow the line to each of them. */
void wfl_limit_range(lua_State *L, const char *place, const wf_frame *frame, double count,
                     double range, bool by_lines);

#endif
