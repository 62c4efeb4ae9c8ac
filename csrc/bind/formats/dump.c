#include "bind/formats/dump.h"

#include "bind/formats/plain.h"
#include "bind/formats/scratch.h"
#include "bind/geometry/layout.h"
#include "bind/map.h"
#include "bind/state.h"
#include "core/formats/dump_rows.h"

typedef struct dumper {
    const wf_map *map;
    uint64_t edits; /* the map's, when the dump began */
    wfl_scratch *scratch;
} dumper;

/* A finalizer can run in any Lua call, and could leave the legend out of date. */
static void check_unchanged(lua_State *L, const dumper *self) {
    if (self->map->edits != self->edits) {
        wfl_fail(L, "map: a finalizer edited the map while it was being dumped");
    }
}

static void dump_frame(lua_State *L) {
    static const char *const keys[] = {"grid", "offset", "origin", "width", "height"};
    for (size_t i = 0; i < WF_COUNT(keys); i++) {
        lua_getfield(L, 1, keys[i]);
        lua_setfield(L, -2, keys[i]);
    }
    lua_getfield(L, 1, "wraps");
    lua_setfield(L, -2, "wrap");
}

/* Also sets the format: the oldest that can hold the map, so that older versions can read it. */
static void dump_layout(lua_State *L) {
    lua_getfield(L, 1, "layout");
    const wf_layout *layout = wfl_check(L, -1, "layout", &wfl_layout_type);
    lua_pushinteger(L, layout->turns ? 2 : 1);
    lua_setfield(L, -3, "format");
    lua_getfield(L, -1, "dump");
    lua_insert(L, -2);
    lua_call(L, 1, 1);
    wfl_to_plain(L, "layout");
    lua_setfield(L, -2, "layout");
}

/* Pushes a name as plain data. The scratch holds it meanwhile, since the map's copy could go. */
static void push_name(lua_State *L, const dumper *self, const wf_names *names, uint32_t id) {
    wf_text name = wf_names_text(names, id);
    wfl_must(L, wf_append(self->map->allocator, &self->scratch->bytes, name.bytes, name.length));
    wfl_push_bytes(L, self->scratch);
    wfl_to_plain(L, "name");
}

static void dump_legend(lua_State *L, const dumper *self) {
    const wf_legend *legend = &self->scratch->legend;
    lua_newtable(L);
    for (uint32_t terrain = 0; terrain < self->map->census.count; terrain++) {
        check_unchanged(L, self);
        if (self->map->census.items[terrain] > 0) {
            lua_pushlstring(L, legend->symbols[terrain].bytes, legend->symbol_size);
            if (terrain == WF_HOLE) {
                lua_pushboolean(L, false);
            } else {
                push_name(L, self, &self->map->terrain_names, terrain);
            }
            lua_rawset(L, -3);
        }
    }
    lua_setfield(L, -2, "legend");
}

/* Sets `rows` of the table on top of the stack: an overlay's, or without a codec the terrain's. */
static void dump_rows(lua_State *L, const dumper *self, const wf_overlay_codec *codec,
                      const void *block) {
    const wf_map *map = self->map;
    wfl_scratch *scratch = self->scratch;
    lua_createtable(L, map->frame.height, 0);
    for (int32_t y = 0; y < map->frame.height; y++) {
        check_unchanged(L, self);
        wfl_must(L, codec ? codec->write_row(map, block, y, &scratch->bytes)
                          : wf_write_terrain_row(map, &scratch->legend, y, &scratch->bytes));
        wfl_charge(L, scratch->bytes.count);
        wfl_push_bytes(L, scratch);
        lua_rawseti(L, -2, y + 1);
    }
    lua_setfield(L, -2, "rows");
}

/* An overlay that was written and then cleared leaves no trace. */
static void dump_overlays(lua_State *L, const dumper *self, const wf_overlay_codec *codec) {
    const wf_overlays *overlays = codec->overlays(self->map);
    wfl_charge(L, overlays->blocks.count * (uint64_t)wf_frame_size(&self->map->frame));
    wf_named entries[WF_MAX_OVERLAYS];
    size_t count = 0;
    for (uint32_t id = 1; id <= overlays->blocks.count; id++) {
        if (!codec->is_blank(self->map, overlays->blocks.items[id - 1])) {
            entries[count++] = (wf_named){wf_names_text(&overlays->names, id), id};
        }
    }
    if (count == 0) {
        return;
    }
    wf_sort_by_name(entries, count);
    lua_createtable(L, (int)count, 0);
    for (size_t i = 0; i < count; i++) {
        lua_createtable(L, 0, 2);
        push_name(L, self, &overlays->names, entries[i].id);
        lua_setfield(L, -2, "name");
        dump_rows(L, self, codec, overlays->blocks.items[entries[i].id - 1]);
        lua_rawseti(L, -2, (int)i + 1);
    }
    lua_setfield(L, -2, codec->name);
}

static void dump_table(lua_State *L, const char *key) {
    int dump = lua_gettop(L);
    lua_getfield(L, 1, key);
    lua_pushnil(L);
    if (lua_next(L, -2)) {
        lua_pop(L, 2);
        wfl_to_plain(L, key);
        lua_setfield(L, dump, key);
    }
    lua_settop(L, dump);
}

int wfl_dump_map(lua_State *L) {
    const wf_map *map = wfl_self_map(L);
    wfl_charge(L, wf_frame_size(&map->frame) + map->census.count);
    dumper self = {.map = map, .scratch = wfl_new_scratch(L)};
    self.edits = map->edits;
    wfl_must(L, wf_choose_legend(map, &self.scratch->legend));

    lua_newtable(L);
    dump_frame(L);
    dump_layout(L);
    dump_legend(L, &self);
    dump_rows(L, &self, NULL, NULL);
    for (size_t i = 0; i < WF_COUNT(wf_overlay_codecs); i++) {
        dump_overlays(L, &self, &wf_overlay_codecs[i]);
    }
    dump_table(L, "objects");
    dump_table(L, "properties");
    check_unchanged(L, &self);
    wfl_clear_scratch(self.scratch);
    return 1;
}
