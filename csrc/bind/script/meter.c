#include "bind/script/meter.h"

#include <string.h>

enum {
    HOOK_INTERVAL = 100,
    /* Lua makes some small allocations where it cannot survive a failure. They may pass the limit
     * by this margin, and the script is halted at its next instruction. */
    SMALL_BYTES = 1024,
    MARGIN_BYTES = 64 * 1024,
    LARGE_BYTES = 64 * 1024,
    /* LuaJIT has no limit of its own on recursion through C. */
    STACK_BYTES = 256 * 1024,
    /* Reading the processor's clock is slow, so short calls never do. */
    FIRST_POLL = 8,
    POLL_INTERVAL = 64,
    HOLDER_LEVELS = 8, /* of the stack, searched for the script that allocated */
    CALIBRATION_NODES = 16
};

static uintptr_t stack_position(void) {
#if defined(__GNUC__)
    return (uintptr_t)__builtin_frame_address(0);
#else
    volatile char here = 0;
    return (uintptr_t)&here;
#endif
}

static bool is_too_deep(const wfl_meter *meter) {
    uintptr_t here = stack_position();
    return WF_MAX(here, meter->stack_start) - WF_MIN(here, meter->stack_start) > STACK_BYTES;
}

static bool is_overdue(wfl_meter *meter) {
    if (++meter->polls < FIRST_POLL) {
        return false;
    }
    time_t second = time(NULL);
    if (meter->polls % POLL_INTERVAL != FIRST_POLL && second == meter->second) {
        return false;
    }
    meter->second = second;
    clock_t now = clock();
    if (meter->polls == FIRST_POLL) {
        meter->started = now;
    }
    return (double)(now - meter->started) / CLOCKS_PER_SEC > meter->seconds;
}

static void deduct(wfl_meter *meter, uint64_t instructions) {
    bool affordable = meter->left >= 0 && instructions <= (uint64_t)meter->left;
    meter->left = affordable ? meter->left - (int64_t)instructions : -1;
}

static void deduct_collection(wfl_meter *meter) {
    deduct(meter, meter->used / WFL_BYTES_PER_INSTRUCTION / 2);
}

bool wfl_meter_passed(wfl_meter *meter) {
    if (meter->halt) {
        return true;
    }
    if (meter->left < 0) {
        meter->halt = WFL_OUT_OF_INSTRUCTIONS;
    } else if (is_too_deep(meter)) {
        meter->halt = WFL_OUT_OF_STACK;
    } else if (is_overdue(meter)) {
        meter->halt = WFL_OUT_OF_TIME;
    }
    return meter->halt != WFL_NOT_HALTED;
}

uint32_t wfl_script_of(const wfl_meter *meter, const lua_Debug *frame) {
    if (frame->source[0] != '@') {
        return 0;
    }
    return wf_names_find(&meter->scripts, (wf_text){frame->source + 1, strlen(frame->source + 1)});
}

static uint32_t running_script(lua_State *L, const wfl_meter *meter) {
    uint32_t script = 0;
    lua_Debug frame;
    for (int level = 0; !script && level < HOLDER_LEVELS && lua_getstack(L, level, &frame);
         level++) {
        lua_getinfo(L, "S", &frame);
        script = wfl_script_of(meter, &frame);
    }
    return script;
}

static void on_count(lua_State *L, lua_Debug *where) {
    (void)where;
    wfl_meter *meter = wfl_meter_of(L);
    if (meter->profile.unclaimed) {
        wfl_claim_samples(&meter->profile, running_script(L, meter));
    }
    int count = lua_gethookcount(L);
    wfl_spend(L, (uint64_t)count);
    if (count != HOOK_INTERVAL) {
        lua_sethook(L, on_count, LUA_MASKCOUNT, HOOK_INTERVAL);
    }
}

/* Has the limits checked before the thread's next instruction. */
static void interrupt(lua_State *L) {
    if (L && lua_gethookcount(L) != 1) {
        lua_sethook(L, on_count, LUA_MASKCOUNT, 1);
    }
}

