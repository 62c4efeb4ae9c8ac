#include "bind/map/layer.h"

#include <string.h>

#include "bind/map/map.h"
#include "bind/map/workspace.h"
#include "bind/parts.h"
#include "core/map/layers.h"

typedef struct wfl_layer {
    bool is_scratch;
    size_t name_length;
    uint64_t scratch_edits;
    double content[]; /* a scratch layer's block, or the bytes of the name */
} wfl_layer;

static wf_text name_of(const wfl_layer *layer) {
    return (wf_text){(const char *)layer->content, layer->name_length};
}

wf_layer wfl_layer_in(void *userdata, wf_map *map) {
    wfl_layer *layer = userdata;
    return (wf_layer){map, name_of(layer), layer->is_scratch ? layer->content : NULL};
}

wf_layer wfl_check_layer(lua_State *L, int at, const char *place) {
    wfl_layer *layer = wfl_check(L, at, place, &wfl_layer_type);
    return wfl_layer_in(layer, wfl_map_of(L, at));
}

wf_layer wfl_check_layer_of(lua_State *L, int at, const char *place, const wf_map *map) {
    wf_layer layer = wfl_check_layer(L, at, place);
    wfl_check_same_map(L, at, place, map);
    return layer;
}

wf_layer wfl_self_layer(lua_State *L) {
    return wfl_check_layer(L, 1, WFL_SELF);
}

void wfl_begin_layer_edit(lua_State *L, int at) {
    wfl_layer *layer = wfl_contents(L, at);
    if (layer->is_scratch) {
        layer->scratch_edits++;
    } else {
        wfl_map_to_edit(L, at);
    }
}

void wfl_must_write_layer(lua_State *L, wf_layer layer, const char *place, wf_status status) {
    if (status == WF_INVALID) {
        wfl_fail(L, "%s: a cell's number would be too large (the limit is about 1e308)", place);
    }
    if (layer.scratch) {
        wfl_must(L, status);
    } else {
        wfl_must_write(L, layer.map, "layers", status);
    }
}

uint64_t wfl_layer_version(lua_State *L, int at) {
    const wfl_layer *layer = wfl_contents(L, at);
    if (layer->is_scratch) {
        return layer->scratch_edits;
    }
    const wf_journal *journal = wf_overlay_journal(&wfl_map_of(L, at)->layers, name_of(layer));
    return journal ? journal->count : 0;
}

static int layer_get(lua_State *L) {
    wf_layer layer = wfl_self_layer(L);
    wf_index index = wfl_check_index(L, 2, "cell", &layer.map->frame);
    const double *values = wf_layer_values(layer);
    if (index == WF_NOWHERE) {
        lua_pushnil(L);
    } else {
        wfl_push_number(L, values ? values[index] : 0);
    }
    return 1;
}

static int layer_set(lua_State *L) {
    wf_layer layer = wfl_self_layer(L);
    wfl_begin_layer_edit(L, 1);
    wf_index index = wfl_check_inside(L, 2, "cell", &layer.map->frame);
    double value = wfl_check_finite(L, 3, "value");
    wfl_must_write_layer(L, layer, "value", wf_layer_set(layer, index, value));
    return 0;
}

static int layer_values(lua_State *L) {
    wf_layer layer = wfl_self_layer(L);
    uint32_t size = wf_frame_size(&layer.map->frame);
    lua_settop(L, 2);
    if (lua_isnil(L, 2)) {
        wfl_new_list(L, size, "layer");
    } else {
        wfl_check_table(L, 2, "out");
        wfl_charge_list(L, size, "layer");
        wfl_cut_output(L, 2, (int)size);
    }
    const double *values = wf_layer_values(layer);
    for (wf_index index = 0; index < size; index++) {
        wfl_push_number(L, values ? values[index] : 0);
        lua_rawseti(L, -2, (int)index + 1);
    }
    return 1;
}

static int layer_set_values(lua_State *L) {
    wf_layer layer = wfl_self_layer(L);
    uint32_t size = wf_frame_size(&layer.map->frame);
    wfl_check_table(L, 2, "list");
    lua_rawgeti(L, 2, 1);
    if (lua_istable(L, -1)) {
        wfl_fail(L, "list: expected one flat list of numbers, got a list of rows");
    }
    if (lua_rawlen(L, 2) != size) {
        wfl_fail(L, "list: expected %u numbers, one for each tile, got %zu", size,
                 lua_rawlen(L, 2));
    }
    wfl_charge(L, size);
    wfl_lease *lease = wfl_begin_lease(L, 1);
    double *values = wfl_lease_numbers(L, lease, size);
    double bound = wfl_read_numbers(L, 2, "list", (int)size, values);
    wfl_begin_layer_edit(L, 1);
    wfl_must_write_layer(L, layer, "list", wf_layer_set_each(layer, NULL, values, bound));
    wfl_end_lease(L, lease);
    return 0;
}

static int layer_field(lua_State *L, void *self) {
    if (!wfl_is_key(L, 2, "name") || ((const wfl_layer *)self)->is_scratch) {
        return 0;
    }
    wfl_push_text(L, name_of(self));
    return 1;
}

static wfl_string describe(const void *self) {
    bool is_scratch = ((const wfl_layer *)self)->is_scratch;
    return wfl_format("Layer(%s)", is_scratch ? "scratch" : wfl_quote(name_of(self)).text);
}

static const luaL_Reg methods[] = {{"get", layer_get},
                                   {"set", layer_set},
                                   {"values", layer_values},
                                   {"set_values", layer_set_values},
                                   {NULL, NULL}};

const wfl_type wfl_layer_type = {
    .name = "Layer", .methods = methods, .field = layer_field, .describe = describe};

/* Pushes a Layer of the Map at 1, all zeros. */
static wfl_layer *push_layer(lua_State *L, size_t content_bytes) {
    size_t bytes = sizeof(wfl_layer) + content_bytes;
    wfl_layer *layer = memset(wfl_new(L, &wfl_layer_type, bytes), 0, bytes);
    wfl_copy_owner(L, 1);
    return layer;
}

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
        wfl_layer *layer = push_layer(L, name.length);
        layer->name_length = name.length;
        memcpy(layer->content, name.bytes, name.length);
        lua_pushvalue(L, 2);
        lua_pushvalue(L, -2);
        lua_rawset(L, 4);
    }
    return 1;
}

static int map_scratch_layer(lua_State *L) {
    const wf_frame *frame = &wfl_self_map(L)->frame;
    wfl_check_no_more(L, 1, "map:scratch_layer()");
    wfl_charge(L, wf_frame_size(frame));
    push_layer(L, wf_layer_bytes(frame))->is_scratch = true;
    return 1;
}

void wfl_open_layer(lua_State *L) {
    static const luaL_Reg map_methods[] = {
        {"layer", map_layer}, {"scratch_layer", map_scratch_layer}, {NULL, NULL}};
    wfl_define(L, &wfl_layer_type);
    wfl_add_methods(L, &wfl_map_type, map_methods);
}
