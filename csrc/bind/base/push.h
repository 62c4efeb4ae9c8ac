/* Pushing results. */
#ifndef WF_BIND_BASE_PUSH_H
#define WF_BIND_BASE_PUSH_H

#include "bind/compat.h"
#include "core/base/cost.h"
#include "core/base/names.h"

/* The most cells in one Lua list. */
#define WFL_MAX_LIST (1 << 22)

/* Pushes `nil, reason`, and returns 2. */
int wfl_return_reason(lua_State *L, const char *reason);

/* Pushes an integer if the value is whole, else a float. */
void wfl_push_number(lua_State *L, double value);
void wfl_push_cost(lua_State *L, wf_cost cost);
void wfl_push_text(lua_State *L, wf_text text);

/* Pushes { first, second }. */
void wfl_push_pair(lua_State *L, double first, double second);

/* These set a key of the table on top of the stack. NULL sets nil. */
void wfl_set_integer(lua_State *L, const char *key, int64_t value);
void wfl_set_string(lua_State *L, const char *key, const char *text);

/* Refuses `count` past WFL_MAX_LIST, and charges for it. */
void wfl_charge_list(lua_State *L, uint64_t count, const char *place);

/* The same, and pushes a table with that much room. */
void wfl_new_list(lua_State *L, uint64_t count, const char *place);

/* For a list that a call refills: makes a table at `at` if nil is there, and checks it. */
void wfl_prepare_output(lua_State *L, int at, const char *place, int count);

/* Removes the items after the first `count` of the list at the absolute position `at`. */
void wfl_cut_output(lua_State *L, int at, int count);

#endif
