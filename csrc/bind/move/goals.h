/* Reads the goals of a field, and the option `near`, which paths have too. */
#ifndef WF_BIND_MOVE_GOALS_H
#define WF_BIND_MOVE_GOALS_H

#include "bind/base.h"
#include "core/search/query.h"

/* The positions of the arguments of `field` and `flee`. */
enum {
    WFL_FIELD_GOALS = 2,
    WFL_FIELD_OPTIONS
};

/* The options of `field`, then NULL. */
extern const char *const wfl_field_keys[];

/* Reads `near` and `vision` into the request. Pushes the Vision or nil, which must stay alive. */
void wfl_read_near(lua_State *L, int options, const wf_map *map, wf_request *request);

/* Reads the goals of `field`, their start costs and `near`, which is -1 if absent. Pushes the
 * Vision or nil, which must stay alive. */
void wfl_read_field_goals(lua_State *L, wf_query *query, wf_request *near);

/* Replaces the goals with the cells near them. It runs no finalizer. */
void wfl_apply_near(lua_State *L, wf_query *query, const wf_request *near);

#endif
