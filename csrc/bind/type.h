/* Userdata types: defining, making and checking them.
 *
 * Results are flat blocks inside their userdata, with no finalizer. A type that owns core memory
 * has `finalize`, and makes its userdata before that memory, so an error can leak nothing. */
#ifndef WF_BIND_TYPE_H
#define WF_BIND_TYPE_H

#include "bind/args.h"
#include "core/grid/cell.h"

/* Is given each of some cells in turn. It may raise, and must leave the stack as it was. */
typedef struct wfl_visitor {
    void (*visit)(lua_State *L, struct wfl_visitor *self, wf_cell cell);
} wfl_visitor;

/* A constant whose address is the type's identity. All but `name` may be NULL. */
typedef struct wfl_type {
    const char *name;
    const luaL_Reg *methods;
    const luaL_Reg *metamethods;
    /* With the object at 1 and a key that is no method at 2, pushes the value, or returns 0. */
    int (*field)(lua_State *L, void *self);
    /* For tostring and messages. */
    wfl_words (*describe)(const void *self);
    /* Frees core memory. Runs once, perhaps on an object that is still all zeros. */
    void (*finalize)(void *self);
    /* Both are set on types that can be passed as *cells*. */
    wf_grid (*grid)(const void *self);
    void (*each_cell)(lua_State *L, const void *self, wfl_visitor *visitor);
    /* Set on a type that follows the map's edits. Pushes a result that answers as the object at the
     * absolute position `at` does now, and stands for it as *cells*, in layers and in scripts. */
    void (*push_snapshot)(lua_State *L, int at);
} wfl_type;

void wfl_define(lua_State *L, const wfl_type *type);

/* Pushes the table of a defined type's methods. */
void wfl_push_methods(lua_State *L, const wfl_type *type);

/* Lets another subject add methods to a defined type, as movement adds map:mover. */
void wfl_add_methods(lua_State *L, const wfl_type *type, const luaL_Reg methods[]);

/* Adds a method that returns `next, self`, for a loop that makes no garbage. */
void wfl_add_iterator(lua_State *L, const wfl_type *type, const char *name, lua_CFunction next);

/* Stores functions in the table on top of the stack. */
void wfl_set_functions(lua_State *L, const luaL_Reg functions[]);

/* Pushes a new object. Its bytes are zero if the type has `finalize`, else not set. */
void *wfl_new(lua_State *L, const wfl_type *type, size_t size);

/* NULL for any value that is not wayfare's. */
const wfl_type *wfl_type_of(lua_State *L, int at);

/* The object at `at`, which cannot be finalized while it stays on the stack. */
void *wfl_check(lua_State *L, int at, const char *place, const wfl_type *type);

/* The same for the object that a method was called on, whose place is WFL_SELF. */
#define WFL_SELF "self (call methods with a colon)"
void *wfl_self(lua_State *L, const wfl_type *type);

/* Whether the value at `at` is this string, for `field` functions. */
bool wfl_is_key(lua_State *L, int at, const char *key);

#endif
