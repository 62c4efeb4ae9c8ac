/* Map: a handle on a core map. Its store holds the fields `layout`, `objects` and `properties`. */
#ifndef WF_BIND_MAP_MAP_H
#define WF_BIND_MAP_MAP_H

#include "bind/grid/frame.h"
#include "core/map/map.h"

typedef struct wfl_map {
    wf_map *map;
    bool lent;         /* it belongs to another Lua state */
    int steps_running; /* calls of `step` functions, during which it is read-only */
} wfl_map;

extern const wfl_type wfl_map_type;

/* Pushes a new map of holes. The frame is finished, and within the limits. */
wf_map *wfl_new_map(lua_State *L, const wf_frame *frame);

/* Pushes a new map with the same core content. */
void wfl_push_map_copy(lua_State *L, const wf_map *map);

/* Pushes one more handle on a map of the game's. It is `lent` in a script's state, which the game's
 * must outlive. */
void wfl_push_map_handle(lua_State *L, wf_map *map, bool lent);

wf_map *wfl_check_map(lua_State *L, int at, const char *place);

/* The same for the Map that a method was called on. */
wf_map *wfl_self_map(lua_State *L);

/* The map that the object at `object` is, or belongs to. */
wf_map *wfl_map_of(lua_State *L, int object);

/* The same, but raises if it is read-only. */
wf_map *wfl_map_to_edit(lua_State *L, int object);

/* Raises unless the object at `object` belongs to this map. */
void wfl_check_same_map(lua_State *L, int object, const char *place, const wf_map *map);

/* Raises if an edit failed at the limit of a script's transaction, and else returns its status. */
wf_status wfl_check_growth(lua_State *L, const wf_map *map, wf_status status);

/* Like wfl_must, for a status from writing to "layers", "edges" or "links". */
void wfl_must_write(lua_State *L, const wf_map *map, const char *what, wf_status status);

/* Pushes a terrain's name, or false for a hole. */
void wfl_push_terrain(lua_State *L, const wf_map *map, wf_terrain terrain);

/* Raises if a method that reads was given, at `at`, a value to write. */
void wfl_refuse_value(lua_State *L, int at, const char *reader, const char *writer);

/* Like wfl_must, for a status from adding a terrain. */
void wfl_must_add_terrain(lua_State *L, const char *place, wf_status status);

/* Whether the value at `at` is a terrain's name. Raises unless it is that or false, for a hole. */
bool wfl_check_terrain(lua_State *L, int at, const char *place);

/* The terrain that the value at `at` names, added to the map if new; false is a hole. */
wf_terrain wfl_define_terrain(lua_State *L, int at, const char *place, wf_map *map);

/* The fields that are Lua values in a map's store: layout, objects and properties. Then NULL. */
extern const char *const wfl_stored_fields[];

/* Checks the value on top of the stack, and pops it into such a field of the Map below it. */
void wfl_set_stored_field(lua_State *L, const char *key, const wf_frame *frame);

#endif
