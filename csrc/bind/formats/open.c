#include "bind/cell.h"
#include "bind/formats/decode.h"
#include "bind/formats/dump.h"
#include "bind/formats/filler.h"
#include "bind/formats/load_options.h"
#include "bind/formats/scratch.h"
#include "bind/frame.h"
#include "bind/map.h"
#include "bind/module.h"
#include "bind/region.h"
#include "core/formats/border.h"
#include "core/formats/number.h"

/* internal.check_size(width, height): raises if no map can be that large. */
static int check_size(lua_State *L) {
    double width = fmin(wfl_check_extent(L, 1, "width"), 0x1p53);
    double height = fmin(wfl_check_extent(L, 2, "height"), 0x1p53);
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
                wfl_push_cell(L, region->frame.grid, wf_index_cell(&region->frame, index));
                lua_rawseti(L, -3, ++count);
                wfl_push_integer(L, sides);
                lua_rawseti(L, -2, count);
            }
        }
    }
    return 2;
}

void wfl_open_formats(lua_State *L) {
    static const luaL_Reg map_methods[] = {{"dump", wfl_dump_map}, {NULL, NULL}};
    static const luaL_Reg internals[] = {
        {"check_size", check_size},
        {"check_load_options", wfl_check_load_options},
        {"number_text", number_text},
        {"precedes", precedes},
        {"count_tiles", count_tiles},
        {"border", border},
        {NULL, NULL},
    };
    wfl_define(L, &wfl_scratch_type);
    wfl_add_methods(L, &wfl_map_type, map_methods);
    wfl_set_internals(L, internals);
    wfl_open_decoders(L);
    wfl_open_filler(L);
}
