/* Sandbox: a Lua state for scripts, owned by a userdata in the game's state.
 *
 * An error in one state must never unwind through the other. So no code works on both at once:
 * values are packed into a message by one side, and unpacked by the other under its own protection.
 *
 * Each side has a *handle table*, which holds what it has lent and borrowed. Every C function that
 * packs, unpacks or waits for the other side has its own handle table at stack position 1. */
#ifndef WF_BIND_SCRIPT_SANDBOX_H
#define WF_BIND_SCRIPT_SANDBOX_H

#include "bind/script/meter.h"

typedef enum wfl_side {
    WFL_GAME,
    WFL_SCRIPT
} wfl_side;

#define WFL_HANDLES 1

/* How many coordinates a side keeps at hand. */
#define WFL_CACHED_CELLS 128

/* Square, Hex and Map. */
#define WFL_COMMON_TYPES 3

/* The slots of a handle table. */
enum {
    WFL_SANDBOX_SLOT = 1, /* the userdata, or on the script's side its address */
    WFL_LENT_SLOT,        /* this side's functions by number, and numbers by function */
    WFL_BORROWED_SLOT,    /* weak: callables for the other side's functions, by number */
    WFL_MAPS_SLOT,        /* weak: handles on the game's maps, by address */
    WFL_SEND_SLOT,        /* the stages of a call */
    WFL_RECEIVE_SLOT,
    WFL_WORKER_SLOT,         /* keeps `worker` alive */
    WFL_STATE_SLOT,          /* on the script's side: wf.state, */
    WFL_CHECKPOINT_SLOT,     /* its latest checkpoint, */
    WFL_POP_CHECKPOINT_SLOT, /* and the function that ends one */
    WFL_CELL_CACHE_SLOT      /* the first of WFL_CACHED_CELLS coordinates */
};

/* Makes passing coordinates and maps quick: they are most of what calls carry. */
typedef struct wfl_cache {
    const void *metatables[WFL_COMMON_TYPES]; /* NULL until one has been seen */
    uint64_t keys[WFL_CACHED_CELLS];          /* what the handle table holds; 0 for nothing */
} wfl_cache;

/* What a message is written into. */
typedef struct wfl_payload {
    wf_bytes bytes;         /* no more than the sandbox's limit on memory */
    WF_VECTOR(void *) maps; /* held until the message is emptied */
} wfl_payload;

static inline void wfl_free_payload(wfl_payload *payload) {
    if (payload->bytes.items || payload->maps.items) {
        wf_free(payload->bytes.items);
        wf_free((void *)payload->maps.items);
        *payload = (wfl_payload){0};
    }
}

typedef struct wfl_sandbox {
    wfl_meter meter; /* first, so that wfl_sandbox_of can cast it */
    /* By side: the game's thread that made the present call, and the script state's main one. */
    lua_State *threads[2];
    struct wfl_call *call;               /* the innermost, or NULL */
    struct wfl_transaction *transaction; /* of the innermost call from the game */
    int depth;                           /* of calls within calls */
    wfl_state *game;                     /* what wayfare keeps in the game's state */
    lua_CFunction call_across;           /* the code of every callable */
    lua_State *worker;   /* the thread for outermost calls, or NULL if it has died */
    wfl_cache caches[2]; /* by side */
    wfl_payload spare;   /* a message's room, kept from call to call */
    size_t reported;     /* the script memory that the game's collector knows of */

    int64_t last_number; /* of a lent function */
    size_t lent, kept;   /* functions lent now, and after the last sweep */
    size_t grown;        /* bytes reported since then */
    bool sparse; /* the script side's tables of functions have far more room than they need */
} wfl_sandbox;

/* The sandbox that a script's thread runs in. */
static inline wfl_sandbox *wfl_sandbox_of(lua_State *L) {
    return (wfl_sandbox *)wfl_meter_of(L);
}

/* Makes sure of stack room in a C function, which always has LUA_MINSTACK slots in all. */
static inline void wfl_need_slots(lua_State *L, int top, int slots) {
    if (top + slots > LUA_MINSTACK) {
        luaL_checkstack(L, slots, "too many values to copy");
    }
}

static inline wfl_side wfl_other_side(wfl_side side) {
    return side == WFL_GAME ? WFL_SCRIPT : WFL_GAME;
}

#endif
