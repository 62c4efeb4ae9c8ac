/* Giving types their metatables and methods, and checking their objects. */
#ifndef WF_BIND_BASE_OBJECT_H
#define WF_BIND_BASE_OBJECT_H

#include "bind/base/type.h"

void wfl_define(lua_State *L, const wfl_type *type);

/* Pushes the table of a defined type's methods. */
void wfl_push_methods(lua_State *L, const wfl_type *type);

/* Lets another file add methods to a defined type, as movement adds map:mover. */
void wfl_add_methods(lua_State *L, const wfl_type *type, const luaL_Reg methods[]);

/* Adds a method that returns `next, self`, for a loop that makes no garbage. */
void wfl_add_iterator(lua_State *L, const wfl_type *type, const char *name, lua_CFunction next);

/* Stores functions in the table on top of the stack. */
void wfl_set_functions(lua_State *L, const luaL_Reg functions[]);

/* Adds functions to the `internal` table of the module on top of the stack. */
void wfl_set_internals(lua_State *L, const luaL_Reg functions[]);

/* The object at `at`, which cannot be finalized while it stays on the stack. */
void *wfl_check(lua_State *L, int at, const char *place, const wfl_type *type);

/* The same for the object that a method was called on, whose place is WFL_SELF. */
#define WFL_SELF "self (call methods with a colon)"
void *wfl_self(lua_State *L, const wfl_type *type);

/* Whether the value at `at` is this string, for `field` functions. */
bool wfl_is_key(lua_State *L, int at, const char *key);

#endif
