/* Facings, as Lua gives them: a vector of one ordinary step. */
#ifndef WF_BIND_MOVE_FACING_H
#define WF_BIND_MOVE_FACING_H

#include "bind/args.h"
#include "core/graph/mover.h"

/* A facing among `count`, or -1 for nil. Without a pivot, the count is 1 and only nil will do. */
int wfl_check_facing(lua_State *L, int at, const char *place, wf_grid grid, int count);

/* The same under a key of a table, which may be nil. */
int wfl_read_facing(lua_State *L, int table, const char *key, const char *place,
                    const wf_mover *mover);

/* The facing with which a unit starts, which one that pivots must be given; else 0. */
int wfl_read_first_facing(lua_State *L, int table, const char *place, const wf_mover *mover);

/* Raises if the mover pivots. `what` names the call that cannot serve it. */
void wfl_refuse_pivot(lua_State *L, const wf_mover *mover, const char *what);

#endif
