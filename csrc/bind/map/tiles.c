#include "bind/map/tiles.h"

#include "bind/grid/frame.h"
#include "bind/map/map.h"
#include "core/formats/number.h"

enum {
    SMALL_NUMBERS = 256
};

typedef struct reader {
    wf_map *map;
    int tiles, legend, known; /* positions on the stack; `legend` may hold nil */
    /* One more than the terrain of each value that has been seen: here for small whole numbers,
     * and in the table `known` for all others. */
    int32_t small[SMALL_NUMBERS];
} reader;

/* Pushes row `n`, counted from 1. */
static void push_row(lua_State *L, int tiles, int n) {
    lua_rawgeti(L, tiles, n);
    if (!lua_istable(L, -1)) {
        wfl_expected(L, -1, wfl_format("tiles[%d]", n).text,
                     lua_type(L, -1) == LUA_TSTRING ? "a list (for text, use the key rows)"
                                                    : "a list: one row of tiles");
    }
}

/* Looks at every key, since a row with a nil in it, or that counts from 0, would lose tiles. */
static size_t measure_row(lua_State *L, int tiles, int n) {
    push_row(L, tiles, n);
    size_t width = wfl_check_list(L, -1, wfl_format("tiles[%d]", n).text);
    lua_pop(L, 1);
    return width;
}

/* Pushes the name that the value at `at` has without a legend, or nil. */
static void push_own_name(lua_State *L, int at) {
    double number = wfl_to_number(L, at);
    if (fabs(number) < 0x1p53 && floor(number) == number) {
        lua_pushstring(L, wf_write_integer((int64_t)number).bytes);
    } else if (lua_type(L, at) == LUA_TSTRING) {
        lua_pushvalue(L, at);
    } else {
        lua_pushnil(L);
    }
}

/* The terrain of the value on top of the stack, which has not been seen yet. */
static wf_terrain look_up(lua_State *L, const reader *self, wf_spot spot) {
    int value = lua_gettop(L);
    wfl_string place = wfl_format("tiles[%d][%d]", spot.y + 1, spot.x + 1);
    if (lua_isnil(L, value) || !lua_rawequal(L, value, value)) {
        wfl_expected(L, value, place.text, "a tile, or false for a hole");
    }
    bool has_legend = !lua_isnil(L, self->legend);
    if (has_legend) {
        lua_pushvalue(L, value);
        lua_gettable(L, self->legend);
        if (lua_isnil(L, -1) && lua_type(L, value) == LUA_TNUMBER) { /* JSON has only text keys */
            lua_pop(L, 1);
            push_own_name(L, value);
            lua_gettable(L, self->legend);
        }
    } else {
        push_own_name(L, value);
    }
    wf_terrain terrain = WF_HOLE;
    if (!lua_isnil(L, -1)) {
        place = has_legend ? wfl_format("legend[%s]", wfl_describe(L, value).text) : place;
        terrain = wfl_define_terrain(L, -1, place.text, self->map);
    } else if (has_legend && lua_toboolean(L, value)) {
        wfl_fail(L, "%s: %s is not in the legend", place.text, wfl_describe(L, value).text);
    } else if (lua_toboolean(L, value)) {
        wfl_expected(L, value, place.text, "a name, a whole number or false, or else a legend");
    }
    lua_pop(L, 1);
    return terrain;
}

static wf_terrain read_tile(lua_State *L, reader *self, wf_spot spot) {
    double number = wfl_to_number(L, -1);
    if (number >= 0 && number < SMALL_NUMBERS && (int)number == number) {
        int32_t *known = &self->small[(int)number];
        *known = *known ? *known : look_up(L, self, spot) + 1;
        return (wf_terrain)(*known - 1);
    }
    lua_pushvalue(L, -1);
    lua_rawget(L, self->known);
    int32_t known = (int32_t)lua_tointeger(L, -1);
    lua_pop(L, 1);
    if (known == 0) {
        known = look_up(L, self, spot) + 1;
        lua_pushvalue(L, -1);
        lua_pushinteger(L, known);
        lua_rawset(L, self->known);
    }
    return (wf_terrain)(known - 1);
}

wf_map *wfl_map_from_tiles(lua_State *L, int table, wf_frame frame) {
    table = lua_absindex(L, table);
    int top = lua_gettop(L);
    reader self = {.tiles = top + 1, .legend = top + 2, .known = top + 3};
    lua_getfield(L, table, "tiles");
    lua_getfield(L, table, "legend");
    lua_newtable(L);
    if (!lua_isnil(L, self.legend)) {
        wfl_check_table(L, self.legend, "legend");
    }
    size_t height = wfl_check_list(L, self.tiles, "tiles");
    size_t width = height ? measure_row(L, self.tiles, 1) : 0;
    wfl_size_frame(L, &frame, (int64_t)width, (int64_t)height);
    /* Ragged rows are refused before a map of their size is made. */
    for (int n = 2; n <= frame.height; n++) {
        size_t found = measure_row(L, self.tiles, n);
        if (found != width) {
            wfl_fail(L, "tiles[%d]: %zu cells, but the first row has %d", n, found, frame.width);
        }
    }
    self.map = wfl_new_map(L, &frame);
    wf_terrain *out = wf_map_begin_fill(self.map);
    for (wf_spot spot = {0, 0}; spot.y < frame.height; spot.y++) {
        push_row(L, self.tiles, spot.y + 1);
        for (spot.x = 0; spot.x < frame.width; spot.x++) {
            lua_rawgeti(L, -1, spot.x + 1);
            *out++ = read_tile(L, &self, spot);
            lua_pop(L, 1);
        }
        lua_pop(L, 1);
    }
    wf_map_end_fill(self.map);
    lua_replace(L, self.tiles);
    lua_settop(L, self.tiles);
    return self.map;
}

int wfl_map_tiles(lua_State *L) {
    const wf_map *map = wfl_self_map(L);
    const wf_frame *frame = &map->frame;
    wfl_check_no_more(L, 1, "map:tiles()");
    wfl_charge_list(L, wf_frame_size(frame), "map");
    lua_settop(L, 1);
    lua_newtable(L); /* at 2: the names by number, so that each is hashed once */
    lua_createtable(L, frame->height, 0);
    const wf_terrain *terrain = map->terrain;
    for (int row = 1; row <= frame->height; row++) {
        lua_createtable(L, frame->width, 0);
        for (int col = 1; col <= frame->width; col++) {
            wf_terrain id = *terrain++;
            lua_rawgeti(L, 2, id);
            if (lua_isnil(L, -1)) {
                lua_pop(L, 1);
                wfl_push_terrain(L, map, id);
                lua_pushvalue(L, -1);
                lua_rawseti(L, 2, id);
            }
            lua_rawseti(L, -2, col);
        }
        lua_rawseti(L, -2, row);
    }
    return 1;
}
