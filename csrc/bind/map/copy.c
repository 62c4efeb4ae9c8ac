/* map:copy() */
#include "bind/map/map.h"
#include "bind/parts.h"
#include "core/map/links.h"

/* Positions on the stack. */
enum {
    MAP = 1,
    COPY,
    STORE,  /* of the copy */
    COPIES, /* of tables, by their originals */
    PENDING /* a list of the originals whose copies are still empty */
};

/* Replaces a table on top of the stack with its copy, and leaves any other value. */
static void replace_with_copy(lua_State *L, int *pending) {
    if (!lua_istable(L, -1)) {
        return;
    }
    lua_pushvalue(L, -1);
    lua_rawget(L, COPIES);
    if (lua_isnil(L, -1)) {
        lua_pop(L, 1);
        lua_pushvalue(L, -1);
        lua_rawseti(L, PENDING, ++*pending);
        lua_newtable(L);
        lua_pushvalue(L, -2);
        lua_pushvalue(L, -2);
        lua_rawset(L, COPIES);
    }
    lua_replace(L, -2);
}

/* A finalizer is not passed on: it would free twice, and in a script run unmetered. */
static void share_metatable(lua_State *L, int original, int copy) {
    if (lua_getmetatable(L, original)) {
        lua_pushliteral(L, "__gc");
        lua_rawget(L, -2);
        bool finalizes = !lua_isnil(L, -1);
        lua_pop(L, finalizes ? 2 : 1);
        if (!finalizes) {
            lua_setmetatable(L, copy);
        }
    }
}

/* Works from a list and not by recursion, so that neither depth nor cycles matter. */
static void fill_copies(lua_State *L, int pending) {
    const int original = PENDING + 1;
    const int copy = PENDING + 2;
    while (pending > 0) {
        lua_settop(L, PENDING);
        lua_rawgeti(L, PENDING, pending--);
        lua_pushvalue(L, original);
        lua_rawget(L, COPIES);
        uint64_t count = 1;
        for (lua_pushnil(L); lua_next(L, original); count++) {
            replace_with_copy(L, &pending);
            lua_pushvalue(L, -2);
            replace_with_copy(L, &pending);
            lua_insert(L, -2);
            lua_rawset(L, copy);
        }
        share_metatable(L, original, copy);
        wfl_charge(L, count);
    }
}

static uint64_t work_of(const wf_map *map) {
    uint64_t blocks = 1 + map->layers.blocks.count + map->edges.blocks.count;
    uint64_t work = wf_frame_size(&map->frame) * blocks + map->terrain_counts.count;
    for (size_t n = 0; n < map->links.blocks.count; n++) {
        const wf_links *links = map->links.blocks.items[n];
        work += links->count + links->bucket_count;
    }
    return work;
}

static int map_copy(lua_State *L) {
    const wf_map *map = wfl_self_map(L);
    lua_settop(L, MAP);
    wfl_charge(L, work_of(map));
    wfl_push_map_copy(L, map);
    wfl_push_store(L, COPY);
    lua_newtable(L);
    lua_newtable(L);
    int pending = 0;
    for (const char *const *key = wfl_stored_fields; *key; key++) {
        lua_getfield(L, MAP, *key);
        replace_with_copy(L, &pending);
        lua_setfield(L, STORE, *key);
    }
    fill_copies(L, pending);
    lua_settop(L, COPY);
    return 1;
}

void wfl_open_map_copy(lua_State *L) {
    static const luaL_Reg methods[] = {{"copy", map_copy}, {NULL, NULL}};
    wfl_add_methods(L, &wfl_map_type, methods);
}
