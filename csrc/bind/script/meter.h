/* Counts what a script's Lua state uses, and halts it at its limits.
 *
 * A halt is an error that cannot be swallowed: it is raised again at every instruction until the
 * game's call has ended. */
#ifndef WF_BIND_SCRIPT_METER_H
#define WF_BIND_SCRIPT_METER_H

#include <time.h>

#include "bind/base.h"
#include "bind/script/heap_profile.h"

/* Copying, comparing or allocating this many bytes counts as one instruction. */
#define WFL_BYTES_PER_INSTRUCTION 32

/* What each call adds to a shared budget. The time grows in proportion. */
#define WFL_SHARED_CALL_INSTRUCTIONS 200

typedef struct wfl_limits {
    size_t memory;        /* bytes, for the whole state */
    int64_t instructions; /* for each call */
    double seconds;       /* for each call; catches instructions that are slow one by one */
} wfl_limits;

typedef enum wfl_halt {
    WFL_NOT_HALTED,
    WFL_OUT_OF_MEMORY,
    WFL_OUT_OF_INSTRUCTIONS,
    WFL_OUT_OF_TIME,
    WFL_OUT_OF_STACK
} wfl_halt;

typedef struct wfl_meter {
    wfl_limits limits;
    lua_Alloc allocate; /* the state's own allocator */
    void *context;
    size_t used;
    size_t collect_at; /* past this, garbage is collected before the next instruction */
    size_t refused;    /* the size of a request that failed, until Lua's retry of it succeeds */
    bool unlimited;    /* no limit applies */
    lua_State *thread; /* the one that the game's call runs on, or NULL */
    size_t node_bytes, largest_hash; /* see may_complete_resize */

    /* Of the present call, or of all those that share its budget. */
    uint64_t budget; /* the number of a shared one, or 0 */
    double seconds;
    wfl_halt halt;
    int line; /* where `thread` was last stopped, which LuaJIT forgets; or 0 */
    int64_t left;
    uintptr_t stack_start;
    uint64_t polls;
    clock_t started;
    time_t second;

    wf_names scripts; /* the paths of those compiled, in the game's memory */
    wfl_heap_profile profile;
} wfl_meter;

/* Puts a new state under the meter, whose limits are set. Its threads inherit that. */
void wfl_meter_attach(wfl_meter *meter, lua_State *L);

/* Finishes that. It may raise. */
void wfl_meter_calibrate(lua_State *L);

void wfl_meter_detach(wfl_meter *meter, lua_State *L);
wfl_meter *wfl_meter_of(lua_State *L);

/* Begins a call from the game. It has a fresh budget, unless the call before had the same number
 * of a shared one. */
void wfl_meter_start(wfl_meter *meter, uint64_t budget);

/* Says that the call's function is about to run on this thread. */
void wfl_meter_enter(wfl_meter *meter, lua_State *thread);

/* The number in `scripts` of the file that a frame's function is in, or 0. It needs "S". */
uint32_t wfl_script_of(const wfl_meter *meter, const lua_Debug *frame);

/* Counts instructions in a script's state, and raises if any limit is passed. May collect. */
void wfl_spend(lua_State *L, uint64_t instructions);

/* The least count of instructions that wfl_spend would refuse, or 0 if no limit applies. */
uint64_t wfl_credit(lua_State *L);

/* Like lua_checkstack, for a thread that is not running. Lua 5.1 and LuaJIT end the process if
 * memory is refused there, so it is granted, and counts from the next instruction on. */
bool wfl_grow_thread(lua_State *thread, int slots);

/* Halts a script that asks for more than it could ever be given. */
void wfl_halt_for_memory(lua_State *L);

/* Checks every limit but memory, and says whether the call is halted. It never raises. */
bool wfl_meter_passed(wfl_meter *meter);

/* Which limit the present call has passed, if any. */
wfl_halt wfl_meter_halt(const wfl_meter *meter);

#endif
