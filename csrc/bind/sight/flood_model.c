#include "bind/sight/flood_model.h"

#include "bind/map/map.h"
#include "bind/map/region.h"
#include "bind/move/reach.h"
#include "core/sight/view.h"

static const char mover_key = 0;

void wfl_make_flood_mover(lua_State *L, int vision, int rules) {
    static const char *const keys[] = {"cost", "default", "diagonal"};
    int top = lua_gettop(L);
    wfl_push_store(L, vision);
    wfl_push_methods(L, &wfl_map_type);
    lua_getfield(L, -1, "mover");
    wfl_push_owner(L, vision);
    lua_newtable(L);
    for (size_t i = 0; i < WF_COUNT(keys); i++) {
        lua_getfield(L, rules, keys[i]);
        lua_setfield(L, -2, keys[i]);
    }
    lua_call(L, 2, 1);
    lua_rawsetp(L, top + 1, &mover_key);
    lua_settop(L, top);
}

const wf_region *wfl_push_flood_view(lua_State *L, int vision, const wf_sight_query *query) {
    lua_pushnil(L);
    int no_options = lua_gettop(L);
    wfl_push_store(L, vision);
    lua_rawgetp(L, -1, &mover_key);
    lua_replace(L, -2);
    wfl_mover *mover = wfl_check(L, -1, "self", &wfl_mover_type);
    const wf_reach *reach = wfl_push_reach(
        L, mover, no_options + 1,
        (wfl_move){.from = query->from, .budget = wf_cost_from(query->radius)}, no_options);
    const wf_frame *frame = &reach->set.frame;
    wfl_lease *lease = wfl_begin_lease(L, vision);
    wfl_must(L, wf_reach_stops(lease->workspace.allocator, reach, false, &lease->runs));
    const wf_region *reached = wfl_push_region(L, vision, frame, &lease->runs);
    wfl_must(L, wf_view_flood(lua_touserdata(L, vision), &lease->workspace, query, reached,
                              reach->metric, &lease->runs));
    const wf_region *seen = wfl_push_region(L, vision, frame, &lease->runs);
    wfl_end_lease(L, lease);
    return seen;
}
