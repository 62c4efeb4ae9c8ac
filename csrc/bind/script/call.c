/* A call has two stages, each protected in its own state:
 *
 *     the caller's side    send:     packs the arguments, waits, unpacks the results
 *     the callee's side    receive:  unpacks the arguments, calls, packs the results
 */
#include "bind/script/call.h"

#include "bind/script/failure.h"
#include "bind/script/functions.h"
#include "bind/script/parcel.h"
#include "bind/state.h"

enum {
    CALL_INSTRUCTIONS = 50, /* what a script pays for calling the game */
    REPORT_BYTES = 16 * 1024,
    SLOTS_FOR_WAITING = 8
};

typedef struct wfl_call {
    wfl_side caller;
    int64_t number; /* of the function */
    wfl_parcel parcel;
    wfl_failure failure; /* empty until there is one */
} wfl_call;

static wfl_sandbox *sandbox_of(lua_State *L) {
    lua_rawgeti(L, WFL_LEDGER, WFL_SANDBOX_SLOT);
    wfl_sandbox *sandbox = lua_touserdata(L, -1);
    lua_pop(L, 1);
    return sandbox;
}

static int resume(lua_State *worker, int arguments) {
#if LUA_VERSION_NUM >= 504
    int results = 0;
    return lua_resume(worker, NULL, arguments, &results);
#elif LUA_VERSION_NUM >= 502
    return lua_resume(worker, NULL, arguments);
#else
    return lua_resume(worker, arguments);
#endif
}

/* Pushes the idle worker, or a new one if that is busy or has died. */
static lua_State *take_worker(lua_State *L) {
    lua_rawgeti(L, WFL_LEDGER, WFL_WORKER_SLOT);
    lua_State *worker = lua_tothread(L, -1);
    lua_pushboolean(L, false);
    lua_rawseti(L, WFL_LEDGER, WFL_WORKER_SLOT);
    if (!worker) {
        lua_pop(L, 1);
        worker = lua_newthread(L);
    }
    return worker;
}

/* Like lua_call, but on a worker thread. One that dies keeps its stack, so even running out of
 * memory can be given a line. */
static void call_on_worker(lua_State *L, wfl_sandbox *sandbox, int arguments) {
    lua_State *worker = take_worker(L);
    lua_insert(L, WFL_LEDGER + 1);
    if (!wfl_grow_thread(worker, arguments + 1)) {
        wfl_fail(L, "too many arguments");
    }
    lua_xmove(L, worker, arguments + 1);
    sandbox->meter.thread = worker;
    int status = resume(worker, arguments);
    sandbox->meter.thread = NULL;
    if (status != 0) {
        wfl_call *call = sandbox->call;
        wfl_explain_script_error(L, worker, call->number, &call->failure);
        lua_error(L);
    }
    int results = lua_gettop(worker);
    luaL_checkstack(L, results + 1, "too many results");
    lua_xmove(worker, L, results);
    lua_pushvalue(L, WFL_LEDGER + 1);
    lua_rawseti(L, WFL_LEDGER, WFL_WORKER_SLOT);
    lua_remove(L, WFL_LEDGER + 1);
}

static int receive(lua_State *L) {
    wfl_sandbox *sandbox = sandbox_of(L);
    wfl_call *call = sandbox->call;
    wfl_side side = wfl_other_side(call->caller);
    wfl_push_lent_function(L, call->number);
    if (lua_isnil(L, -1)) {
        wfl_fail(L, "this function has been collected");
    }
    int arguments = wfl_unpack(L, side, &call->parcel);
    if (side == WFL_SCRIPT) {
        call_on_worker(L, sandbox, arguments);
    } else {
        lua_call(L, arguments, LUA_MULTRET);
    }
    wfl_pack(L, side, &call->parcel, WFL_LEDGER + 1, "result");
    return 0;
}

/* Runs the other side's stage. It raises in neither state. */
static void deliver(wfl_sandbox *sandbox, wfl_call *call) {
    lua_State *callee = sandbox->threads[wfl_other_side(call->caller)];
    lua_State *running = sandbox->meter.thread;
    lua_rawgeti(callee, WFL_LEDGER, WFL_RECEIVE_SLOT);
    lua_pushvalue(callee, WFL_LEDGER);
    int status = lua_pcall(callee, 1, 0, 0);
    sandbox->meter.thread = running;
    if (status == 0) {
        return;
    }
    if (call->caller == WFL_SCRIPT) {
        wfl_explain_game_error(callee, &call->failure);
    } else if (!call->failure.text[0]) {
        wfl_explain_script_error(callee, callee, call->number, &call->failure);
    }
    lua_pop(callee, 1);
}

