/* Random: seeded random numbers. The userdata is a wf_random. */
#include "core/base/random.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "bind/grid/cell.h"
#include "bind/map/region.h"
#include "bind/parts.h"

enum {
    FORMAT = 1,
    STATE_DIGITS = 16
};

static const wfl_type random_type;

static int random_int(lua_State *L) {
    wf_random *random = wfl_self(L, &random_type);
    int64_t least = wfl_check_whole(L, 2, "min");
    if (lua_isnoneornil(L, 3)) {
        wfl_fail(L, "max: int needs both min and max, as in int(1, 6)");
    }
    int64_t most = wfl_check_whole(L, 3, "max");
    wfl_check_max(L, 3, (double)least);
    wfl_push_integer(L, least + (int64_t)wf_random_below(random, (uint64_t)(most - least) + 1));
    return 1;
}

static int random_float(lua_State *L) {
    wf_random *random = wfl_self(L, &random_type);
    wfl_check_no_more(L, 1, "rng:float()");
    lua_pushnumber(L, wf_fraction(wf_random_bits(random)));
    return 1;
}

/* Unlike wfl_check_list it takes constant time, and so finds only a table with no items at all. */
static size_t check_length(lua_State *L, int at, const char *what) {
    if (!lua_istable(L, at)) {
        wfl_expected(L, at, "list", what);
    }
    size_t length = lua_rawlen(L, at);
    return length > 0 && length <= INT_MAX ? length : wfl_check_list(L, at, "list");
}

/* Replaces a Reach, Path, Field or Danger at `at` with the list of its cells. */
static void list_cells(lua_State *L, int at) {
    const wfl_type *type = wfl_type_of(L, at);
    if (type && (type->each_cell || type->push_snapshot)) {
        lua_getfield(L, at, "cells");
        lua_pushvalue(L, at);
        lua_call(L, 1, 1);
        lua_replace(L, at);
    }
}

/* The draw is made on a copy, so that running out of memory leaves the generator as it was. */
static int random_pick(lua_State *L) {
    wf_random *random = wfl_self(L, &random_type);
    const wf_region *region = wfl_to_object(L, 2, &wfl_region_type);
    if (!region) {
        list_cells(L, 2);
    }
    size_t count = region ? region->count
                          : check_length(L, 2, "a list or a Region, Reach, Path, Field or Danger");
    wf_random next = *random;
    if (count == 0) {
        lua_pushnil(L);
    } else if (region) {
        wfl_push_index(L, &region->frame,
                       wf_region_at(region, (uint32_t)wf_random_below(&next, count)));
    } else {
        lua_rawgeti(L, 2, (int)wf_random_below(&next, count) + 1);
    }
    *random = next;
    return 1;
}

/* Fisher-Yates, from the last item down. */
static int random_shuffle(lua_State *L) {
    wf_random *random = wfl_self(L, &random_type);
    lua_settop(L, 2);
    for (size_t count = wfl_check_list(L, 2, "list"); count > 1; count--) {
        int other = (int)wf_random_below(random, count) + 1;
        lua_rawgeti(L, 2, (int)count);
        lua_rawgeti(L, 2, other);
        lua_rawseti(L, 2, (int)count);
        lua_rawseti(L, 2, other);
    }
    return 1;
}

/* The state is text, since JSON encoders round large numbers. */
static int random_dump(lua_State *L) {
    uint64_t state = ((const wf_random *)wfl_self(L, &random_type))->state;
    lua_createtable(L, 0, 2);
    wfl_set_integer(L, "format", FORMAT);
    wfl_set_string(L, "state",
                   wfl_format("%08x%08x", (unsigned)(state >> 32), (unsigned)state).text);
    return 1;
}

static uint64_t read_dump(lua_State *L, int at) {
    static const char *const keys[] = {"format", "state", NULL};
    wfl_check_format(L, at, "generator", FORMAT);
    wfl_check_keys(L, at, "dump", false, keys);
    lua_getfield(L, at, "state");
    wf_text text = wfl_check_text(L, -1, "state");
    if (text.length != STATE_DIGITS ||
        strspn(text.bytes, "0123456789abcdefABCDEF") != STATE_DIGITS) {
        wfl_expected(L, -1, "state", "16 hexadecimal digits");
    }
    return strtoull(text.bytes, NULL, 16);
}

/* The seed is hashed, so that no two simple seeds give one sequence a few draws apart. */
static int new_random(lua_State *L) {
    if (lua_isnoneornil(L, 1)) {
        wfl_expected(L, 1, "seed", "a whole number, such as os.time(), or a dump");
    }
    uint64_t state =
        lua_istable(L, 1) ? read_dump(L, 1) : wf_hash(1, (uint64_t)wfl_check_whole(L, 1, "seed"));
    *(wf_random *)wfl_new(L, &random_type, sizeof(wf_random)) = (wf_random){state};
    return 1;
}

static const luaL_Reg methods[] = {{"int", random_int},   {"float", random_float},
                                   {"pick", random_pick}, {"shuffle", random_shuffle},
                                   {"dump", random_dump}, {NULL, NULL}};

static const wfl_type random_type = {.name = "Random", .methods = methods};

void wfl_open_random(lua_State *L) {
    static const luaL_Reg functions[] = {{"random", new_random}, {NULL, NULL}};
    wfl_define(L, &random_type);
    wfl_set_functions(L, functions);
}
