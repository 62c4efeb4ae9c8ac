#include "bind/map/rows.h"

#include "bind/grid/frame.h"
#include "bind/map/map.h"
#include "core/formats/cursor.h"

typedef struct reader {
    wf_map *map;
    int legend;         /* its position on the stack, or 0 */
    bool by_code_point; /* the legend names a part of a character, such as half a flag */
    int32_t ascii[128]; /* one more than each character's terrain, once it has been seen */
} reader;

/* Pushes row `n`, counted from 1, and returns its width, which must be `width` unless that is 0. */
static size_t push_row(lua_State *L, const reader *self, int rows, size_t n, size_t width,
                       wf_text *row) {
    lua_rawgeti(L, rows, (int)n);
    if (lua_type(L, -1) != LUA_TSTRING) {
        wfl_expected(L, -1, wfl_format("rows[%d]", (int)n).text,
                     lua_istable(L, -1) ? "a string (for lists, use the key tiles)" : "a string");
    }
    *row = wfl_check_text(L, -1, "rows");
    wfl_charge(L, row->length);
    size_t found = 0;
    if (!wf_count_characters(*row, &found)) {
        wfl_fail(L, "rows[%d]: character %zu is not UTF-8 text", (int)n, found + 1);
    }
    if (self->by_code_point) {
        found = 0;
        for (size_t at = 0; at < row->length; at += wf_code_point_size(*row, at)) {
            found++;
        }
    }
    if (width > 0 && found != width) {
        wfl_fail(L, "rows[%d]: %zu cells, but the first row has %zu", (int)n, found, width);
    }
    return found;
}

static wf_terrain look_up(lua_State *L, const reader *self, wf_text character, wf_spot spot) {
    wfl_push_text(L, character);
    if (self->legend) {
        lua_gettable(L, self->legend);
    }
    if (lua_isnil(L, -1)) {
        wf_tile tile = wf_spot_tile(&self->map->frame, spot);
        wfl_fail(L, "rows[%d]: %s at tile %d,%d is not in the legend", spot.y + 1,
                 wfl_quote(character).text, tile.col, tile.row);
    }
    wfl_string place = {"rows"};
    if (lua_type(L, -1) != LUA_TSTRING && lua_toboolean(L, -1)) {
        place = wfl_format("legend[%s]", wfl_quote(character).text);
    }
    wf_terrain terrain = wfl_define_terrain(L, -1, place.text, self->map);
    lua_pop(L, 1);
    return terrain;
}

static void read_row(lua_State *L, reader *self, wf_text row, int32_t y) {
    wf_spot spot = {0, y};
    for (size_t at = 0; at < row.length; spot.x++) {
        size_t size =
            self->by_code_point ? wf_code_point_size(row, at) : wf_character_size(row, at);
        wf_text character = {row.bytes + at, size};
        int32_t unseen = 0;
        int32_t *known = character.length == 1 ? &self->ascii[(int)row.bytes[at]] : &unseen;
        if (*known == 0) {
            *known = look_up(L, self, character, spot) + 1;
        }
        wf_map_put(self->map, wf_spot_index(&self->map->frame, spot), 1, (wf_terrain)(*known - 1));
        at += character.length;
    }
}

static void check_legend(lua_State *L, reader *self) {
    int legend = self->legend;
    wfl_check_table(L, legend, "legend");
    for (lua_pushnil(L); lua_next(L, legend); lua_pop(L, 1)) {
        size_t length = 0;
        const char *key = lua_type(L, -2) == LUA_TSTRING ? lua_tolstring(L, -2, &length) : "";
        if (length == 0 || wf_character_size((wf_text){key, length}, 0) != length) {
            wfl_expected(L, -2, "legend",
                         "keys that are strings of one character, as in { [\"#\"] = \"wall\" }");
        }
        self->by_code_point |= wf_is_joining_part((wf_text){key, length});
    }
}

wf_map *wfl_map_from_rows(lua_State *L, int table, wf_frame frame) {
    table = lua_absindex(L, table);
    lua_getfield(L, table, "rows");
    int rows = lua_gettop(L);
    reader self = {.legend = wfl_field(L, table, "legend") ? rows + 1 : 0};
    if (self.legend) {
        check_legend(L, &self);
    }
    size_t height = wfl_check_list(L, rows, "rows");
    wf_text row = {0};
    size_t width = height ? push_row(L, &self, rows, 1, 0, &row) : 0;
    wfl_size_frame(L, &frame, (int64_t)width, (int64_t)height);
    /* Ragged rows are refused before a map of their size is made. */
    for (size_t n = 2; n <= height; n++) {
        push_row(L, &self, rows, n, width, &row);
        lua_pop(L, 1);
    }
    self.map = wfl_new_map(L, &frame);
    for (size_t n = 1; n <= height; n++) {
        push_row(L, &self, rows, n, width, &row);
        read_row(L, &self, row, (int32_t)n - 1);
        lua_pop(L, 1);
    }
    lua_replace(L, rows);
    lua_settop(L, rows);
    return self.map;
}
