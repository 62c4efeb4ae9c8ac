#include "bind/base/state.h"

static const char state_key = 0;

enum {
    REPORT_BYTES = 16 * 1024,
    MOST_KILOBYTES = 1 << 20,
    SPARE_BYTES = 4 << 20
};

void wfl_open_state(lua_State *L) {
    if (!wfl_state_of(L)) {
        wfl_state *state = lua_newuserdata(L, sizeof *state);
        *state = (wfl_state){0};
        state->allocator.resize = lua_getallocf(L, &state->allocator.context);
        lua_rawsetp(L, LUA_REGISTRYINDEX, &state_key);
    }
}

wfl_state *wfl_state_of(lua_State *L) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, &state_key);
    wfl_state *state = lua_touserdata(L, -1);
    lua_pop(L, 1);
    return state;
}

/* A generational collector frees an old object only when Lua's own heap has doubled, which core
 * memory never makes it do. So there is a full collection whenever the two together have. */
static bool has_doubled(lua_State *L, const wfl_state *state) {
    size_t heap = (size_t)lua_gc(L, LUA_GCCOUNT, 0) * 1024;
    return state->allocator.held - state->least_held > state->least_held + heap + SPARE_BYTES;
}

static void report_memory(lua_State *L, wfl_state *state) {
    size_t fresh = state->allocator.fresh;
    state->allocator.fresh = 0;
    state->least_held = WF_MIN(state->least_held, state->allocator.held);
    if (!wfl_collector_is_running(L)) {
        return;
    }
    if (WFL_HAS_GENERATIONS && has_doubled(L, state)) {
        lua_gc(L, LUA_GCCOLLECT, 0);
        state->least_held = state->allocator.held;
    } else {
        wfl_step_collector(L, (int)WF_MIN(fresh / 1024, MOST_KILOBYTES));
    }
}

void wfl_charge_state(lua_State *L, wfl_state *state, uint64_t work) {
    if (state->charge) {
        state->charge(L, work);
    }
    if (state->allocator.fresh >= REPORT_BYTES) {
        report_memory(L, state);
    }
}

wfl_shared_budget wfl_new_shared_budget(lua_State *L) {
    wfl_state *state = wfl_state_of(L);
    return (wfl_shared_budget){state, state->budget ? state->budget : ++state->last_budget};
}

int wfl_call_on_budget(lua_State *L, const wfl_shared_budget *budget, int arguments, int results) {
    uint64_t outer = budget->state->budget;
    budget->state->budget = budget->number;
    int status = lua_pcall(L, arguments, results, 0);
    budget->state->budget = outer;
    return status;
}

void wfl_new_weak_table(lua_State *L) {
    lua_newtable(L);
    lua_newtable(L);
    lua_pushliteral(L, "v");
    lua_setfield(L, -2, "__mode");
    lua_setmetatable(L, -2);
}

void wfl_push_weak_table(lua_State *L, const void *key) {
    if (!WFL_FOUND(L, lua_rawgetp(L, LUA_REGISTRYINDEX, key))) {
        lua_pop(L, 1);
        wfl_new_weak_table(L);
        lua_pushvalue(L, -1);
        lua_rawsetp(L, LUA_REGISTRYINDEX, key);
    }
}
