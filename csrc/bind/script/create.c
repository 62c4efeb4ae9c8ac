/* Makes a sandbox, with its Lua state. */
#include "bind/parts.h"
#include "bind/script/call.h"
#include "bind/script/functions.h"
#include "bind/script/library.h"
#include "bind/script/rule_state.h"

enum {
    MOST_CHUNKS = 4
};

/* What a new state is given. The chunks are lent as the functions after WFL_STATE_GETTER. */
typedef struct setup {
    wfl_sandbox *sandbox;
    wf_text chunks[MOST_CHUNKS];
    int count;
} setup;

static void finalize(void *self) {
    wfl_sandbox *sandbox = self;
    lua_State *script = sandbox->threads[WFL_SCRIPT];
    if (script) {
        wfl_meter_detach(&sandbox->meter, script);
        lua_close(script);
        sandbox->game->allocator.held -= sandbox->reported;
    }
    wfl_free_payload(&sandbox->spare);
}

static const wfl_type sandbox_type = {.name = "rule set", .finalize = finalize};

/* Puts a new handle table at position 1, for the sandbox that it pops. */
static void open_handles(lua_State *L) {
    lua_createtable(L, WFL_CELL_CACHE_SLOT + WFL_CACHED_CELLS, 0);
    lua_replace(L, WFL_HANDLES);
    lua_rawseti(L, WFL_HANDLES, WFL_SANDBOX_SLOT);
    lua_newtable(L);
    lua_rawseti(L, WFL_HANDLES, WFL_LENT_SLOT);
    wfl_new_weak_table(L);
    lua_rawseti(L, WFL_HANDLES, WFL_BORROWED_SLOT);
    wfl_new_weak_table(L);
    lua_rawseti(L, WFL_HANDLES, WFL_MAPS_SLOT);
    wfl_add_call_stages(L);
}

/* Runs in the new state, whose main thread keeps the handle table on its stack from then on. */
static int initialize(lua_State *L) {
    const setup *given = lua_touserdata(L, 1);
    wfl_meter_calibrate(L);
    lua_pushlightuserdata(L, given->sandbox);
    open_handles(L);
    wfl_set_script_globals(L);
    wfl_new_rule_state(L);
    wfl_lend_function(L, given->sandbox, lua_gettop(L));
    for (int i = 0; i < given->count; i++) {
        if (luaL_loadbuffer(L, given->chunks[i].bytes, given->chunks[i].length, "=wayfare")) {
            lua_error(L);
        }
        wfl_lend_function(L, given->sandbox, lua_gettop(L));
    }
    lua_settop(L, WFL_HANDLES);
    return 1;
}

#if LUA_VERSION_NUM == 501
/* Here even pushing a C function can fail, and lua_cpcall drops what it returns. */
static int initialize_into_registry(lua_State *L) {
    initialize(L);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &sandbox_type);
    return 0;
}

static bool try_initialize(lua_State *L, setup *given) {
    if (lua_cpcall(L, initialize_into_registry, given) != 0) {
        return false;
    }
    lua_rawgetp(L, LUA_REGISTRYINDEX, &sandbox_type);
    return true;
}
#else
static bool try_initialize(lua_State *L, setup *given) {
    lua_pushcfunction(L, initialize);
    lua_pushlightuserdata(L, given);
    return lua_pcall(L, 1, 1, 0) == 0;
}
#endif

static bool start(setup *given) {
    wfl_meter *meter = &given->sandbox->meter;
    lua_State *script = luaL_newstate();
    if (!script) {
        return false;
    }
    given->sandbox->threads[WFL_SCRIPT] = script;
    wfl_meter_attach(meter, script);
    wfl_meter_start(meter, 0);
    meter->unlimited = true; /* a limit that is too low is reported by the first call */
    bool ready = try_initialize(script, given);
    meter->unlimited = false;
    return ready;
}

static double read_limit(lua_State *L, const char *key, double least, double most) {
    wfl_string what = wfl_format("%s or more", wfl_format_number(least).text);
    lua_getfield(L, 1, key);
    wfl_check_number(L, -1, key);
    double limit = wfl_check_between(L, -1, key, least, HUGE_VAL, what.text);
    lua_pop(L, 1);
    return fmin(limit, most);
}

static wfl_limits read_limits(lua_State *L) {
    wfl_check_table(L, 1, "limits");
    wfl_limits limits;
    limits.memory = (size_t)read_limit(L, "memory", 1, (double)(SIZE_MAX / 2));
    limits.instructions = (int64_t)read_limit(L, "instructions", 1, 0x1p62);
    limits.seconds = read_limit(L, "seconds", 0.001, HUGE_VAL);
    return limits;
}

/* internal.sandbox(limits, code...): makes a state, loads each chunk of wayfare's own bytecode in
 * it, and returns a callable that gives wf.state, and one for each chunk. */
static int new_sandbox(lua_State *L) {
    wfl_limits limits = read_limits(L);
    setup given = {.count = WF_MIN(lua_gettop(L) - 1, MOST_CHUNKS)};
    for (int i = 0; i < given.count; i++) {
        given.chunks[i] = wfl_check_text(L, 2 + i, "code");
    }
    given.sandbox = wfl_new(L, &sandbox_type, sizeof *given.sandbox);
    given.sandbox->call_across = wfl_call_across;
    given.sandbox->meter.limits = limits;
    given.sandbox->game = wfl_state_of(L);
    wfl_push_living_sandboxes(L);
    lua_pushvalue(L, -2);
    lua_rawsetp(L, -2, given.sandbox);
    lua_pop(L, 1);
    open_handles(L);
    wfl_must(L, start(&given) ? WF_OK : WF_NO_MEMORY);
    for (int number = WFL_STATE_GETTER; number <= WFL_STATE_GETTER + given.count; number++) {
        wfl_push_borrowed_function(L, (wfl_callable){given.sandbox, WFL_GAME, number});
    }
    return 1 + given.count;
}

void wfl_open_sandbox(lua_State *L) {
    static const luaL_Reg internals[] = {{"sandbox", new_sandbox}, {NULL, NULL}};
    wfl_define(L, &sandbox_type);
    wfl_set_internals(L, internals);
}
