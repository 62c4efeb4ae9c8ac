#include "bind/module.h"

#include "bind/parts.h"

void wfl_push_module(lua_State *L) {
    wfl_open_state(L);
    lua_newtable(L);
    wfl_set_string(L, "version", WF_VERSION);
    lua_newtable(L);
    lua_setfield(L, -2, "internal");

    wfl_open_cell(L);
    wfl_open_systems(L);
    wfl_open_symmetry(L);
    wfl_open_shapes(L);

    wfl_open_layout(L);
    wfl_open_pixels(L);
    wfl_open_visible(L);

    wfl_open_map(L);
    wfl_open_map_create(L);
    wfl_open_map_copy(L);
    wfl_open_edges_and_links(L);
    wfl_open_workspace(L);
    wfl_open_region(L);
    wfl_open_layer(L);
    wfl_open_layer_math(L);
    wfl_open_random(L);

    wfl_open_buffer(L);
    wfl_open_map_dump(L);

    wfl_open_mover(L);
    wfl_open_path(L);
    wfl_open_search(L);
    wfl_open_reach(L);
    wfl_open_field(L);
    wfl_open_live_field(L);
    wfl_open_field_query(L);
    wfl_open_crowd(L);
    wfl_open_danger(L);
    wfl_open_attack(L);
    wfl_open_drawn_route(L);

    wfl_open_vision(L);
    wfl_open_fog(L);

    wfl_open_march(L);
    wfl_open_march_create(L);
    wfl_open_march_redirect(L);
    wfl_open_march_intercept(L);
    wfl_open_march_dump(L);
    wfl_open_march_list(L);
}
