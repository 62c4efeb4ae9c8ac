#include "bind/store.h"

#include "bind/cell.h"

/* An object's user value is at first its owner's *tie*, a table shared by all of the owner's
 * objects. It gets a store of its own when it has something to keep. */
enum {
    OWNER_SLOT = 1,
    TIE_SLOT,
    FIRST_CELL_SLOT
};

/* Pushes a table with the two slots set from the values at these absolute positions. */
static void push_slots(lua_State *L, int owner, int tie) {
    lua_createtable(L, TIE_SLOT, 0);
    lua_pushvalue(L, owner);
    lua_rawseti(L, -2, OWNER_SLOT);
    lua_pushvalue(L, tie);
    lua_rawseti(L, -2, TIE_SLOT);
}

static void push_slot(lua_State *L, int object, int slot) {
    lua_getuservalue(L, object);
    lua_rawgeti(L, -1, slot);
    lua_replace(L, -2);
}

void wfl_own(lua_State *L) {
    int owner = lua_gettop(L);
    push_slots(L, owner, owner + 1); /* the tie's tie is itself */
    lua_setuservalue(L, owner);
}

void wfl_tie(lua_State *L, int source) {
    push_slot(L, source, TIE_SLOT);
    lua_setuservalue(L, -2);
}

void wfl_push_owner(lua_State *L, int object) {
    push_slot(L, object, OWNER_SLOT);
}

void wfl_push_store(lua_State *L, int object) {
    object = lua_absindex(L, object);
    lua_getuservalue(L, object);
    lua_rawgeti(L, -1, TIE_SLOT);
    bool shared = lua_rawequal(L, -1, -2);
    lua_pop(L, 1);
    if (shared) {
        int tie = lua_gettop(L);
        lua_rawgeti(L, tie, OWNER_SLOT);
        push_slots(L, tie + 1, tie);
        lua_pushvalue(L, -1);
        lua_setuservalue(L, object);
        lua_replace(L, tie);
        lua_pop(L, 1);
    }
}

void wfl_push_kept_cell(lua_State *L, int object, wf_grid grid, wf_cell cell) {
    wfl_push_store(L, object);
    wfl_push_cell(L, grid, cell);
    lua_pushvalue(L, -1);
    lua_pushboolean(L, true);
    lua_rawset(L, -4);
    lua_replace(L, -2);
}

void wfl_push_numbered_cell(lua_State *L, int object, uint32_t number, const wf_frame *frame,
                            wf_index index) {
    int slot = FIRST_CELL_SLOT + (int)number;
    push_slot(L, object, slot); /* a tie has no such slots */
    if (lua_isnil(L, -1)) {
        lua_pop(L, 1);
        wfl_push_store(L, object);
        wfl_push_cell(L, frame->grid, wf_index_cell(frame, index));
        lua_pushvalue(L, -1);
        lua_rawseti(L, -3, slot);
        lua_replace(L, -2);
    }
}
