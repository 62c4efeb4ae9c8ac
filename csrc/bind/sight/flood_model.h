/* The flood model of sight: the reach of a Mover that the Vision keeps in its store. */
#ifndef WF_BIND_SIGHT_FLOOD_MODEL_H
#define WF_BIND_SIGHT_FLOOD_MODEL_H

#include "bind/base.h"
#include "core/sight/query.h"

/* Makes the Mover of the Vision at `vision` from its rules. Positions are absolute. */
void wfl_make_flood_mover(lua_State *L, int vision, int rules);

/* Pushes the Region seen, and leaves other values below it. */
const wf_region *wfl_push_flood_view(lua_State *L, int vision, const wf_sight_query *query);

#endif
