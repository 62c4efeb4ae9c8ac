/* Map: a handle on a core map. Its store holds the fields `layout`, `objects` and `properties`. */
#ifndef WF_BIND_MAP_H
#define WF_BIND_MAP_H

#include "bind/type.h"
#include "core/map/map.h"

typedef struct wfl_map {
    wf_map *map;
    bool lent;         /* it belongs to another Lua state */
    int steps_running; /* calls of `step` functions, during which it is read-only */
} wfl_map;

extern const wfl_type wfl_map_type;

/* By wf_offset, then NULL. */
extern const char *const wfl_offset_names[];

/* Pushes a new map of holes. The frame is finished, and within the limits. */
wf_map *wfl_new_map(lua_State *L, const wf_frame *frame);

/* Pushes a new map with the same core content. */
void wfl_push_map_copy(lua_State *L, const wf_map *map);

/* Pushes a handle on the game's map in a script's state, which the game's must outlive. */
void wfl_push_lent_map(lua_State *L, wf_map *map);

wf_map *wfl_check_map(lua_State *L, int at, const char *place);

/* The same for the Map that a method was called on. */
wf_map *wfl_self_map(lua_State *L);

/* The map that the object at `object` is, or is tied to. */
wf_map *wfl_map_of(lua_State *L, int object);

/* The same, but raises if it is read-only. */
wf_map *wfl_map_to_edit(lua_State *L, int object);

/* Raises if an edit failed at the limit of a script's transaction, and else returns its status. */
wf_status wfl_check_growth(lua_State *L, const wf_map *map, wf_status status);

/* Like wfl_must, for a status from writing to "layers", "edges" or "links". */
void wfl_must_write(lua_State *L, const wf_map *map, const char *what, wf_status status);

/* Pushes a terrain's name, or false for a hole. */
void wfl_push_terrain(lua_State *L, const wf_map *map, wf_terrain terrain);

/* A column or a row. */
int32_t wfl_check_tile_number(lua_State *L, int at, const char *place);

/* The index of the cell at `at`, or WF_NOWHERE. */
wf_index wfl_check_index(lua_State *L, int at, const char *place, const wf_frame *frame);

/* The same, but raises if the cell is off the frame. */
wf_index wfl_check_inside(lua_State *L, int at, const char *place, const wf_frame *frame);

/* Raises if a method that reads was given, at `at`, the value that its sibling writes. */
void wfl_refuse_value(lua_State *L, int at, const char *reader, const char *writer);

/* Like wfl_must, for a status from adding a terrain. */
void wfl_must_add_terrain(lua_State *L, const char *place, wf_status status);

#endif
