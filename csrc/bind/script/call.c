/* A call has two stages, each protected in its own state:
 *
 *     the caller's side    send:     packs the arguments, waits, unpacks the results
 *     the callee's side    receive:  unpacks the arguments, calls, packs the results
 */
#include "bind/script/call.h"

#include "bind/script/failure.h"
#include "bind/script/functions.h"
#include "bind/script/marshal.h"
#include "bind/script/rule_state.h"
#include "bind/script/transaction.h"

enum {
    CALL_INSTRUCTIONS = 50,        /* what a script pays for calling the game */
    RUNNER = WFL_STATE_GETTER + 1, /* the first chunk, whose arguments include `expose` */
    REPORT_BYTES = 16 * 1024,
    FEW_RESULTS = 8 /* for which there is always room */
};

typedef struct wfl_call {
    wfl_side caller;
    int64_t number; /* of the function */
    wfl_message message;
    wfl_failure failure; /* empty until there is one */
} wfl_call;

/* Each stage is a closure over the sandbox. */
static wfl_sandbox *sandbox_of(lua_State *L) {
    return lua_touserdata(L, lua_upvalueindex(1));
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

/* Pushes a thread to run a script's function on. Outermost calls share one until it dies. */
static lua_State *push_worker(lua_State *L, wfl_sandbox *sandbox) {
    if (sandbox->depth == 1 && sandbox->worker) {
        lua_rawgeti(L, WFL_HANDLES, WFL_WORKER_SLOT);
        return sandbox->worker;
    }
    lua_State *worker = lua_newthread(L);
    if (sandbox->depth == 1) {
        lua_pushvalue(L, -1);
        lua_rawseti(L, WFL_HANDLES, WFL_WORKER_SLOT);
        sandbox->worker = worker;
    }
    return worker;
}

static void drop_worker(lua_State *L, wfl_sandbox *sandbox, const lua_State *worker) {
    if (worker == sandbox->worker) {
        sandbox->worker = NULL;
        lua_pushnil(L);
        lua_rawseti(L, WFL_HANDLES, WFL_WORKER_SLOT);
    }
}

/* Like lua_call, but on a worker. One that dies keeps its stack, so even running out of memory can
 * be given a line. */
static void call_on_worker(lua_State *L, wfl_sandbox *sandbox, lua_State *worker, int arguments) {
    if (arguments >= LUA_MINSTACK - 1 && !wfl_grow_thread(worker, arguments + 1)) {
        wfl_fail(L, "too many arguments");
    }
    lua_xmove(L, worker, arguments + 1);
    wfl_meter_enter(&sandbox->meter, worker);
    int status = resume(worker, arguments);
    sandbox->meter.thread = NULL;
    int results = lua_gettop(worker);
    if (status != 0 || (results > FEW_RESULTS && !wfl_grow_thread(L, results))) {
        wfl_call *call = sandbox->call;
        drop_worker(L, sandbox, worker);
        if (status != 0) {
            wfl_explain_script_error(L, worker, call->number, &call->failure);
            lua_error(L);
        }
        wfl_fail(L, "too many results");
    }
    lua_xmove(worker, L, results);
}

static int receive(lua_State *L) {
    wfl_sandbox *sandbox = sandbox_of(L);
    wfl_call *call = sandbox->call;
    wfl_side side = wfl_other_side(call->caller);
    if (side == WFL_SCRIPT && sandbox->meter.used > sandbox->meter.collect_at) {
        wfl_spend(L, 0); /* a halted call's garbage may leave no room even for a worker */
    }
    if (sandbox->sparse && sandbox->depth == 1) {
        wfl_compact_functions(L, sandbox);
    }
    if (side == WFL_SCRIPT && sandbox->transaction->maps.count > 0) {
        wfl_push_checkpoint(L);
        sandbox->transaction->has_checkpoint = true;
    }
    lua_State *worker = side == WFL_SCRIPT ? push_worker(L, sandbox) : NULL;
    int first = lua_gettop(L) + 1;
    wfl_push_lent_function(L, call->number);
    if (lua_isnil(L, -1)) {
        wfl_fail(L, "this function has been collected");
    }
    int arguments = wfl_unpack(L, side, &call->message);
    if (worker) {
        call_on_worker(L, sandbox, worker, arguments);
    } else {
        lua_call(L, arguments, LUA_MULTRET);
    }
    wfl_pack(L, side, &call->message, first, "result");
    return 0;
}

/* Runs the other side's stage. It raises in neither state. */
static void deliver(wfl_sandbox *sandbox, wfl_call *call) {
    lua_State *callee = sandbox->threads[wfl_other_side(call->caller)];
    lua_State *running = sandbox->meter.thread;
    lua_rawgeti(callee, WFL_HANDLES, WFL_RECEIVE_SLOT);
    lua_pushvalue(callee, WFL_HANDLES);
    bool unlimited = sandbox->meter.unlimited;
    int status = lua_pcall(callee, 1, 0, 0);
    sandbox->meter.thread = running;
    sandbox->meter.unlimited = unlimited;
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
    wfl_pack(L, call->caller, &call->message, WFL_HANDLES + 1, "argument");
    lua_settop(L, WFL_HANDLES);
    deliver(sandbox, call);
    if (call->failure.text[0]) {
        if (sandbox->depth == 1) {
            wfl_release_functions(sandbox, true);
        }
        lua_pushstring(L, call->failure.text);
        lua_error(L);
    }
    int results = wfl_unpack(L, call->caller, &call->message);
    if (sandbox->depth == 1) {
        wfl_release_functions(sandbox, false);
    }
    return results;
}

/* Runs `send` with the sandbox set up for this call, and puts it back as it was. */
static int send_protected(lua_State *L, wfl_sandbox *sandbox, wfl_call *call) {
    wfl_call *outer = sandbox->call;
    lua_State *game = sandbox->threads[WFL_GAME];
    wfl_transaction *outer_transaction = sandbox->transaction;
    wfl_transaction transaction = {0};
    bool unlimited = sandbox->meter.unlimited;
    bool from_game = call->caller == WFL_GAME;
    if (sandbox->depth++ == 0) {
        wfl_meter_start(&sandbox->meter, sandbox->game->budget);
    }
    if (from_game) {
        sandbox->threads[WFL_GAME] = L;
        sandbox->transaction = &transaction;
    }
    sandbox->meter.unlimited = from_game && call->number == WFL_STATE_GETTER;
    sandbox->call = call;
    call->message = (wfl_message){.sandbox = sandbox,
                                  .payload = sandbox->spare,
                                  .may_grant = from_game && call->number != RUNNER};
    sandbox->spare = (wfl_payload){0};

    int status = lua_pcall(L, lua_gettop(L) - 1, LUA_MULTRET, 0);

    if (transaction.maps.items) {
        wfl_end_transaction(sandbox, status != 0);
    }
    wfl_empty_message(&call->message);
    wfl_free_payload(&sandbox->spare);
    sandbox->spare = call->message.payload;
    sandbox->call = outer;
    sandbox->transaction = outer_transaction;
    sandbox->meter.unlimited = unlimited;
    sandbox->threads[WFL_GAME] = game;
    sandbox->depth--;
    return status;
}

/* Tells the game's collector what the scripts have taken, so that it frees dropped rule sets. */
static void report_memory(lua_State *L, wfl_sandbox *sandbox) {
    size_t used = sandbox->meter.used;
    if (used < sandbox->reported) {
        sandbox->game->allocator.held -= sandbox->reported - used;
        sandbox->reported = used;
    }
    if (used - sandbox->reported >= REPORT_BYTES) {
        sandbox->game->allocator.held += used - sandbox->reported;
        sandbox->game->allocator.fresh += used - sandbox->reported;
        sandbox->grown += used - sandbox->reported;
        sandbox->reported = used;
        luaL_checkstack(L, 1, "calling a script");
        wfl_charge(L, 0);
    }
}

int wfl_call_across(lua_State *L) {
    const wfl_callable *callable = wfl_contents(L, lua_upvalueindex(WFL_CALLABLE_UPVALUE));
    wfl_sandbox *sandbox = callable->sandbox;
    wfl_call call; /* not cleared, since the room for a failure is large */
    call.caller = callable->caller;
    call.number = callable->number;
    call.failure.text[0] = '\0';
    if (call.caller == WFL_GAME) {
        lua_rawgetp(L, lua_upvalueindex(WFL_LIVING_UPVALUE), sandbox);
        if (lua_isnil(L, -1) || !sandbox->game) {
            wfl_fail(L, "this function's rule set has been collected");
        }
        lua_pop(L, 1);
    }
    lua_rawgeti(L, lua_upvalueindex(WFL_HANDLES_UPVALUE), WFL_SEND_SLOT);
    lua_insert(L, 1);
    lua_pushvalue(L, lua_upvalueindex(WFL_HANDLES_UPVALUE));
    lua_insert(L, 2);
    int status = send_protected(L, sandbox, &call);
    if (call.caller == WFL_GAME) {
        report_memory(L, sandbox);
    }
    return status == 0 ? lua_gettop(L) : lua_error(L);
}

static void add_stage(lua_State *L, int slot, lua_CFunction stage) {
    lua_rawgeti(L, WFL_HANDLES, WFL_SANDBOX_SLOT);
    lua_pushcclosure(L, stage, 1);
    lua_rawseti(L, WFL_HANDLES, slot);
}

void wfl_add_call_stages(lua_State *L) {
    add_stage(L, WFL_SEND_SLOT, send);
    add_stage(L, WFL_RECEIVE_SLOT, receive);
}
