/* MarchList: many marches, whose positions come in one call, and their queue of arrivals. The
 * userdata is a wf_march_list. Its user value is a table that keeps alive the march in each slot,
 * from 1, and at 0 the block of its arrays.
 *
 * An edit allocates all that it needs before it changes anything. A finalizer may edit the list
 * during any allocation, so its counts are read again afterward. */
#include "core/march/list.h"

#include "bind/march/march.h"
#include "bind/parts.h"

enum {
    /* This many positions are worked out before any is stored, so that the processor can wait for
     * the memory of several marches at once. */
    BATCH = 32,
    /* Without these, a short list would be copied at every edit. */
    SPARE_SLOTS = 16
};

/* The arguments of `positions`. */
enum {
    NOW = 2,
    XS,
    YS
};

static const wfl_type list_type;

/* Pushes a user value with this many slots, and gives an empty list in its block. */
static wf_march_list push_slots(lua_State *L, uint32_t capacity) {
    lua_createtable(L, (int)capacity, 1);
    void *block = lua_newuserdata(L, wf_march_list_bytes(capacity));
    lua_rawseti(L, -2, 0);
    return wf_march_list_in(block, capacity);
}

/* Pops a March into a list whose user value is below it. It allocates nothing. */
static void append(lua_State *L, wf_march_list *list) {
    lua_rawseti(L, -2, (int)wf_march_list_add(list, wfl_contents(L, -1)) + 1);
}

static int march_list_create(lua_State *L) {
    lua_settop(L, 1);
    size_t count = lua_isnil(L, 1) ? 0 : wfl_check_list(L, 1, "marches");
    if (count > WFL_MAX_LIST) {
        wfl_fail(L, "marches: too many for one list (the limit is %d)", WFL_MAX_LIST);
    }
    wf_march_list *list = wfl_new(L, &list_type, sizeof *list);
    *list = push_slots(L, (uint32_t)count);
    for (int n = 1; n <= (int)count; n++) {
        lua_rawgeti(L, 1, n);
        if (wfl_type_of(L, -1) != &wfl_march_type) {
            wfl_expected(L, -1, wfl_format("marches[%d]", n).text, "a March");
        }
        append(L, list);
    }
    lua_setuservalue(L, -2);
    return 1;
}

/* Copies the list at 1 without its gaps, if it has more gaps than marches, or fewer than `room`
 * unused slots. The copy is half empty, so that many edits pass before the next. */
static void make_room(lua_State *L, wf_march_list *list, uint32_t room) {
    while (list->used + room > list->capacity || list->used > 2 * list->count + SPARE_SLOTS) {
        wfl_charge(L, list->used);
        wf_march_list copy = push_slots(L, 2 * list->count + SPARE_SLOTS);
        if (list->count <= copy.capacity) {
            lua_getuservalue(L, 1);
            lua_insert(L, -2);
            for (uint32_t slot = 0; slot < list->used; slot++) {
                if (!list->slots[slot].is_gap) {
                    lua_rawgeti(L, -2, (int)slot + 1);
                    append(L, &copy);
                }
            }
            lua_setuservalue(L, 1);
            *list = copy;
        }
        lua_pop(L, 1);
    }
}

/* Pushes the March in a slot of the list at 1, or nil for WF_NO_SLOT. */
static int push_slot(lua_State *L, uint32_t slot) {
    lua_getuservalue(L, 1);
    lua_rawgeti(L, -1, slot == WF_NO_SLOT ? -1 : (int)slot + 1);
    lua_remove(L, -2);
    return 1;
}

/* Whether the march was in the list at 1. */
static bool remove_march(lua_State *L, wf_march_list *list, const wf_march *march) {
    uint32_t slot = wf_march_list_remove(list, march);
    if (slot != WF_NO_SLOT) {
        lua_getuservalue(L, 1);
        lua_pushnil(L);
        lua_rawseti(L, -2, (int)slot + 1);
        lua_pop(L, 1);
    }
    return slot != WF_NO_SLOT;
}