/* Stops the game's call, after a halt or a refusal. */
static void stop(wfl_meter *meter) {
    interrupt(meter->thread);
#if LUA_VERSION_NUM == 501
    lua_Debug frame;
    if (meter->thread && lua_getstack(meter->thread, 0, &frame)) {
        lua_getinfo(meter->thread, "l", &frame);
        meter->line = frame.currentline;
    }
#endif
}

static bool is_hash_size(const wfl_meter *meter, size_t size) {
    size_t nodes = size / meter->node_bytes;
    return size % meter->node_bytes == 0 && (nodes & (nodes - 1)) == 0;
}

/* LuaJIT, and Lua before 5.3.5, resize a table in two allocations: the array part grows, and then a
 * new hash part is made. If that one is refused, the table is left with keys in both parts, so it
 * loses values and `next` goes round for ever.
 *
 * Such a hash part is never larger than the one that it replaces, which is freed at once. So a new
 * block that may be one is granted past the limit. If it was something else, the script is halted
 * at its next instruction. */
static bool may_complete_resize(const wfl_meter *meter, size_t size) {
    return size <= meter->largest_hash && is_hash_size(meter, size) &&
           (meter->used + size) / 2 <= meter->limits.memory + MARGIN_BYTES;
}

static bool may_grow(wfl_meter *meter, size_t growth, size_t size) {
    bool is_new = growth == size;
    size_t most = meter->limits.memory + (size <= SMALL_BYTES ? MARGIN_BYTES : 0);
    if ((meter->used > most || growth > most - meter->used) &&
        !(is_new && may_complete_resize(meter, size))) {
        meter->refused = size;
        deduct_collection(meter); /* which Lua makes before it asks again */
        return false;
    }
    if (meter->refused == size) {
        meter->refused = 0;
    }
    deduct(meter, growth / WFL_BYTES_PER_INSTRUCTION);
    /* One instruction can go on for as long as it is given memory. */
    return growth < LARGE_BYTES || !meter->thread || !wfl_meter_passed(meter) ||
           (is_new && may_complete_resize(meter, size));
}

static void *allocate(void *context, void *block, size_t old_size, size_t size) {
    wfl_meter *meter = context;
    size_t held = block ? old_size : 0;
    if (size > held && !meter->unlimited && !may_grow(meter, size - held, size)) {
        stop(meter);
        return NULL;
    }
    void *resized = meter->allocate(meter->context, block, old_size, size);
    if (resized || size == 0) {
        meter->used += size - held;
        wfl_profile_resize(&meter->profile, block, resized, size);
    }
    if (size > meter->largest_hash && meter->node_bytes && is_hash_size(meter, size)) {
        meter->largest_hash = size;
    }
    if (size > held && (meter->used > meter->collect_at || meter->profile.unclaimed)) {
        interrupt(meter->thread);
    }
    return resized;
}

static void plan_collection(wfl_meter *meter) {
    size_t live = WF_MIN(meter->used, meter->limits.memory);
    meter->collect_at = live + (meter->limits.memory - live) / 2;
}

/* Not every Lua collects when an allocation fails, and garbage must not count against a script. */
static void collect(lua_State *L, wfl_meter *meter) {
    deduct_collection(meter);
    lua_gc(L, LUA_GCCOLLECT, 0);
    plan_collection(meter);
    if (meter->used > meter->limits.memory) {
        meter->halt = WFL_OUT_OF_MEMORY;
    }
}

void wfl_meter_attach(wfl_meter *meter, lua_State *L) {
    meter->used = (size_t)lua_gc(L, LUA_GCCOUNT, 0) * 1024 + (size_t)lua_gc(L, LUA_GCCOUNTB, 0);
    meter->allocate = lua_getallocf(L, &meter->context);
    plan_collection(meter);
    wfl_start_profile(&meter->profile, meter->limits.memory);
    lua_setallocf(L, allocate, meter);
    lua_sethook(L, on_count, LUA_MASKCOUNT, HOOK_INTERVAL);
}

