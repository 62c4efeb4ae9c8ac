/* The methods of Map for edges and links. */
#include "bind/map.h"
#include "bind/module.h"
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

void wfl_open_overlays(lua_State *L) {
    static const luaL_Reg map_methods[] = {
        {"edge", map_edge}, {"set_edge", map_set_edge},
        {"link", map_link}, {"link_cost", map_link_cost},
        {NULL, NULL},
    };
    wfl_add_methods(L, &wfl_map_type, map_methods);
}
