/* The Lua values that an object keeps alive: its map, the coordinates that it has handed out, and
 * whatever its type stores under keys that are not numbers. */
#ifndef WF_BIND_STORE_H
#define WF_BIND_STORE_H

#include "bind/compat.h"
#include "core/grid/frame.h"

/* Gives the new object on top of the stack a store, and makes it its own owner, as a Map is. */
void wfl_own(lua_State *L);

/* Gives the new object on top of the stack the same owner as the object at `source`. It allocates
 * nothing, so a result that is never looked into costs one userdata. */
void wfl_tie(lua_State *L, int source);

/* These take an object that was passed to wfl_own or wfl_tie. */
void wfl_push_owner(lua_State *L, int object);
void wfl_push_store(lua_State *L, int object);

/* Pushes a coordinate and keeps it, so that handing it out again makes no garbage. */
void wfl_push_kept_cell(lua_State *L, int object, wf_grid grid, wf_cell cell);

/* The same but quicker, for an object that has a fixed `number` from 0 for each of its cells. */
void wfl_push_numbered_cell(lua_State *L, int object, uint32_t number, const wf_frame *frame,
                            wf_index index);

#endif
