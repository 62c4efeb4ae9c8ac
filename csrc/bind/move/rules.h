/* Compiles a table of movement rules. Each error starts with the path of the key at fault. */
#ifndef WF_BIND_MOVE_RULES_H
#define WF_BIND_MOVE_RULES_H

#include "bind/base.h"
#include "core/graph/rules.h"

/* Fills rules that are all zeros, which the collector must own. The functions under the keys `cost`
 * and `step` go into the table at `store`, under the same keys. */
void wfl_read_rules(lua_State *L, int table, int store, wf_grid grid, wf_rules *rules);

/* What entering a terrain costs: false, or a number that makes steps within the limits. */
double wfl_check_points(lua_State *L, int at, const char *place, const wf_rules *rules);

/* The value of `ties` on top of the stack. */
wf_tie_rule wfl_check_ties(lua_State *L);

#endif
