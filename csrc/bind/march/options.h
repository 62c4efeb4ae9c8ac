/* Reads the keys that the options of marches and their dumps have in common. */
#ifndef WF_BIND_MARCH_OPTIONS_H
#define WF_BIND_MARCH_OPTIONS_H

#include "bind/base.h"
#include "core/march/march.h"

typedef struct wfl_march_keys {
    int table;    /* an absolute position, where there may also be nil */
    bool is_dump; /* numbers may be written as text */
} wfl_march_keys;

bool wfl_has_key(lua_State *L, wfl_march_keys keys, const char *key);

/* The value on top of the stack, which is popped: a number from `least` to `most`. */
double wfl_take_number(lua_State *L, wfl_march_keys keys, const char *place, double least,
                       double most);

/* The same for a key that must be there, up to WF_MAX_MAGNITUDE. */
double wfl_read_number(lua_State *L, wfl_march_keys keys, const char *key, double least);

/* Applies whichever of `speed`, `bonus` and `round` are there. */
void wfl_read_pace(lua_State *L, wfl_march_keys keys, wf_pace *pace);

/* Applies the pace's keys and `duration`, which replaces the speed. The timing has no time yet. */
wf_timing wfl_read_timing(lua_State *L, wfl_march_keys keys, wf_pace *pace);

wf_metric wfl_read_metric(lua_State *L, wfl_march_keys keys, wf_grid grid, wf_metric fallback);

/* The frame of `wrap`, which is a table or a Map. */
wf_frame wfl_read_world(lua_State *L, wfl_march_keys keys, wf_grid grid);

/* Raises if the key is there, since it means nothing on a path. */
void wfl_refuse_with_path(lua_State *L, wfl_march_keys keys, const char *key);

#endif
