/* map:edges and map:links: what a game needs to draw them. */
#include <string.h>

#include "bind/cell.h"
#include "bind/geometry/open.h"
#include "bind/map.h"
#include "bind/state.h"
#include "core/map/edges.h"
#include "core/map/links.h"

/* Each appends the entries of one name to the list on top of the stack. */
typedef void lister(lua_State *L, const wf_frame *frame, const void *block);

static void push_index(lua_State *L, const wf_frame *frame, wf_index index) {
    wfl_push_cell(L, frame->grid, wf_index_cell(frame, index));
}

/* Moves the value on top of the stack to the end of the list below it. */
static void append(lua_State *L, int *count) {
    if (++*count > WFL_MAX_LIST) {
        wfl_fail(L, "map: too many of one name for a list (the limit is %d)", WFL_MAX_LIST);
    }
    lua_rawseti(L, -2, *count);
    wfl_charge(L, 1);
}

static void list_edges(lua_State *L, const wf_frame *frame, const void *block) {
    const uint8_t *edges = block;
    int count = 0;
    wfl_charge(L, wf_frame_size(frame));
    for (wf_index a = 0; a < wf_frame_size(frame); a++) {
        for (unsigned sides = edges[a], side = 0; sides != 0; side++) {
            if (!(sides >> side & 1)) {
                continue;
            }
            wf_index b = wf_frame_step(frame, wf_index_spot(frame, a), (int)side);
            sides &= ~wf_shared_sides(frame, a, b);
            if (a < b) {
                lua_createtable(L, 2, 0);
                push_index(L, frame, a);
                lua_rawseti(L, -2, 1);
                push_index(L, frame, b);
                lua_rawseti(L, -2, 2);
                append(L, &count);
            }
        }
    }
}

/* A finalizer may edit the links at any push, so each is read afresh and copied. */
static void list_links(lua_State *L, const wf_frame *frame, const void *block) {
    const wf_links *links = block;
    int count = 0;
    wfl_charge(L, links->shelf_count);
    for (size_t shelf = 0; shelf < links->shelf_count; shelf++) {
        for (size_t i = 0; i < links->shelves[shelf][WF_LEAVING].count; i++) {
            wf_link link = links->shelves[shelf][WF_LEAVING].items[i];
            lua_createtable(L, 0, 3);
            push_index(L, frame, link.here);
            lua_setfield(L, -2, "from");
            push_index(L, frame, link.there);
            lua_setfield(L, -2, "to");
            wfl_push_cost(L, wf_paid(link.cost));
            lua_setfield(L, -2, "cost");
            append(L, &count);
        }
    }
}

/* Pushing text can run a finalizer that frees the name, so this pushes a copy. */
static void push_name(lua_State *L, const wf_names *names, uint32_t id) {
    size_t room = wf_names_text(names, id).length;
    char *copy = lua_newuserdata(L, room);
    wf_text name = wf_names_text(names, id);
    room = WF_MIN(room, name.length);
    lua_pushlstring(L, memcpy(copy, name.bytes, room), room);
    lua_remove(L, -2);
}

/* Names that are on no cell any more are left out. */
static int push_by_name(lua_State *L, const wf_map *map, const wf_overlays *overlays,
                        lister *list) {
    lua_newtable(L);
    for (uint32_t id = 1; id <= overlays->blocks.count; id++) {
        push_name(L, &overlays->names, id);
        lua_newtable(L);
        list(L, &map->frame, overlays->blocks.items[id - 1]);
        if (lua_rawlen(L, -1) > 0) {
            lua_rawset(L, -3);
        } else {
            lua_pop(L, 2);
        }
    }
    return 1;
}

static int map_edges(lua_State *L) {
    const wf_map *map = wfl_self_map(L);
    return push_by_name(L, map, &map->edges, list_edges);
}

static int map_links(lua_State *L) {
    const wf_map *map = wfl_self_map(L);
    return push_by_name(L, map, &map->links, list_links);
}

void wfl_open_listing(lua_State *L) {
    static const luaL_Reg methods[] = {{"edges", map_edges}, {"links", map_links}, {NULL, NULL}};
    wfl_add_methods(L, &wfl_map_type, methods);
}