static int send(lua_State *L) {
    wfl_sandbox *sandbox = sandbox_of(L);
    wfl_call *call = sandbox->call;
    if (call->caller == WFL_SCRIPT) {
        wfl_spend(L, CALL_INSTRUCTIONS);
    }
    wfl_pack(L, call->caller, &call->parcel, WFL_LEDGER + 1, "argument");
    luaL_checkstack(L, SLOTS_FOR_WAITING, "calling a script");
    deliver(sandbox, call);
    lua_settop(L, WFL_LEDGER);
    if (call->failure.text[0]) {
        lua_pushstring(L, call->failure.text);
        lua_error(L);
    }
    int results = wfl_unpack(L, call->caller, &call->parcel);
    if (call->caller == WFL_GAME && sandbox->depth == 1) {
        luaL_checkstack(L, SLOTS_FOR_WAITING, "calling a script");
        wfl_sweep_functions(sandbox);
    }
    return results;
}

/* Runs `send` with the sandbox set up for this call, and puts it back as it was. */
static int send_protected(lua_State *L, wfl_sandbox *sandbox, wfl_call *call) {
    wfl_call *outer = sandbox->call;
    lua_State *game = sandbox->threads[WFL_GAME];
    if (sandbox->depth++ == 0) {
        wfl_meter_start(&sandbox->meter);
    }
    if (call->caller == WFL_GAME) {
        sandbox->threads[WFL_GAME] = L;
    }
    sandbox->call = call;
    call->parcel = (wfl_parcel){.sandbox = sandbox, .bytes = sandbox->spare};
    sandbox->spare = (wfl_bytes){0};

    int status = lua_pcall(L, lua_gettop(L) - 1, LUA_MULTRET, 0);

    wfl_empty_parcel(&call->parcel);
    wf_free(sandbox->spare.items);
    sandbox->spare = call->parcel.bytes;
    sandbox->call = outer;
    sandbox->threads[WFL_GAME] = game;
    sandbox->depth--;
    return status;
}

/* Tells the game's collector what the scripts have taken, so that it frees dropped rule sets. */
static void report_memory(lua_State *L, wfl_sandbox *sandbox) {
    size_t used = sandbox->meter.used;
    sandbox->reported = WF_MIN(sandbox->reported, used);
    if (used - sandbox->reported >= REPORT_BYTES) {
        sandbox->allocator->fresh += used - sandbox->reported;
        sandbox->grown += used - sandbox->reported;
        sandbox->reported = used;
        luaL_checkstack(L, 1, "calling a script");
        wfl_charge(L, 0);
    }
}

int wfl_call_across(lua_State *L) {
    wfl_call call; /* not cleared, since the room for a failure is large */
    lua_rawgeti(L, lua_upvalueindex(1), WFL_SANDBOX_SLOT);
    call.caller = lua_islightuserdata(L, -1) ? WFL_SCRIPT : WFL_GAME;
    call.number = (int64_t)lua_tonumber(L, lua_upvalueindex(2));
    call.failure.text[0] = '\0';
    wfl_sandbox *sandbox = call.caller == WFL_GAME ? wfl_check(L, -1, "function", &wfl_sandbox_type)
                                                   : lua_touserdata(L, -1);
    lua_pop(L, 1);
    lua_rawgeti(L, lua_upvalueindex(1), WFL_SEND_SLOT);
    lua_insert(L, 1);
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 2);
    int status = send_protected(L, sandbox, &call);
    if (call.caller == WFL_GAME) {
        report_memory(L, sandbox);
    }
    return status == 0 ? lua_gettop(L) : lua_error(L);
}

void wfl_open_calls(lua_State *L) {
    lua_pushcfunction(L, send);
    lua_rawseti(L, WFL_LEDGER, WFL_SEND_SLOT);
    lua_pushcfunction(L, receive);
    lua_rawseti(L, WFL_LEDGER, WFL_RECEIVE_SLOT);
    lua_pushboolean(L, false);
    lua_rawseti(L, WFL_LEDGER, WFL_WORKER_SLOT);
}
