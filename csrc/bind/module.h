/* Assembles the module from its subjects. */
#ifndef WF_BIND_MODULE_H
#define WF_BIND_MODULE_H

#include "bind/compat.h"

#if defined(_WIN32)
#define WF_EXPORT __declspec(dllexport)
#elif defined(__GNUC__)
#define WF_EXPORT __attribute__((visibility("default")))
#else
#define WF_EXPORT
#endif

WF_EXPORT int luaopen_wayfare_core(lua_State *L);

/* Pushes a new module table. Its field `internal` holds what only the Lua layer may use. */
void wfl_push_module(lua_State *L);

/* Adds functions to the `internal` table of the module on top of the stack. */
void wfl_set_internals(lua_State *L, const luaL_Reg functions[]);

/* Each defines one subject's types, and adds its functions to the module on top of the stack. */
void wfl_open_cell(lua_State *L);
void wfl_open_map(lua_State *L);
void wfl_open_map_new(lua_State *L);
void wfl_open_map_copy(lua_State *L);
void wfl_open_layer(lua_State *L);
void wfl_open_layer_math(lua_State *L);
void wfl_open_random(lua_State *L);
void wfl_open_overlays(lua_State *L);
void wfl_open_region(lua_State *L);
void wfl_open_workspace(lua_State *L);
void wfl_open_geometry(lua_State *L);
void wfl_open_move(lua_State *L);
void wfl_open_sight(lua_State *L);
void wfl_open_march(lua_State *L);
void wfl_open_formats(lua_State *L);
void wfl_open_script(lua_State *L);
void wfl_open_files(lua_State *L);
void wfl_open_luajit(lua_State *L);

#endif
