#include "bind/base/store.h"

/* An object's user value is at first a table that all the objects of its owner share. It gets a
 * store of its own when it has something to keep. Both kinds of table have these slots. */
enum {
    OWNER_SLOT = 1,
    SHARED_SLOT
};

_Static_assert(SHARED_SLOT < WFL_FIRST_FREE_SLOT, "the free slots come last");

/* Pushes a table with the two slots set from the values at these absolute positions. */
static void push_slots(lua_State *L, int owner, int shared) {
    lua_createtable(L, SHARED_SLOT, 0);
    lua_pushvalue(L, owner);
    lua_rawseti(L, -2, OWNER_SLOT);
    lua_pushvalue(L, shared);
    lua_rawseti(L, -2, SHARED_SLOT);
}

void wfl_make_owner(lua_State *L) {
    int owner = lua_gettop(L);
    push_slots(L, owner, owner + 1); /* the shared table refers to itself */
    lua_setuservalue(L, owner);
}

void wfl_copy_owner(lua_State *L, int source) {
    wfl_push_slot(L, source, SHARED_SLOT);
    lua_setuservalue(L, -2);
}

void wfl_push_owner(lua_State *L, int object) {
    wfl_push_slot(L, object, OWNER_SLOT);
}

void wfl_push_store(lua_State *L, int object) {
    object = lua_absindex(L, object);
    lua_getuservalue(L, object);
    lua_rawgeti(L, -1, SHARED_SLOT);
    bool is_shared = lua_rawequal(L, -1, -2);
    lua_pop(L, 1);
    if (is_shared) {
        int shared = lua_gettop(L);
        lua_rawgeti(L, shared, OWNER_SLOT);
        push_slots(L, shared + 1, shared);
        lua_pushvalue(L, -1);
        lua_setuservalue(L, object);
        lua_replace(L, shared);
        lua_pop(L, 1);
    }
}
