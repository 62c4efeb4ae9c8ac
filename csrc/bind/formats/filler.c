/* Filler: how the readers in Lua fill a new map from packed gids and from shapes. */
#include "core/formats/filler.h"
#include "bind/layout/layout.h"
#include "bind/map/map.h"
#include "bind/parts.h"
#include "core/formats/gids.h"
#include "core/formats/raster.h"

typedef struct wfl_filler {
    wf_filler gids;
    wf_raster shapes;
} wfl_filler;

static const wfl_type filler_type;

static wfl_filler *self_filler(lua_State *L) {
    wfl_filler *self = wfl_self(L, &filler_type);
    if (self->gids.definitions.count == 0) {
        wfl_fail(L, "self: this Filler has finished");
    }
    return self;
}

/* internal.filler(map, empty), for a map of holes. */
static int filler_new(lua_State *L) {
    wfl_check_map(L, 1, "map");
    wf_map *map = wfl_map_to_edit(L, 1);
    wf_terrain empty = wfl_define_terrain(L, 2, "empty", map);
    wfl_filler *self = wfl_new(L, &filler_type, sizeof *self);
    wfl_must(L, wf_filler_start(&self->gids, map));
    if (empty != WF_HOLE) {
        wf_filler_set_all(&self->gids, empty);
    }
    wfl_charge(L, wf_frame_size(&map->frame));
    return 1;
}

/* filler:set_all(terrain) */
static int filler_set_all(lua_State *L) {
    wf_filler *filler = &self_filler(L)->gids;
    wf_filler_set_all(filler, wfl_define_terrain(L, 2, "map", filler->map));
    return 0;
}

/* filler:define(gid, terrain, unnamed, numbers). A gid whose terrain is nil is skipped, and one
 * that is `unnamed` does not replace one that is not. `numbers` is by the name of a layer. */
static int filler_define(lua_State *L) {
    wf_filler *filler = &self_filler(L)->gids;
    uint32_t gid = (uint32_t)wfl_check_integer(L, 2, "gid", 1, (int32_t)WF_GID_MASK);
    if (lua_isnoneornil(L, 3)) {
        wfl_must(L, wf_filler_define(filler, gid, WF_HOLE, WF_SKIPPED));
        return 0;
    }
    wf_terrain terrain = wfl_define_terrain(L, 3, "map", filler->map);
    wfl_must(L,
             wf_filler_define(filler, gid, terrain, lua_toboolean(L, 4) ? WF_UNNAMED : WF_NAMED));
    if (lua_isnoneornil(L, 5)) {
        return 0;
    }
    wfl_check_table(L, 5, "numbers");
    for (lua_pushnil(L); lua_next(L, 5); lua_pop(L, 1)) {
        wf_text layer = wfl_check_text(L, -2, "numbers");
        wf_status status =
            wf_filler_add_number(filler, layer, wfl_check_finite(L, -1, layer.bytes));
        if (status == WF_TOO_LARGE) {
            wfl_fail(L, "too many numeric properties (the limit is %d)", WF_MAX_OVERLAYS);
        }
        wfl_must(L, status);
    }
    return 0;
}

static int filler_forget(lua_State *L) {
    wfl_must(L, wf_filler_forget(&self_filler(L)->gids));
    return 0;
}

/* Packed gids come as a string, or as the bare userdata of a decoder. */
static wf_text check_packed(lua_State *L, int at) {
    if (lua_type(L, at) == LUA_TUSERDATA && !wfl_type_of(L, at)) {
        return (wf_text){lua_touserdata(L, at), (size_t)lua_rawlen(L, at)};
    }
    return wfl_check_text(L, at, "packed");
}

/* filler:put(packed, x, y, width, done) fills a rectangle whose corner is counted from the
 * map's first tile, but for its first `done` cells. It returns nothing, or a gid that needs a
 * definition and how many cells are done. */
