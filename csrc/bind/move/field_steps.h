/* The methods that follow a Field to its goals, whether it is live or not. */
#ifndef WF_BIND_MOVE_FIELD_STEPS_H
#define WF_BIND_MOVE_FIELD_STEPS_H

#include "bind/base.h"
#include "core/result/field.h"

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
