/* Region: an immutable set of a map's cells. The userdata is a wf_region. */
#ifndef WF_BIND_MAP_REGION_H
#define WF_BIND_MAP_REGION_H

#include "bind/map/map.h"
#include "bind/map/workspace.h"

extern const wfl_type wfl_region_type;

/* Pushes a Region of tidy runs, with the owner of the object at `source`. The collector must
 * own the runs, as it does those of a lease. */
const wf_region *wfl_push_region(lua_State *L, int source, const wf_frame *frame,
                                 const wf_runs *runs);

/* The value at `at` if it is a Region with this frame, whose indices can be used as they are. */
const wf_region *wfl_to_region_of(lua_State *L, int at, const wf_frame *frame);

/* Returns the lease's runs as a Region from a method of the object at 1, and ends the lease. */
int wfl_return_runs(lua_State *L, const wf_frame *frame, wfl_lease *lease);

/* Replaces the lease's runs with the tidy runs of the *cells* at `at`, less what is off the map. */
void wfl_read_tile_runs(lua_State *L, int at, const char *place, const wf_frame *frame,
                        wfl_lease *lease);

/* The same, less holes too. */
void wfl_read_runs(lua_State *L, int at, const char *place, const wf_map *map, wfl_lease *lease);

#endif