static int filler_put(lua_State *L) {
    wf_filler *filler = &self_filler(L)->gids;
    const wf_frame *frame = &filler->map->frame;
    wf_text packed = check_packed(L, 2);
    int32_t x = wfl_check_integer(L, 3, "x", 0, frame->width - 1);
    int32_t y = wfl_check_integer(L, 4, "y", 0, frame->height - 1);
    int32_t width = wfl_check_integer(L, 5, "width", 1, frame->width - x);
    size_t room = (size_t)width * (size_t)(frame->height - y);
    int32_t count = (int32_t)WF_MIN(packed.length / WF_GID_BYTES, room);
    for (int32_t done = wfl_check_integer(L, 6, "done", 0, count); done < count;) {
        wf_index first = wf_spot_index(frame, (wf_spot){x + done % width, y + done / width});
        uint32_t wanted = (uint32_t)WF_MIN(width - done % width, count - done);
        uint32_t placed =
            wf_filler_put(filler, first, wanted, packed.bytes + (size_t)done * WF_GID_BYTES);
        done += (int32_t)placed;
        if (placed < wanted) {
            wfl_push_integer(L,
                             wf_get_gid(packed.bytes + (size_t)done * WF_GID_BYTES) & WF_GID_MASK);
            wfl_push_integer(L, done);
            return 2;
        }
    }
    return 0;
}

static double pop_coordinate(lua_State *L) {
    double value = lua_tonumber(L, -1);
    lua_pop(L, 1);
    return value;
}

/* filler:put_shape(shape, points, layout, terrain), where the points are x1, y1, x2, y2, ... */
static int filler_put_shape(lua_State *L) {
    static const char *const shapes[] = {"polygon", "polyline", "ellipse", NULL};
    wfl_filler *self = self_filler(L);
    wf_map *map = self->gids.map;
    wf_raster_shape shape = (wf_raster_shape)wfl_check_choice(L, 2, "shape", shapes);
    wfl_check_table(L, 3, "points");
    const wf_layout *layout = wfl_check(L, 4, "layout", &wfl_layout_type);
    wfl_must_draw(L, "layout", layout, &map->frame);
    wf_terrain terrain = wfl_define_terrain(L, 5, "map", map);
    size_t count = (size_t)lua_rawlen(L, 3) / 2;
    if (count < (shape == WF_ELLIPSE ? 3U : 1U)) {
        wfl_fail(L, "points: too few");
    }
    wfl_must(L, WF_RESERVE(map->allocator, &self->shapes.points, count));
    self->shapes.points.count = count;
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(L, 3, (int)(2 * i + 2));
        lua_rawgeti(L, 3, (int)(2 * i + 1));
        self->shapes.points.items[i].x = pop_coordinate(L);
        self->shapes.points.items[i].y = pop_coordinate(L);
    }
    wf_status status = wf_rasterize(map->allocator, &self->shapes, shape, layout, &map->frame,
                                    self->gids.terrain, terrain);
    if (status == WF_INVALID) {
        wfl_fail(L, "paint: the object reaches too far from the map");
    }
    if (status == WF_TOO_LARGE) {
        wfl_fail(L, "paint: the objects cover too many cells (the limit is %d)",
                 WF_MAX_RASTER_WORK);
    }
    wfl_must(L, status);
    return 0;
}

static void finalize(void *object) {
    wfl_filler *self = object;
    wf_filler_free(&self->gids);
    wf_raster_free(&self->shapes);
}

static int filler_finish(lua_State *L) {
    wfl_filler *self = self_filler(L);
    wf_filler_finish(&self->gids);
    finalize(self);
    *self = (wfl_filler){0};
    return 0;
}

static const luaL_Reg methods[] = {
    {"set_all", filler_set_all},
    {"define", filler_define},
    {"forget", filler_forget},
    {"put", filler_put},
    {"put_shape", filler_put_shape},
    {"finish", filler_finish},
    {NULL, NULL},
};

static const wfl_type filler_type = {.name = "Filler", .methods = methods, .finalize = finalize};

void wfl_open_filler(lua_State *L) {
    static const luaL_Reg internals[] = {{"filler", filler_new}, {NULL, NULL}};
    wfl_define(L, &filler_type);
    wfl_set_internals(L, internals);
}
