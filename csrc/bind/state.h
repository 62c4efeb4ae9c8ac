/* What wayfare keeps for each Lua state. It lives in the registry; there is nothing global. */
#ifndef WF_BIND_STATE_H
#define WF_BIND_STATE_H

#include "bind/compat.h"
#include "core/base/memory.h"

typedef struct wfl_state {
    /* The Lua state's own allocator, so that a cap on the state counts core memory too. */
    wf_allocator allocator;
    size_t least_held; /* since wayfare last asked for a full collection */
    /* Set in a rule script's state: counts work against the budget, and raises past it. */
    void (*charge)(lua_State *L, uint64_t work);
} wfl_state;

void wfl_open_state(lua_State *L);
wfl_state *wfl_state_of(lua_State *L);

static inline wf_allocator *wfl_allocator(lua_State *L) {
    return &wfl_state_of(L)->allocator;
}

/* Accounts for native effort: `work` is about one for each cell touched. It also tells the
 * collector of new core memory. May raise or run finalizers, like any Lua allocation. */
void wfl_charge(lua_State *L, uint64_t work);

/* Pushes the registry's table with weak values under `key`, made on first use. */
void wfl_push_weak_table(lua_State *L, const void *key);

#endif
