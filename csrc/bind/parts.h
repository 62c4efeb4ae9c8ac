/* The parts of the module, a file each. A part defines its types, and adds its functions to the
 * module on top of the stack. It comes after the parts whose types it adds methods to. */
#ifndef WF_BIND_PARTS_H
#define WF_BIND_PARTS_H

#include "bind/base.h"

void wfl_open_cell(lua_State *L);
void wfl_open_systems(lua_State *L);
void wfl_open_symmetry(lua_State *L);
void wfl_open_shapes(lua_State *L);
void wfl_open_layout(lua_State *L);
void wfl_open_pixels(lua_State *L);
void wfl_open_visible(lua_State *L);
void wfl_open_map(lua_State *L);
void wfl_open_map_create(lua_State *L);
void wfl_open_map_copy(lua_State *L);
void wfl_open_edges_and_links(lua_State *L);
void wfl_open_workspace(lua_State *L);
void wfl_open_region(lua_State *L);
void wfl_open_layer(lua_State *L);
void wfl_open_layer_math(lua_State *L);
void wfl_open_random(lua_State *L);
void wfl_open_buffer(lua_State *L);
void wfl_open_map_dump(lua_State *L);
void wfl_open_mover(lua_State *L);
void wfl_open_path(lua_State *L);
void wfl_open_search(lua_State *L);
void wfl_open_reach(lua_State *L);
void wfl_open_field(lua_State *L);
void wfl_open_live_field(lua_State *L);
void wfl_open_field_query(lua_State *L);
void wfl_open_crowd(lua_State *L);
void wfl_open_danger(lua_State *L);
void wfl_open_attack(lua_State *L);
void wfl_open_drawn_route(lua_State *L);
void wfl_open_vision(lua_State *L);
void wfl_open_fog(lua_State *L);
void wfl_open_march(lua_State *L);
void wfl_open_march_create(lua_State *L);
void wfl_open_march_redirect(lua_State *L);
void wfl_open_march_intercept(lua_State *L);
void wfl_open_march_dump(lua_State *L);
void wfl_open_march_list(lua_State *L);

/* Only the game has these. */
void wfl_open_internals(lua_State *L);
void wfl_open_load_options(lua_State *L);
void wfl_open_decoders(lua_State *L);
void wfl_open_filler(lua_State *L);
void wfl_open_windows_files(lua_State *L);
void wfl_open_sandbox(lua_State *L);
void wfl_open_writable(lua_State *L);
void wfl_open_rule_state(lua_State *L);
void wfl_open_luajit(lua_State *L);

#endif