static int list_add(lua_State *L) {
    wf_march_list *list = wfl_self(L, &list_type);
    wfl_check(L, 2, "march", &wfl_march_type);
    wfl_check_no_more(L, 2, "list:add(march)");
    make_room(L, list, 1);
    if (list->count >= WFL_MAX_LIST) {
        wfl_fail(L, "march: too many for one list (the limit is %d)", WFL_MAX_LIST);
    }
    lua_getuservalue(L, 1);
    lua_pushvalue(L, 2);
    append(L, list);
    return 0;
}

static int list_remove(lua_State *L) {
    wf_march_list *list = wfl_self(L, &list_type);
    const wf_march *march = wfl_check(L, 2, "march", &wfl_march_type);
    make_room(L, list, 0);
    lua_pushboolean(L, remove_march(L, list, march));
    return 1;
}

static int list_next(lua_State *L) {
    return push_slot(L, wf_march_list_next(wfl_self(L, &list_type)));
}

static int list_take_due(lua_State *L) {
    wf_march_list *list = wfl_self(L, &list_type);
    double now = wfl_check_number(L, 2, "now");
    make_room(L, list, 0);
    uint32_t count = wf_march_list_count_due(list, now);
    wfl_new_list(L, count, "now");
    for (int n = 1; n <= (int)count; n++) {
        uint32_t slot = wf_march_list_next(list);
        if (slot == WF_NO_SLOT || list->items[slot].arrive > now) {
            break;
        }
        push_slot(L, slot);
        lua_rawseti(L, -2, n);
        remove_march(L, list, list->slots[slot].march);
    }
    return 1;
}

static void store_positions(lua_State *L, const wf_march_list *list, double now) {
    bool has_gaps = list->count < list->used;
    int stored = 0;
    for (uint32_t slot = 0; slot < list->used;) {
        wf_point positions[BATCH];
        int count = 0;
        for (; slot < list->used && count < BATCH; slot++) {
            /* Working out a gap's position too is quicker than a branch that is hard to predict. */
            positions[count] = wf_listed_position(&list->items[slot], now);
            count += !has_gaps || !list->slots[slot].is_gap;
        }
        for (int i = 0; i < count; i++) {
            wfl_push_number(L, positions[i].x);
            lua_rawseti(L, XS, ++stored);
            wfl_push_number(L, positions[i].y);
            lua_rawseti(L, YS, stored);
        }
    }
}

static int list_positions(lua_State *L) {
    const wf_march_list *list = wfl_self(L, &list_type);
    lua_settop(L, YS);
    double now = wfl_check_number(L, NOW, "now");
    if (lua_istable(L, XS) && lua_rawequal(L, XS, YS)) {
        wfl_fail(L, "ys: expected a table of its own, got the same one as xs");
    }
    wfl_charge(L, list->used);
    wfl_prepare_output(L, XS, "xs", (int)list->count);
    wfl_prepare_output(L, YS, "ys", (int)list->count);
    wfl_cut_output(L, XS, (int)list->count);
    wfl_cut_output(L, YS, (int)list->count);
    store_positions(L, list, now);
    return 2;
}

static int list_len(lua_State *L) {
    const wf_march_list *list = wfl_self(L, &list_type);
    wfl_push_integer(L, list->count);
    return 1;
}

static int field(lua_State *L, void *self) {
    const wf_march_list *list = self;
    double n = wfl_to_number(L, 2);
    bool listed = n >= 1 && n <= list->count && n == floor(n);
    return listed ? push_slot(L, wf_march_list_nth(list, (uint32_t)n - 1)) : 0;
}

static wfl_string describe(const void *self) {
    return wfl_format("MarchList(%d marches)", (int)((const wf_march_list *)self)->count);
}

static const luaL_Reg methods[] = {
    {"add", list_add},           {"remove", list_remove},       {"next", list_next},
    {"take_due", list_take_due}, {"positions", list_positions}, {NULL, NULL},
};
static const luaL_Reg metamethods[] = {{"__len", list_len}, {NULL, NULL}};

static const wfl_type list_type = {
    .name = "MarchList",
    .methods = methods,
    .metamethods = metamethods,
    .field = field,
    .describe = describe,
};

void wfl_open_march_list(lua_State *L) {
    static const luaL_Reg functions[] = {{"march_list", march_list_create}, {NULL, NULL}};
    wfl_define(L, &list_type);
    wfl_set_functions(L, functions);
}
