#include "bind/script/rule_state.h"

#include "bind/formats/json_safe.h"
#include "bind/parts.h"

enum {
    STATE_FORMAT = 1
};

/* A checkpoint is one list. It starts with the checkpoint before it or false, and then has for each
 * table: the table, its number of pairs, and each key and value.
 *
 * Metatables are left alone: setting one again would arm a `__gc` that has been added to it. */
typedef struct checkpoint {
    lua_State *L;
    int list, length;
    int queue, queued; /* the tables met, both as a list and as a set */
} checkpoint;

/* Pops a value onto the list. A table also joins the queue, once. */
static void append(checkpoint *self) {
    lua_State *L = self->L;
    if (lua_istable(L, -1)) {
        lua_pushvalue(L, -1);
        lua_rawget(L, self->queue);
        if (lua_isnil(L, -1)) {
            lua_pushvalue(L, -2);
            lua_pushboolean(L, true);
            lua_rawset(L, self->queue);
            lua_pushvalue(L, -2);
            lua_rawseti(L, self->queue, ++self->queued);
        }
        lua_pop(L, 1);
    }
    lua_rawseti(L, self->list, ++self->length);
}

static void note_table(checkpoint *self, int table) {
    lua_State *L = self->L;
    lua_pushvalue(L, table);
    append(self);
    lua_pushinteger(L, 0);
    append(self);
    int count_at = self->length;
    for (lua_pushnil(L); lua_next(L, table); append(self)) {
        lua_pushvalue(L, -2);
        append(self);
    }
    int pairs = (self->length - count_at) / 2;
    lua_pushinteger(L, pairs);
    lua_rawseti(L, self->list, count_at);
    wfl_spend(L, 1 + (uint64_t)pairs);
}

/* Breadth first, so that no depth of nesting can overflow the C stack. */
void wfl_push_checkpoint(lua_State *L) {
    int top = lua_gettop(L);
    checkpoint self = {.L = L, .list = top + 1, .queue = top + 2};
    lua_createtable(L, 8, 0);
    lua_newtable(L);
    lua_rawgeti(L, WFL_HANDLES, WFL_CHECKPOINT_SLOT);
    lua_rawseti(L, self.list, ++self.length);
    lua_rawgeti(L, WFL_HANDLES, WFL_STATE_SLOT);
    note_table(&self, top + 3);
    for (int next = 2; next <= self.queued; next++) {
        lua_pop(L, 1);
        lua_rawgeti(L, self.queue, next);
        note_table(&self, top + 3);
    }
    lua_settop(L, self.list);
    lua_rawseti(L, WFL_HANDLES, WFL_CHECKPOINT_SLOT);
}

/* Refills the table on top of the stack from the list, and returns the position after its pairs. */
static int restore_table(lua_State *L, int list, int at) {
    for (lua_pushnil(L); lua_next(L, -2); lua_rawset(L, -4)) {
        lua_pop(L, 1);
        lua_pushvalue(L, -1);
        lua_pushnil(L);
    }
    lua_rawgeti(L, list, at + 1);
    int end = at + 2 + 2 * (int)lua_tointeger(L, -1);
    lua_pop(L, 1);
    for (int key = at + 2; key < end; key += 2) {
        lua_rawgeti(L, list, key);
        lua_rawgeti(L, list, key + 1);
        lua_rawset(L, -3);
    }
    return end;
}

/* pop_checkpoint(handles, restore) */
static int pop_checkpoint(lua_State *L) {
    const int list = 3;
    lua_rawgeti(L, WFL_HANDLES, WFL_CHECKPOINT_SLOT);
    lua_rawgeti(L, list, 1);
    lua_rawseti(L, WFL_HANDLES, WFL_CHECKPOINT_SLOT);
    int length = lua_toboolean(L, 2) ? (int)lua_rawlen(L, list) : 0;
    for (int at = 2; at <= length; lua_pop(L, 1)) {
        lua_rawgeti(L, list, at);
        at = restore_table(L, list, at);
    }
    return 0;
}

void wfl_pop_checkpoint(wfl_sandbox *sandbox, bool restore) {
    lua_State *L = sandbox->threads[WFL_SCRIPT];
    bool unlimited = sandbox->meter.unlimited;
    sandbox->meter.unlimited = true;
    lua_rawgeti(L, WFL_HANDLES, WFL_POP_CHECKPOINT_SLOT);
    lua_pushvalue(L, WFL_HANDLES);
    lua_pushboolean(L, restore);
    if (lua_pcall(L, 2, 0, 0) != 0) {
        lua_pop(L, 1); /* the system itself is out of memory */
    }
    sandbox->meter.unlimited = unlimited;
}

static int get_state(lua_State *L) {
    lua_pushvalue(L, lua_upvalueindex(1));
    return 1;
}

void wfl_new_rule_state(lua_State *L) {
    lua_pushboolean(L, false);
    lua_rawseti(L, WFL_HANDLES, WFL_CHECKPOINT_SLOT);
    lua_pushcfunction(L, pop_checkpoint);
    lua_rawseti(L, WFL_HANDLES, WFL_POP_CHECKPOINT_SLOT);
    lua_newtable(L);
    lua_pushvalue(L, -1);
    lua_rawseti(L, WFL_HANDLES, WFL_STATE_SLOT);
    lua_pushvalue(L, -1);
    lua_setglobal(L, "state");
    lua_pushcclosure(L, get_state, 1);
}

/* internal.dump_state(state) gives { format = 1, state = its JSON-safe form }. */
static int dump_state(lua_State *L) {
    wfl_check_table(L, 1, "state");
    lua_createtable(L, 0, 2);
    wfl_set_integer(L, "format", STATE_FORMAT);
    lua_pushvalue(L, 1);
    wfl_to_json_safe(L, "wf.state");
    lua_setfield(L, -2, "state");
    return 1;
}

/* internal.restore_state(dump) gives the table again. */
static int restore_state(lua_State *L) {
    static const char *const keys[] = {"format", "state", NULL};
    wfl_check_table(L, 1, "dump");
    wfl_check_format(L, 1, "state", STATE_FORMAT);
    wfl_check_keys(L, 1, "dump", false, keys);
    lua_getfield(L, 1, "state");
    wfl_check_table(L, -1, "state");
    wfl_from_json_safe(L, "state");
    wfl_check_table(L, -1, "state");
    return 1;
}

void wfl_open_rule_state(lua_State *L) {
    static const luaL_Reg internals[] = {
        {"dump_state", dump_state}, {"restore_state", restore_state}, {NULL, NULL}};
    wfl_set_internals(L, internals);
}
