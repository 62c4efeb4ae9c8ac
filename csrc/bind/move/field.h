/* Field: the userdata is a wf_field, tied to the map. The functions serve live Fields too. */
#ifndef WF_BIND_MOVE_FIELD_H
#define WF_BIND_MOVE_FIELD_H

#include "bind/type.h"
#include "core/result/field.h"

extern const wfl_type wfl_field_type;

/* The position of the options of `field` and `flee`, and the keys of the former's. */
#define WFL_FIELD_OPTIONS 3
extern const char *const wfl_field_keys[];

/* Reads the goals of `field`, their start costs and `near`, which is -1 if absent. Pushes the
 * Vision or nil, which must stay alive. */
void wfl_read_field_goals(lua_State *L, wf_query *query, wf_request *near);

/* Replaces the goals with the cells near them. It runs no finalizer. */
void wfl_apply_near(lua_State *L, wf_query *query, const wf_request *near);

/* The steps of the Field at 1. */
typedef struct wfl_field_steps {
    void *field;
    /* As wf_field_next. It may call Lua. */
    bool (*next)(lua_State *L, void *field, wf_index from, bool first, wf_field_step *step);
    /* As wf_field_route, but WF_NO_ANSWER off the field. It also gives the ranges of the goals,
     * which hold until the next call of Lua. It may call Lua. */
    wf_status (*route)(lua_State *L, void *field, wf_index from, wf_query *scratch,
                       wf_goal_ranges *ranges);
    const wf_frame *frame;
    const wf_cell *footprint;
    size_t footprint_count;
} wfl_field_steps;

/* These return from `next`, `steer`, `path` and `goal`. */
int wfl_return_next(lua_State *L, wfl_field_steps steps);
int wfl_return_steering(lua_State *L, wfl_field_steps steps);
int wfl_return_field_path(lua_State *L, wfl_field_steps steps);
int wfl_return_goal(lua_State *L, wfl_field_steps steps);

#endif