static size_t bytes_of_table(lua_State *L, const wfl_meter *meter, int nodes) {
    size_t before = meter->used;
    lua_createtable(L, 0, nodes);
    lua_pop(L, 1);
    return meter->used - before;
}

/* The size of a table's node differs between runtimes and processors, so it is measured. */
void wfl_meter_calibrate(lua_State *L) {
    if (LUA_VERSION_NUM < 504) {
        wfl_meter *meter = wfl_meter_of(L);
        lua_gc(L, LUA_GCSTOP, 0);
        size_t few = bytes_of_table(L, meter, CALIBRATION_NODES);
        size_t twice = bytes_of_table(L, meter, 2 * CALIBRATION_NODES);
        lua_gc(L, LUA_GCRESTART, 0);
        meter->node_bytes = (twice - few) / CALIBRATION_NODES;
    }
}

void wfl_meter_detach(wfl_meter *meter, lua_State *L) {
    wf_names_free(&meter->scripts);
    lua_sethook(L, NULL, 0, 0);
    /* LuaJIT frees its arena only if it finds its own allocator in place. */
    lua_setallocf(L, meter->allocate, meter->context);
}

wfl_meter *wfl_meter_of(lua_State *L) {
    void *meter = NULL;
    lua_getallocf(L, &meter);
    return meter;
}

/* It does not clear a halt, so the remaining calls fail at once even if the game catches errors. */
static void extend_budget(wfl_meter *meter) {
    const wfl_limits *limits = &meter->limits;
    meter->left = WF_MIN(meter->left, INT64_MAX / 2) + WFL_SHARED_CALL_INSTRUCTIONS;
    meter->seconds += limits->seconds * WFL_SHARED_CALL_INSTRUCTIONS / (double)limits->instructions;
}

void wfl_meter_start(wfl_meter *meter, uint64_t budget) {
    meter->stack_start = stack_position();
    meter->line = 0;
    if (budget != 0 && budget == meter->budget) {
        extend_budget(meter);
        return;
    }
    if (wfl_meter_halt(meter)) {
        meter->collect_at = 0; /* what the halted call left behind */
    }
    meter->halt = WFL_NOT_HALTED;
    meter->refused = 0;
    meter->budget = budget;
    meter->left = meter->limits.instructions;
    meter->seconds = meter->limits.seconds;
    meter->polls = 0;
}

void wfl_meter_enter(wfl_meter *meter, lua_State *thread) {
    meter->thread = thread;
    if (meter->profile.unclaimed) {
        interrupt(thread); /* its arguments are the function's to keep */
    }
}

wfl_halt wfl_meter_halt(const wfl_meter *meter) {
    return !meter->halt && meter->refused ? WFL_OUT_OF_MEMORY : meter->halt;
}

void wfl_spend(lua_State *L, uint64_t instructions) {
    wfl_meter *meter = wfl_meter_of(L);
    if (meter->unlimited) {
        return;
    }
    meter->halt = wfl_meter_halt(meter);
    deduct(meter, instructions);
    if (!meter->halt && meter->used > meter->collect_at) {
        collect(L, meter);
    }
    if (wfl_meter_passed(meter)) {
        interrupt(L);
        stop(meter);
        lua_pushliteral(L, "halted");
        lua_error(L);
    }
}

uint64_t wfl_credit(lua_State *L) {
    const wfl_meter *meter = wfl_meter_of(L);
    return meter->unlimited ? 0 : (uint64_t)WF_MAX(meter->left, 0) + 1;
}

bool wfl_grow_thread(lua_State *thread, int slots) {
    wfl_meter *meter = wfl_meter_of(thread);
    bool unlimited = meter->unlimited;
    meter->unlimited = true;
    bool grown = lua_checkstack(thread, slots);
    meter->unlimited = unlimited;
    return grown;
}

void wfl_halt_for_memory(lua_State *L) {
    wfl_meter_of(L)->halt = WFL_OUT_OF_MEMORY;
    wfl_spend(L, 0);
}
