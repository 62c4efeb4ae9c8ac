/* A Lua module that stands between a state and its allocator, to inject a fault at a chosen
 * allocation. wayfare takes core memory from the same place, if it is loaded after this. */
#include "bind/script/sandbox.h"

int luaopen_allocator(lua_State *L);

enum {
    SMALL_BYTES = 4096,
    MARGIN_BYTES = 64 * 1024 /* by which the meter lets small blocks pass its limit */
};

typedef enum fault {
    NONE,
    ONCE,    /* fails one allocation, so that Lua collects in an emergency and asks again */
    TWICE,   /* and the next, which is that second try */
    FOREVER, /* and all that follow */
    COLLECT, /* fails none, but wakes the stopped collector, which runs finalizers */
    FULL     /* grants it, and lowers an included rule set's limit so that no more fits */
} fault;

typedef struct spy {
    lua_State *L;
    lua_Alloc allocate;
    void *context;
    fault fault;
    int64_t countdown; /* allocations until the fault; 0 or less once it has begun */
    int64_t used, peak, cap;
    wfl_meter *squeezed; /* by FULL, until the call ends */
    size_t limit;        /* that it had */
} spy;

static bool refuses(spy *self) {
    if (self->fault == NONE || self->fault == FULL || --self->countdown > 0) {
        return false;
    }
    if (self->fault == COLLECT && self->countdown == 0) {
        lua_gc(self->L, LUA_GCRESTART, 0);
    }
    return self->fault == FOREVER || (self->fault == ONCE && self->countdown == 0) ||
           (self->fault == TWICE && self->countdown >= -1);
}

/* Lua skips a finalizer that it has no memory to call, and no module can help that. The collector
 * counts as stopped during one. */
static bool may_be_for_finalizer(const spy *self, size_t size) {
#ifdef LUA_GCISRUNNING
    return size <= SMALL_BYTES && lua_gc(self->L, LUA_GCISRUNNING, 0) != 1;
#else
    return false;
#endif
}

static void *allocate(void *context, void *block, size_t old_size, size_t size) {
    spy *self = context;
    int64_t growth = (int64_t)size - (int64_t)(block ? old_size : 0);
    if (growth > 0 && (growth > self->cap - self->used || refuses(self)) &&
        !may_be_for_finalizer(self, size)) {
        return NULL;
    }
    void *resized = self->allocate(self->context, block, old_size, size);
    if (resized || size == 0) {
        self->used += growth;
        self->peak = self->used > self->peak ? self->used : self->peak;
    }
    return resized;
}

/* The real allocator of a rule set's state. */
typedef struct guest {
    spy *spy;
    wfl_meter *meter;
    lua_Alloc allocate;
    void *context;
} guest;

static void *allocate_for_guest(void *context, void *block, size_t old_size, size_t size) {
    const guest *self = context;
    size_t held = block ? old_size : 0;
    if (size > held && self->spy->fault == FULL) {
        if (--self->spy->countdown == 0) {
            self->spy->squeezed = self->meter;
            self->spy->limit = self->meter->limits.memory;
            self->meter->limits.memory = self->meter->used + size - held - MARGIN_BYTES;
        }
    } else if (size > held && self->spy->fault != COLLECT && refuses(self->spy)) {
        return NULL;
    }
    return self->allocate(self->context, block, old_size, size);
}

static spy *spy_of(lua_State *L) {
    return lua_touserdata(L, lua_upvalueindex(1));
}

/* call(fault, n, action): whether the nth allocation came, then what pcall(action) gives. */
static int call(lua_State *L) {
    static const char *const names[] = {"none",    "once", "twice", "forever",
                                        "collect", "full", NULL};
    spy *self = spy_of(L);
    fault chosen = (fault)luaL_checkoption(L, 1, NULL, names);
    self->countdown = (int64_t)luaL_checknumber(L, 2);
    lua_settop(L, 3);
    self->fault = chosen;
    bool ok = lua_pcall(L, 0, LUA_MULTRET, 0) == 0;
    self->fault = NONE;
    if (self->squeezed) {
        self->squeezed->limits.memory = self->limit;
        self->squeezed = NULL;
    }
    luaL_checkstack(L, 1, "results");
    lua_pushboolean(L, self->countdown <= 0);
    lua_replace(L, 1);
    lua_pushboolean(L, ok);
    lua_replace(L, 2);
    return lua_gettop(L);
}

/* cap(bytes): allows that many more than are in use, or any number. Returns the most that were
 * added since the last cap. */
static int cap(lua_State *L) {
    spy *self = spy_of(L);
    double bytes = luaL_optnumber(L, 1, 0x1p60);
    lua_pushnumber(L, (lua_Number)self->peak);
    self->used = self->peak = 0;
    self->cap = (int64_t)bytes;
    return 1;
}

/* include_script(action): also counts and fails the allocations of this function's rule set. */
static int include_script(lua_State *L) {
    luaL_argcheck(L, lua_getupvalue(L, 1, 1) && lua_istable(L, -1), 1, "no script's function");
    lua_rawgeti(L, -1, WFL_SANDBOX_SLOT);
    wfl_meter *meter = &((wfl_sandbox *)lua_touserdata(L, -1))->meter;
    guest *self = lua_newuserdata(L, sizeof *self);
    *self = (guest){spy_of(L), meter, meter->allocate, meter->context};
    luaL_ref(L, LUA_REGISTRYINDEX);
    meter->allocate = allocate_for_guest;
    meter->context = self;
    return 0;
}

static int call_shielded(lua_State *L) {
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 1);
    lua_call(L, lua_gettop(L) - 1, 1);
    return 1;
}

/* shield(action): the same function, called from C. */
static int shield(lua_State *L) {
    lua_settop(L, 1);
    lua_pushcclosure(L, call_shielded, 1);
    return 1;
}

/* This code is unloaded before the state's last blocks are freed. */
static int leave(lua_State *L) {
    const spy *self = lua_touserdata(L, 1);
    lua_setallocf(L, self->allocate, self->context);
    return 0;
}

static void add_function(lua_State *L, int self, const char *name, lua_CFunction function) {
    lua_pushvalue(L, self);
    lua_pushcclosure(L, function, 1);
    lua_setfield(L, -2, name);
}

int luaopen_allocator(lua_State *L) {
    spy *self = lua_newuserdata(L, sizeof *self);
    int at = lua_gettop(L);
    *self = (spy){.L = L, .cap = INT64_MAX / 2};
    self->allocate = lua_getallocf(L, &self->context);
    lua_newtable(L);
    lua_pushcfunction(L, leave);
    lua_setfield(L, -2, "__gc");
    lua_setmetatable(L, at);
    lua_newtable(L);
    add_function(L, at, "call", call);
    add_function(L, at, "cap", cap);
    add_function(L, at, "include_script", include_script);
    add_function(L, at, "shield", shield);
    lua_setallocf(L, allocate, self);
    return 1;
}
