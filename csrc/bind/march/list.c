/* MarchList: many marches, whose positions come in one call. The userdata is a wf_march_list, and
 * its user value the table of marches that keeps them alive. */
#include "core/march/list.h"

#include "bind/march/march.h"
#include "bind/state.h"

/* This many positions are worked out before any is stored, so that the processor can wait for the
 * memory of several marches at once. */
enum {
    BATCH = 32
};

/* The arguments of `positions`. */
enum {
    NOW = 2,
    XS,
    YS
};

int wfl_march_list_create(lua_State *L) {
    lua_settop(L, 1);
    size_t count = wfl_check_list(L, 1, "marches");
    if (count > WFL_MAX_LIST) {
        wfl_fail(L, "marches: too many for one list (the limit is %d)", WFL_MAX_LIST);
    }
    wf_march_list *list = wfl_new(L, &wfl_march_list_type, wf_march_list_bytes(count));
    list->count = count;
    lua_createtable(L, (int)count, 0);
    for (int n = 1; n <= (int)count; n++) {
        lua_rawgeti(L, 1, n);
        if (wfl_type_of(L, -1) != &wfl_march_type) {
            wfl_expected(L, -1, wfl_format("marches[%d]", n).text, "a March");
        }
        list->items[n - 1] = wf_list_march(lua_touserdata(L, -1));
        lua_rawseti(L, -2, n);
    }
    lua_setuservalue(L, -2);
    return 1;
}

static void store_batch(lua_State *L, const wf_march_list *list, int first, double now) {
    int count = WF_MIN(BATCH, (int)list->count - first);
    wf_point positions[BATCH];
    for (int i = 0; i < count; i++) {
        positions[i] = wf_listed_position(&list->items[first + i], now);
    }
    for (int i = 0; i < count; i++) {
        wfl_push_number(L, positions[i].x);
        lua_rawseti(L, XS, first + i + 1);
        wfl_push_number(L, positions[i].y);
        lua_rawseti(L, YS, first + i + 1);
    }
}

/* Makes the table at `at` if it is nil, and drops what it has after `count` items. */
static void prepare_output(lua_State *L, int at, const char *place, int count) {
    if (lua_isnil(L, at)) {
        lua_createtable(L, count, 0);
        lua_replace(L, at);
    }
    wfl_check_table(L, at, place);
    for (int n = count + 1; lua_rawgeti(L, at, n), !lua_isnil(L, -1); n++) {
        lua_pop(L, 1);
        lua_pushnil(L);
        lua_rawseti(L, at, n);
    }
    lua_pop(L, 1);
}

static int list_positions(lua_State *L) {
    const wf_march_list *list = wfl_self(L, &wfl_march_list_type);
    lua_settop(L, YS);
    double now = wfl_check_number(L, NOW, "now");
    if (lua_istable(L, XS) && lua_rawequal(L, XS, YS)) {
        wfl_fail(L, "ys: expected a table of its own, got the same one as xs");
    }
    wfl_charge(L, list->count);
    prepare_output(L, XS, "xs", (int)list->count);
    prepare_output(L, YS, "ys", (int)list->count);
    for (int first = 0; first < (int)list->count; first += BATCH) {
        store_batch(L, list, first, now);
    }
    return 2;
}

static int list_len(lua_State *L) {
    const wf_march_list *list = wfl_self(L, &wfl_march_list_type);
    wfl_push_integer(L, (int64_t)list->count);
    return 1;
}

static int field(lua_State *L, void *self) {
    (void)self;
    lua_getuservalue(L, 1);
    lua_pushvalue(L, 2);
    lua_rawget(L, -2);
    return 1;
}

static wfl_words describe(const void *self) {
    return wfl_format("MarchList(%d marches)", (int)((const wf_march_list *)self)->count);
}

static const luaL_Reg methods[] = {{"positions", list_positions}, {NULL, NULL}};
static const luaL_Reg metamethods[] = {{"__len", list_len}, {NULL, NULL}};

const wfl_type wfl_march_list_type = {
    .name = "MarchList",
    .methods = methods,
    .metamethods = metamethods,
    .field = field,
    .describe = describe,
};
