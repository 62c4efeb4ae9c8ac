/* Small functions for the Lua layer, in the table `internal`. */
#include "bind/map/region.h"
#include "bind/parts.h"
#include "core/base/spelling.h"
#include "core/formats/number.h"
#include "core/map/outline.h"

/* internal.suggest(word, names): the name in a list that `word` was meant to be, or nil. */
static int suggest(lua_State *L) {
    wf_guess guess = {.word = wfl_check_text(L, 1, "word")};
    size_t count = wfl_check_list(L, 2, "names");
    for (size_t i = 1; i <= count; i++) {
        lua_rawgeti(L, 2, (int)i);
        wf_guess_offer(&guess, wfl_check_text(L, -1, "names"));
        lua_pop(L, 1);
    }
    lua_pushstring(L, guess.best.bytes);
    return 1;
}

/* internal.describe(value): the value as a message shows it. */
static int describe(lua_State *L) {
    lua_pushstring(L, wfl_describe(L, 1).text);
    return 1;
}

/* internal.held(): the bytes of core memory and rule sets that this Lua state holds. */
static int held(lua_State *L) {
    wfl_push_integer(L, (int64_t)wfl_allocator(L)->held);
    return 1;
}

/* internal.take_mistake(): the place and cause of the latest bad argument, and the key that was
 * meant, if any has been raised since this was last called. */
static int take_mistake(lua_State *L) {
    wfl_argument_error error = wfl_state_of(L)->last_error;
    wfl_state_of(L)->last_error.place.text[0] = '\0';
    lua_pushstring(L, error.place.text);
    lua_pushstring(L, error.cause);
    lua_pushstring(L, error.meant);
    return error.place.text[0] ? 3 : 0;
}

/* internal.check_size(width, height): raises if no map can be that large. */
static int check_size(lua_State *L) {
    double width = fmin(wfl_check_nonnegative(L, 1, "width"), 0x1p53);
    double height = fmin(wfl_check_nonnegative(L, 2, "height"), 0x1p53);
    wf_frame frame = {.offset = WF_NO_OFFSET};
    wfl_size_frame(L, &frame, (int64_t)width, (int64_t)height);
    return 0;
}

/* internal.number_text(number): the same text on every runtime, and in every locale. */
static int number_text(lua_State *L) {
    wf_numeral numeral = wf_write_number(wfl_check_finite(L, 1, "number"));
    lua_pushlstring(L, numeral.bytes, numeral.length);
    return 1;
}

/* internal.precedes(a, b): `a < b` in byte order, whatever the locale. */
static int precedes(lua_State *L) {
    lua_pushboolean(L, wf_text_compare(wfl_check_text(L, 1, "a"), wfl_check_text(L, 2, "b")) < 0);
    return 1;
}

/* internal.count_tiles(text): the cells of such a row, or nil if it is not UTF-8. */
static int count_tiles(lua_State *L) {
    size_t count = 0;
    if (wf_count_characters(wfl_check_text(L, 1, "text"), &count)) {
        wfl_push_integer(L, (int64_t)count);
    } else {
        lua_pushnil(L);
    }
    return 1;
}

/* internal.border(region, map): the cells that have wf_border_sides, and a list of those. The map
 * gives the terrain, and may be nil. */
static int border(lua_State *L) {
    const wf_region *region = wfl_check(L, 1, "region", &wfl_region_type);
    const wf_map *map = lua_isnoneornil(L, 2) ? NULL : wfl_check_map(L, 2, "map");
    if (map && !wf_frame_equal(&map->frame, &region->frame)) {
        wfl_fail(L, "region: it belongs to a map of another shape");
    }
    lua_newtable(L);
    lua_newtable(L);
    int count = 0;
    for (const wf_run *run = region->runs; run < region->runs + region->run_count; run++) {
        for (wf_index index = run->first; index < run->end; index++) {
            unsigned sides = wf_border_sides(region, map ? map->terrain : NULL, index);
            if (sides != 0) {
                wfl_push_index(L, &region->frame, index);
                lua_rawseti(L, -3, ++count);
                wfl_push_integer(L, sides);
                lua_rawseti(L, -2, count);
            }
        }
    }
    return 2;
}

void wfl_open_internals(lua_State *L) {
    static const luaL_Reg internals[] = {
        {"suggest", suggest},
        {"describe", describe},
        {"unknown_key", wfl_unknown_key},
        {"held", held},
        {"take_mistake", take_mistake},
        {"check_size", check_size},
        {"number_text", number_text},
        {"precedes", precedes},
        {"count_tiles", count_tiles},
        {"border", border},
        {NULL, NULL},
    };
    wfl_set_internals(L, internals);
}
