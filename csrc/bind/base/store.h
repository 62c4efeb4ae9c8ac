/* The Lua values that an object keeps alive, through its user value. Its *owner* is the Map that it
 * belongs to. Its *store* is a table of its own, for the cells that it has handed out and whatever
 * else its type needs. */
#ifndef WF_BIND_BASE_STORE_H
#define WF_BIND_BASE_STORE_H

#include "bind/compat.h"

/* A store's lower integer keys are reserved. */
#define WFL_FIRST_FREE_SLOT 3

/* Makes the new object on top of the stack its own owner, as a Map is. */
void wfl_make_owner(lua_State *L);

/* Gives the new object on top of the stack the same owner as the object at `source`. It allocates
 * nothing, so a result that is never looked into costs one userdata. */
void wfl_copy_owner(lua_State *L, int source);

/* These take an object that was passed to wfl_make_owner or wfl_copy_owner. */
void wfl_push_owner(lua_State *L, int object);
void wfl_push_store(lua_State *L, int object);

/* Pushes the value under an integer key of the store, without making a store. False for nil. */
static inline bool wfl_push_slot(lua_State *L, int object, int slot) {
    lua_getuservalue(L, object);
    bool found = WFL_FOUND(L, lua_rawgeti(L, -1, slot));
    lua_replace(L, -2);
    return found;
}

#endif
