/* What wayfare keeps for each Lua state. It lives in the registry; there is nothing global. */
#ifndef WF_BIND_BASE_STATE_H
#define WF_BIND_BASE_STATE_H

#include "bind/base/format.h"
#include "bind/compat.h"
#include "core/base/memory.h"

struct wf_map;

/* The parts of an error about an argument or a rule. */
typedef struct wfl_argument_error {
    wfl_string place; /* empty if there is no error */
    char cause[480];
    const char *meant; /* for an unknown key, the known one with a close spelling, or NULL */
} wfl_argument_error;

typedef struct wfl_state {
    /* The Lua state's own allocator, so that a cap on the state counts core memory too. */
    wf_allocator allocator;
    size_t least_held; /* since wayfare last asked for a full collection */
    /* Set in a rule script's state: counts work against the budget, and raises past it. */
    void (*charge)(lua_State *L, uint64_t work);
    /* Likewise: the least work that would pass the budget, or 0 if there is no limit. */
    uint64_t (*credit)(lua_State *L);
    /* Likewise: whether the present call may edit this map of the game's. */
    bool (*may_edit)(lua_State *L, const struct wf_map *map);
    /* The number of the shared budget that calls into scripts now draw on, or 0; and the newest. */
    uint64_t budget, last_budget;
    wfl_argument_error last_error;
} wfl_state;

void wfl_open_state(lua_State *L);
wfl_state *wfl_state_of(lua_State *L);

static inline wf_allocator *wfl_allocator(lua_State *L) {
    return &wfl_state_of(L)->allocator;
}

/* Accounts for native effort: `work` is about one for each cell touched. It also tells the
 * collector of new core memory. May raise or run finalizers, like any Lua allocation. */
void wfl_charge_state(lua_State *L, wfl_state *state, uint64_t work);

static inline void wfl_charge(lua_State *L, uint64_t work) {
    wfl_charge_state(L, wfl_state_of(L), work);
}

/* The callbacks of one query share one budget in each rule set that they call into. With a fresh
 * one each, a slow script could stall the game for a time that grows with the map. */
typedef struct wfl_shared_budget {
    wfl_state *state;
    uint64_t number;
} wfl_shared_budget;

/* Within a callback, it is the budget of the query that is waiting. */
wfl_shared_budget wfl_new_shared_budget(lua_State *L);

/* Like lua_pcall. */
int wfl_call_on_budget(lua_State *L, const wfl_shared_budget *budget, int arguments, int results);

/* Pushes a new table with weak values. */
void wfl_new_weak_table(lua_State *L);

/* Pushes the registry's table with weak values under `key`, made on first use. */
void wfl_push_weak_table(lua_State *L, const void *key);

#endif
