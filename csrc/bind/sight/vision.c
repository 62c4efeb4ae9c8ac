#include "bind/sight/vision.h"

#include "bind/cell.h"
#include "bind/geometry/arc.h"
#include "bind/map.h"
#include "bind/region.h"
#include "bind/sight/flood.h"
#include "bind/sight/rules.h"
#include "bind/state.h"
#include "bind/store.h"
#include "core/sight/view.h"

static int map_vision(lua_State *L) {
    wf_map *map = wfl_self_map(L);
    lua_settop(L, 2);
    wf_vision *vision = wfl_new(L, &wfl_vision_type, sizeof *vision);
    wfl_tie(L, 1);
    wf_vision_init(vision, wfl_allocator(L), map);
    if (!lua_isnil(L, 2)) {
        wfl_read_vision_rules(L, 2, vision);
    }
    if (vision->model == WF_SIGHT_FLOOD) {
        wfl_make_flood(L, 3, 2);
    }
    wfl_must(L, wf_vision_refresh(vision));
    wfl_charge(L, vision->terrains.count);
    return 1;
}

static wf_cone read_cone(lua_State *L, int options, wf_grid grid) {
    bool has_arc = wfl_field(L, options, "arc");
    double arc = has_arc ? wfl_check_number(L, -1, "arc") : wfl_default_arc(grid);
    if (arc < 0 || arc > 360) {
        wfl_expected(L, -1, "arc", "0 to 360 degrees");
    }
    if (!wfl_field(L, options, "facing")) {
        if (has_arc) {
            wfl_fail(L, "arc: needs the option facing");
        }
        return (wf_cone){0};
    }
    wf_cell facing = wfl_check_cell(L, -1, "facing", grid);
    if (facing.x == 0 && facing.y == 0) {
        wfl_expected(L, -1, "facing", "a direction");
    }
    return wf_cone_make(facing, arc, 1e-12);
}

static const wf_runs *read_blocked(lua_State *L, const wf_vision *vision, wfl_lease *lease) {
    if (vision->model != WF_SIGHT_LINE) {
        wfl_fail(L, "blocked: needs a vision with model = \"line\"");
    }
    wfl_read_runs(L, -1, "blocked", vision->map, lease);
    return lease->runs.count > 0 ? &lease->runs : NULL;
}

/* Reads the viewer at 2, the radius at `at` and the options after it. Blocked cells go into the
 * lease's runs. */
static wf_sight_query read_query(lua_State *L, int at, const wf_vision *vision, wfl_lease *lease) {
    static const char *const keys[] = {"metric", "facing", "arc", "blocked", NULL};
    const wf_frame *frame = &vision->map->frame;
    wf_sight_query query = {.metric = vision->metric};
    wf_sight_set_viewer(&query, frame, wfl_check_index(L, 2, "from", frame));
    query.radius = lua_isnil(L, at) ? HUGE_VAL : wfl_check_extent(L, at, "radius");
    int options = at + 1;
    if (lua_isnil(L, options)) {
        return query;
    }
    int top = lua_gettop(L);
    wf_grid grid = frame->grid;
    if (lua_istable(L, options) && wfl_field(L, options, "toward")) {
        wfl_fail(L, "toward: unknown key (use facing, which is a vector such as target - from)");
    }
    wfl_check_keys(L, options, "options", false, keys);
    if (wfl_field(L, options, "metric")) {
        query.metric = wfl_check_metric(L, -1, "metric", grid, query.metric);
    }
    query.cone = read_cone(L, options, grid);
    if (wfl_field(L, options, "blocked")) {
        query.blocked = read_blocked(L, vision, lease);
    }
    lua_settop(L, top);
    return query;
}

/* Pushes the view of the Vision at 1 by the line or the radius model. */
static void push_view(lua_State *L, wf_vision *vision, const wf_sight_query *query,
                      wfl_lease *lease) {
    if (query->from == WF_NOWHERE) {
        lease->runs.count = 0;
    } else {
        wfl_must(L, wf_view(vision, &lease->workspace, query, &lease->runs));
    }
    lease->workspace.work += wfl_push_region(L, 1, &vision->map->frame, &lease->runs)->count;
}

static bool floods(const wf_vision *vision, const wf_sight_query *query) {
    return vision->model == WF_SIGHT_FLOOD && query->from != WF_NOWHERE;
}

static int vision_view(lua_State *L) {
    wf_vision *vision = wfl_self(L, &wfl_vision_type);
    lua_settop(L, 4);
    wfl_lease *lease = wfl_borrow(L, 1);
    wf_sight_query query = read_query(L, 3, vision, lease);
    if (floods(vision, &query)) {
        wfl_give_back(L, lease);
        wfl_push_flood_view(L, 1, &query);
        return 1;
    }
    push_view(L, vision, &query, lease);
    wfl_give_back(L, lease);
    return 1;
}

static int vision_sees(lua_State *L) {
    wf_vision *vision = wfl_self(L, &wfl_vision_type);
    lua_settop(L, 5);
    wfl_lease *lease = wfl_borrow(L, 1);
    wf_sight_query query = read_query(L, 4, vision, lease);
    wf_index to = wfl_check_index(L, 3, "to", &vision->map->frame);
    bool seen = false;
    if (vision->model != WF_SIGHT_FLOOD && query.from != WF_NOWHERE) {
        wfl_must(L, wf_sees(vision, &lease->workspace, &query, to, &seen));
    }
    wfl_give_back(L, lease);
    if (floods(vision, &query)) {
        seen = wf_region_has(wfl_push_flood_view(L, 1, &query), to);
    }
    lua_pushboolean(L, seen);
    return 1;
}

static wfl_words describe(const void *self) {
    return wfl_format("Vision(%s)", wfl_sight_model_names[((const wf_vision *)self)->model]);
}

static void finalize(void *self) {
    wf_vision_free(self);
}

static const luaL_Reg methods[] = {{"view", vision_view}, {"sees", vision_sees}, {NULL, NULL}};

const wfl_type wfl_vision_type = {
    .name = "Vision",
    .methods = methods,
    .describe = describe,
    .finalize = finalize,
};

void wfl_open_vision(lua_State *L) {
    static const luaL_Reg map_methods[] = {{"vision", map_vision}, {NULL, NULL}};
    wfl_define(L, &wfl_vision_type);
    wfl_add_methods(L, &wfl_map_type, map_methods);
}
