/* The parts of the subject. Each defines its type and adds the methods that make it. */
#ifndef WF_BIND_MOVE_OPEN_H
#define WF_BIND_MOVE_OPEN_H

#include "bind/compat.h"

void wfl_open_mover(lua_State *L);
void wfl_open_path(lua_State *L);
void wfl_open_search(lua_State *L);
void wfl_open_reach(lua_State *L);
void wfl_open_field(lua_State *L);
void wfl_open_live_field(lua_State *L);
void wfl_open_crowd(lua_State *L);
void wfl_open_danger(lua_State *L);
void wfl_open_drawing(lua_State *L);

#endif
