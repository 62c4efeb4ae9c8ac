#include "bind/formats/painter.h"

#include "bind/map.h"
#include "bind/module.h"
#include "bind/rows.h"
#include "bind/state.h"
#include "core/formats/gids.h"
#include "core/formats/painter.h"

static const wfl_type painter_type;

static wf_painter *self_painter(lua_State *L) {
    wf_painter *painter = wfl_self(L, &painter_type);
    if (painter->inks.count == 0) {
        wfl_fail(L, "self: this Painter has finished");
    }
    return painter;
}

/* internal.painter(map, empty) */
static int painter_new(lua_State *L) {
    wfl_check_map(L, 1, "map");
    wf_map *map = wfl_map_to_edit(L, 1);
    wf_terrain empty = wfl_define_terrain(L, 2, "empty", map);
    wfl_must(L, wf_painter_start(wfl_new(L, &painter_type, sizeof(wf_painter)), map, empty));
    wfl_charge(L, wf_frame_size(&map->frame));
    return 1;
}

/* painter:add_ink(gid, terrain, named, numbers), where `numbers` is by the name of a layer. */
static int painter_add_ink(lua_State *L) {
    wf_painter *painter = self_painter(L);
    int32_t gid = wfl_check_integer(L, 2, "gid", 1, (int32_t)WF_GID_MASK);
    wf_terrain terrain = wfl_define_terrain(L, 3, "map", painter->map);
    bool named = wfl_check_boolean(L, 4, "named");
    wfl_check_table(L, 5, "numbers");
    wfl_must(L, wf_painter_add_ink(painter, (uint32_t)gid, terrain, named));
    for (lua_pushnil(L); lua_next(L, 5); lua_pop(L, 1)) {
        wf_text layer = wfl_check_text(L, -2, "numbers");
        wf_status status =
            wf_painter_add_number(painter, layer, wfl_check_finite(L, -1, layer.bytes));
        if (status == WF_TOO_LARGE) {
            wfl_fail(L, "too many numeric properties (the limit is %d)", WF_MAX_OVERLAYS);
        }
        wfl_must(L, status);
    }
    return 0;
}

/* Packed gids come as a string, or as the bare userdata of a decoder. */
static wf_text check_packed(lua_State *L, int at) {
    if (lua_type(L, at) == LUA_TUSERDATA && !wfl_type_of(L, at)) {
        return (wf_text){lua_touserdata(L, at), (size_t)lua_rawlen(L, at)};
    }
    return wfl_check_text(L, at, "packed");
}

/* painter:paint(packed, x, y, width, done) paints a rectangle whose corner is counted from the
 * map's first tile, but for its first `done` cells. It returns nothing, or a gid that needs an ink
 * and how many cells are done. */
static int painter_paint(lua_State *L) {
    wf_painter *painter = self_painter(L);
    const wf_frame *frame = &painter->map->frame;
    wf_text packed = check_packed(L, 2);
    int32_t x = wfl_check_integer(L, 3, "x", 0, frame->width - 1);
    int32_t y = wfl_check_integer(L, 4, "y", 0, frame->height - 1);
    int32_t width = wfl_check_integer(L, 5, "width", 1, frame->width - x);
    size_t room = (size_t)width * (size_t)(frame->height - y);
    int32_t count = (int32_t)WF_MIN(packed.length / WF_GID_BYTES, room);
    for (int32_t done = wfl_check_integer(L, 6, "done", 0, count); done < count;) {
        wf_index first = wf_spot_index(frame, (wf_spot){x + done % width, y + done / width});
        uint32_t wanted = (uint32_t)WF_MIN(width - done % width, count - done);
        uint32_t painted =
            wf_paint(painter, first, wanted, packed.bytes + (size_t)done * WF_GID_BYTES);
        done += (int32_t)painted;
        if (painted < wanted) {
            wfl_push_integer(L,
                             wf_get_gid(packed.bytes + (size_t)done * WF_GID_BYTES) & WF_GID_MASK);
            wfl_push_integer(L, done);
            return 2;
        }
    }
    return 0;
}

static int painter_finish(lua_State *L) {
    wf_painter *painter = self_painter(L);
    wf_painter_finish(painter);
    wf_painter_free(painter);
    *painter = (wf_painter){0};
    return 0;
}

static void finalize(void *self) {
    wf_painter_free(self);
}

static const luaL_Reg methods[] = {{"add_ink", painter_add_ink},
                                   {"paint", painter_paint},
                                   {"finish", painter_finish},
                                   {NULL, NULL}};

static const wfl_type painter_type = {.name = "Painter", .methods = methods, .finalize = finalize};

void wfl_open_painter(lua_State *L) {
    static const luaL_Reg internals[] = {{"painter", painter_new}, {NULL, NULL}};
    wfl_define(L, &painter_type);
    wfl_set_internals(L, internals);
}
