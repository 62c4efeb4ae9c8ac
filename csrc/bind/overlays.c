#include "bind/overlays.h"

#include <string.h>

#include "bind/map.h"
#include "bind/module.h"
#include "bind/state.h"
#include "bind/store.h"
#include "core/map/edges.h"
#include "core/map/layers.h"
#include "core/map/links.h"

/* Like wfl_must, for a status from writing to "layers", "edges" or "links". */
static void must_write(lua_State *L, const wf_map *map, const char *what, wf_status status) {
    if (status == WF_TOO_LARGE) {
        wfl_fail(L, "name: too many names of %s (the limit is %d)", what, WF_MAX_OVERLAYS);
    }
    wfl_must(L, wfl_check_growth(L, map, status));
    wfl_charge(L, 1);
}

static int layer_get(lua_State *L) {
    wf_text name = wfl_layer_name(wfl_self(L, &wfl_layer_type));
    const wf_map *map = wfl_map_of(L, 1);
    wf_index index = wfl_check_index(L, 2, "cell", &map->frame);
    const double *values = wf_map_layer(map, name);
    if (index == WF_NOWHERE) {
        lua_pushnil(L);
    } else {
        wfl_push_number(L, values ? values[index] : 0);
    }
    return 1;
}

static int layer_set(lua_State *L) {
    wf_text name = wfl_layer_name(wfl_self(L, &wfl_layer_type));
    wf_map *map = wfl_map_to_edit(L, 1);
    wf_index index = wfl_check_inside(L, 2, "cell", &map->frame);
    double value = wfl_check_finite(L, 3, "value");
    must_write(L, map, "layers", wf_map_set_layer(map, name, index, 1, value));
    return 0;
}

static int layer_fill(lua_State *L) {
    wf_text name = wfl_layer_name(wfl_self(L, &wfl_layer_type));
    wf_map *map = wfl_map_to_edit(L, 1);
    double value = wfl_check_finite(L, 2, "value");
    uint32_t size = wf_frame_size(&map->frame);
    wfl_charge(L, size);
    must_write(L, map, "layers", wf_map_set_layer(map, name, 0, size, value));
    return 0;
}

static int layer_field(lua_State *L, void *self) {
    if (!wfl_is_key(L, 2, "name")) {
        return 0;
    }
    wfl_push_text(L, wfl_layer_name(self));
    return 1;
}

static wfl_words describe_layer(const void *self) {
    return wfl_format("Layer(%s)", wfl_quote(wfl_layer_name(self)).text);
}

static const luaL_Reg layer_methods[] = {
    {"get", layer_get}, {"set", layer_set}, {"fill", layer_fill}, {NULL, NULL}};

const wfl_type wfl_layer_type = {
    .name = "Layer", .methods = layer_methods, .field = layer_field, .describe = describe_layer};

/* A map keeps the Layers that it hands out, so that asking again makes no garbage. */
static int map_layer(lua_State *L) {
    wfl_self(L, &wfl_map_type);
    wf_text name = wfl_check_text(L, 2, "name");
    lua_settop(L, 2);
    wfl_push_store(L, 1);
    if (!wfl_field(L, 3, "layers")) {
        lua_newtable(L);
        lua_pushvalue(L, -1);
        lua_setfield(L, 3, "layers");
    }
    lua_pushvalue(L, 2);
    lua_rawget(L, 4);
    if (lua_isnil(L, -1)) {
        wfl_layer *layer = wfl_new(L, &wfl_layer_type, sizeof *layer + name.length);
        layer->length = name.length;
        memcpy(layer->name, name.bytes, name.length);
        wfl_tie(L, 1);
        lua_pushvalue(L, 2);
        lua_pushvalue(L, -2);
        lua_rawset(L, 4);
    }
    return 1;
}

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
    must_write(L, edge.map, "edges", status);
    return 0;
}

static int map_link(lua_State *L) {
    pair link = check_pair(L, true);
    bool removes = wfl_is_false(L, 5);
    wf_cost cost = removes ? 0 : wfl_check_step_cost(L, 5, "cost");
    if (link.a == link.b) {
        wfl_fail(L, "b: a link cannot lead from %s to itself", wfl_describe(L, 3).text);
    }
    must_write(L, link.map, "links", wf_map_set_link(link.map, link.name, link.a, link.b, cost));
    return 0;
}

static int map_link_cost(lua_State *L) {
    pair link = check_pair(L, false);
    wfl_refuse_value(L, 5, "link_cost", "link");
    wf_cost cost = link.a == WF_NOWHERE ? 0 : wf_map_link_cost(link.map, link.name, link.a, link.b);
    if (cost == 0) {
        lua_pushnil(L);
    } else {
        wfl_push_cost(L, cost);
    }
    return 1;
}

void wfl_open_overlays(lua_State *L) {
    static const luaL_Reg map_methods[] = {
        {"layer", map_layer}, {"edge", map_edge},           {"set_edge", map_set_edge},
        {"link", map_link},   {"link_cost", map_link_cost}, {NULL, NULL},
    };
    wfl_define(L, &wfl_layer_type);
    wfl_add_methods(L, &wfl_map_type, map_methods);
}
