/* Userdata types: making their objects, and telling them apart.
 *
 * Results are flat blocks inside their userdata, with no finalizer. A type that owns core memory
 * has `finalize`, and makes its userdata before that memory, so an error can leak nothing. */
#ifndef WF_BIND_BASE_TYPE_H
#define WF_BIND_BASE_TYPE_H

#include "bind/base/format.h"
#include "bind/compat.h"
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
    wfl_string (*describe)(const void *self);
    /* Frees core memory. Runs once, perhaps on an object that is still all zeros. */
    void (*finalize)(void *self);
    /* Both are set on types that can be passed as *cells*. */
    wf_grid (*grid)(const void *self);
    void (*each_cell)(lua_State *L, const void *self, wfl_visitor *visitor);
    /* Set on a type that follows the map's edits. Pushes a result that answers as the object at the
     * absolute position `at` does now, and stands for it as *cells*, in layers and in scripts. */
    void (*push_snapshot)(lua_State *L, int at);
    /* Its objects have no owner and no store, which makes them smaller from Lua 5.4 on. */
    bool keeps_nothing;
} wfl_type;

/* The slots of a type's metatable, which __metatable hides from Lua. The registry holds that
 * metatable under the type's address. */
enum {
    WFL_TYPE_SLOT = 1,
    WFL_METHODS_SLOT
};

/* Pushes a new object. Its bytes are zero if the type has `finalize`, else not set. */
void *wfl_new(lua_State *L, const wfl_type *type, size_t size);

/* NULL for any value that is not wayfare's. */
const wfl_type *wfl_type_of(lua_State *L, int at);

/* The object at `at` if it is of this type, else NULL. It may have been finalized. */
void *wfl_to_object(lua_State *L, int at, const wfl_type *type);

/* Whether an object whose type has `finalize` is neither finalized nor waiting to be. */
bool wfl_is_living(lua_State *L, const void *self);

/* Runs `finalize` on the object at `at`, and leaves it all zeros. */
void wfl_finalize(lua_State *L, int at, const wfl_type *type);

/* Has the objects that are made while the state closes finalized in time. Most Luas would never do
 * it, and LuaJIT only after unloading this module. Call it before any object is made. */
void wfl_guard_closing(lua_State *L);

#endif
