/* Layer: one of a map's named layers, or a scratch layer. Its owner is its map. Its userdata is
 * flat, and holds the name, or the numbers of a scratch layer. */
#ifndef WF_BIND_MAP_LAYER_H
#define WF_BIND_MAP_LAYER_H

#include "bind/base.h"
#include "core/map/layers.h"

extern const wfl_type wfl_layer_type;

/* The layer that a Layer's userdata stands for, given the map that it belongs to. */
wf_layer wfl_layer_in(void *userdata, wf_map *map);

/* The Layer at `at`, to read by wf_layer_values. Valid while the Layer lives. */
wf_layer wfl_check_layer(lua_State *L, int at, const char *place);

/* The same for the Layer that a method was called on. */
wf_layer wfl_self_layer(lua_State *L);

/* The same, but raises unless it belongs to this map. */
wf_layer wfl_check_layer_of(lua_State *L, int at, const char *place, const wf_map *map);

/* Call it last before writing to a Layer, as by core/map/arithmetic.h. Raises if that is read-only,
 * which a scratch layer never is. */
void wfl_begin_layer_edit(lua_State *L, int at);

/* Like wfl_must, for a status from that write. `place` is blamed for an overflow. */
void wfl_must_write_layer(lua_State *L, wf_layer layer, const char *place, wf_status status);

/* A number that is 0 until the Layer at `at` is written, and changes whenever its values do. */
uint64_t wfl_layer_version(lua_State *L, int at);

#endif
