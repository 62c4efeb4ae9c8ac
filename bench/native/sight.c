/* libtcod's symmetric shadowcasting, for bench/sight.lua. libtcod clears its whole map on each
 * call, so each viewer gets a map cropped to the radius, and made before the clock starts. */
#include <lauxlib.h>
#include <libtcod/fov.h>
#include <lua.h>

typedef struct viewer {
    TCOD_Map *map;
    int x, y; /* on that map */
} viewer;

typedef struct peer {
    int radius, count;
    viewer viewers[];
} peer;

static const char *const peer_name = "native.sight";

static int clamp(int value, int least, int most) {
    value = value < least ? least : value;
    return value > most ? most : value;
}

static viewer crop(const char *tiles, int width, int height, int x, int y, int radius) {
    int left = clamp(x - radius, 0, width - 1);
    int top = clamp(y - radius, 0, height - 1);
    int across = clamp(x + radius, 0, width - 1) - left + 1;
    int down = clamp(y + radius, 0, height - 1) - top + 1;
    TCOD_Map *map = TCOD_map_new(across, down);
    for (int row = 0; map && row < down; row++) {
        for (int col = 0; col < across; col++) {
            bool clear = tiles[(top + row) * width + left + col] != 0;
            TCOD_map_set_properties(map, col, row, clear, clear);
        }
    }
    return (viewer){map, x - left, y - top};
}

static int integer_field(lua_State *L, const char *key) {
    lua_getfield(L, -1, key);
    int value = (int)lua_tointeger(L, -1);
    lua_pop(L, 1);
    return value;
}

/* peer(): computes every viewer's field of view. */
static int look(lua_State *L) {
    const peer *self = luaL_checkudata(L, 1, peer_name);
    for (const viewer *at = self->viewers; at < self->viewers + self->count; at++) {
        TCOD_map_compute_fov(at->map, at->x, at->y, self->radius, true, FOV_SYMMETRIC_SHADOWCAST);
    }
    return 0;
}

/* #peer: the cells that the viewers saw, added up. */
static int count_seen(lua_State *L) {
    const peer *self = luaL_checkudata(L, 1, peer_name);
    lua_Integer count = 0;
    for (const viewer *at = self->viewers; at < self->viewers + self->count; at++) {
        for (int i = 0; i < at->map->nbcells; i++) {
            count += at->map->cells[i].fov;
        }
    }
    lua_pushinteger(L, count);
    return 1;
}

static int release(lua_State *L) {
    peer *self = luaL_checkudata(L, 1, peer_name);
    while (self->count > 0) {
        TCOD_map_delete(self->viewers[--self->count].map);
    }
    return 0;
}

/* new(tiles, width, radius, viewers, count): a byte for each tile, 0 if opaque, and { x =, y = }
 * for each viewer. */
static int new_peer(lua_State *L) {
    size_t size = 0;
    const char *tiles = luaL_checklstring(L, 1, &size);
    int width = (int)luaL_checkinteger(L, 2);
    int radius = (int)luaL_checkinteger(L, 3);
    int count = (int)luaL_checkinteger(L, 5);
    peer *self = lua_newuserdata(L, sizeof *self + (size_t)count * sizeof(viewer));
    self->radius = radius;
    self->count = 0;
    luaL_getmetatable(L, peer_name);
    lua_setmetatable(L, -2);
    while (self->count < count) {
        lua_rawgeti(L, 4, self->count + 1);
        viewer made = crop(tiles, width, (int)size / width, integer_field(L, "x"),
                           integer_field(L, "y"), radius);
        if (!made.map) {
            return luaL_error(L, "not enough memory");
        }
        self->viewers[self->count++] = made;
        lua_pop(L, 1);
    }
    return 1;
}

int luaopen_native_sight(lua_State *L);

int luaopen_native_sight(lua_State *L) {
    static const luaL_Reg metamethods[] = {
        {"__call", look}, {"__len", count_seen}, {"__gc", release}};
    luaL_newmetatable(L, peer_name);
    for (size_t i = 0; i < sizeof metamethods / sizeof *metamethods; i++) {
        lua_pushcfunction(L, metamethods[i].func);
        lua_setfield(L, -2, metamethods[i].name);
    }
    lua_pushcfunction(L, new_peer);
    return 1;
}
