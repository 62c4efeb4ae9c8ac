#include "bind/layout/relief.h"

#include "bind/layout/layout.h"
#include "bind/map/layer.h"
#include "bind/map/map.h"
#include "core/map/layers.h"

typedef struct cached_range {
    uint64_t edits; /* the layer's version; at 0, every level is 0 */
    wf_level_range range;
} cached_range;

static const char range_key = 0;

wf_relief wfl_check_relief(lua_State *L, int at, const char *place, const wf_layout *layout) {
    const wfl_type *type = wfl_type_of(L, at);
    if (type != &wfl_map_type && type != &wfl_layer_type) {
        wfl_expected(L, at, place, "a Map or a Layer of heights");
    }
    wf_map *map = wfl_map_of(L, at);
    wf_relief relief = {.map = map};
    wfl_must_draw(L, place, layout, &relief.map->frame);
    if (type == &wfl_layer_type) {
        relief.levels = wf_layer_values(wfl_layer_in(wfl_contents(L, at), map));
    }
    return relief;
}

/* The Layer's store keeps it alive. */
static cached_range *cached_range_of(lua_State *L, int layer) {
    wfl_push_store(L, layer);
    lua_rawgetp(L, -1, &range_key);
    cached_range *kept = lua_touserdata(L, -1);
    if (!kept) {
        kept = lua_newuserdata(L, sizeof *kept);
        *kept = (cached_range){0};
        lua_rawsetp(L, -3, &range_key);
    }
    lua_pop(L, 2);
    return kept;
}

wf_relief wfl_measure_relief(lua_State *L, int at, const char *place, const wf_layout *layout) {
    wf_relief relief = wfl_check_relief(L, at, place, layout);
    if (!relief.levels) {
        return relief;
    }
    cached_range *kept = cached_range_of(L, at);
    uint64_t edits = wfl_layer_version(L, at);
    uint32_t size = wf_frame_size(&relief.map->frame);
    bool stale = kept->edits != edits;
    if (stale) {
        *kept = (cached_range){edits, wf_measure_levels(relief.levels, size)};
    }
    relief.range = kept->range;
    wfl_charge(L, stale ? size : 0);
    return relief;
}

void wfl_must_sweep(lua_State *L, const char *place, wf_status status) {
    if (status == WF_TOO_LARGE) {
        wfl_fail(L, "%s: too many cells in view (the limit is %d)", place, WF_MAX_VIEWPORT_CELLS);
    }
    if (status == WF_INVALID) {
        wfl_fail(L, "%s: reaches past the limit on coordinates, -%d to %d", place, WF_MAX_COMPONENT,
                 WF_MAX_COMPONENT);
    }
}
