/* The methods of Map for edges and links. */
#include <string.h>

#include "bind/map/map.h"
#include "bind/parts.h"
#include "core/map/edges.h"
#include "core/map/links.h"

/* What the methods for edges and links start with: a name and two cells. */
typedef struct pair {
    wf_map *map;
    wf_text name;
    wf_index a, b;
} pair;

static pair check_pair(lua_State *L, bool to_edit) {
    pair self = {.map = wfl_self_map(L)};
    self.name = wfl_check_text(L, 2, "name");
    self.a = (to_edit ? wfl_check_inside : wfl_check_index)(L, 3, "a", &self.map->frame);
    self.b = (to_edit ? wfl_check_inside : wfl_check_index)(L, 4, "b", &self.map->frame);
    if (to_edit) {
        wfl_map_to_edit(L, 1);
    }
    return self;
}

static int map_edge(lua_State *L) {
    pair edge = check_pair(L, false);
    wfl_refuse_value(L, 5, "edge", "set_edge");
    const uint8_t *edges = wf_map_edges(edge.map, edge.name);
    lua_pushboolean(L, edges && edge.a != WF_NOWHERE && edge.b != WF_NOWHERE &&
                           (edges[edge.a] & wf_shared_sides(&edge.map->frame, edge.a, edge.b)));
    return 1;
}

static int map_set_edge(lua_State *L) {
    pair edge = check_pair(L, true);
    bool present = wfl_check_boolean(L, 5, "present");
    wf_status status = wf_map_set_edge(edge.map, edge.name, edge.a, edge.b, present);
    if (status == WF_INVALID) {
        wfl_fail(L, "b: %s is no neighbor of %s: an edge is a side that two cells share",
                 wfl_describe(L, 4).text, wfl_describe(L, 3).text);
    }
    wfl_must_write(L, edge.map, "edges", status);
    return 0;
}

static int map_link(lua_State *L) {
    pair link = check_pair(L, true);
    bool removes = wfl_is_false(L, 5);
    wf_cost cost = removes ? 0 : wfl_check_step_cost(L, 5, "cost");
    if (link.a == link.b) {
        wfl_fail(L, "b: a link cannot lead from %s to itself", wfl_describe(L, 3).text);
    }
    wfl_must_write(L, link.map, "links",
                   wf_map_set_link(link.map, link.name, link.a, link.b, cost));
    return 0;
}

static int map_link_cost(lua_State *L) {
    pair link = check_pair(L, false);
    wfl_refuse_value(L, 5, "link_cost", "link");
    wf_cost cost = link.a == WF_NOWHERE ? 0 : wf_map_link_cost(link.map, link.name, link.a, link.b);
    if (cost == 0) {
        lua_pushnil(L);
    } else {
        wfl_push_cost(L, wf_paid(cost));
    }
    return 1;
}

/* Each appends the entries of one name to the list on top of the stack. */
typedef void lister(lua_State *L, const wf_frame *frame, const void *block);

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
                wfl_push_index(L, frame, a);
                lua_rawseti(L, -2, 1);
                wfl_push_index(L, frame, b);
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
    wfl_charge(L, links->bucket_count);
    for (size_t bucket = 0; bucket < links->bucket_count; bucket++) {
        for (size_t i = 0; i < links->buckets[bucket][WF_LEAVING].count; i++) {
            wf_link link = links->buckets[bucket][WF_LEAVING].items[i];
            lua_createtable(L, 0, 3);
            wfl_push_index(L, frame, link.here);
            lua_setfield(L, -2, "from");
            wfl_push_index(L, frame, link.there);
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

void wfl_open_edges_and_links(lua_State *L) {
    static const luaL_Reg map_methods[] = {
        {"edge", map_edge},   {"set_edge", map_set_edge},
        {"link", map_link},   {"link_cost", map_link_cost},
        {"edges", map_edges}, {"links", map_links},
        {NULL, NULL},
    };
    wfl_add_methods(L, &wfl_map_type, map_methods);
}
