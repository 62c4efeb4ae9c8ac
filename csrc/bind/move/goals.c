#include "bind/move/goals.h"

#include "bind/grid/cells.h"
#include "bind/map/workspace.h"
#include "bind/move/attack.h"
#include "bind/move/options.h"
#include "core/result/field.h"
#include "core/search/near.h"

const char *const wfl_field_keys[] = {WFL_AROUND_KEYS, "limit", "start_cost", "near",
                                      "vision",        "live",  NULL};

void wfl_read_near(lua_State *L, int options, const wf_map *map, wf_request *request) {
    bool has_near = wfl_field(L, options, "near");
    if (has_near) {
        request->near = wfl_check_integer(L, -1, "near", 0, WF_MAX_CELLS);
        lua_pop(L, 1);
    }
    if (!wfl_field(L, options, "vision")) {
        lua_pushnil(L);
        return;
    }
    request->vision = wfl_check_range_vision(L, -1, "vision", map);
    if (!has_near) {
        wfl_fail(L, "vision: it needs `near`, the range within which the goal must be seen");
    }
    wfl_limit_range(L, "near", &map->frame, 1, request->near, true);
}

void wfl_read_field_goals(lua_State *L, wf_query *query, wf_request *near) {
    wfl_read_cells(L, WFL_FIELD_GOALS, "goals", &query->mover->map->frame,
                   query->workspace->allocator, &query->goals);
    if (wfl_field(L, WFL_FIELD_OPTIONS, "start_cost")) {
        wfl_read_amounts(L, -1, "start_cost", -WF_MAX_START_COST, WF_MAX_START_COST, query,
                         &query->goals, &query->start_costs);
        lua_pop(L, 1);
    }
    *near = (wf_request){.near = -1};
    wfl_read_near(L, WFL_FIELD_OPTIONS, query->mover->map, near);
    if (near->near >= 0 && (near->vision || query->start_costs.used.count > 0)) {
        wfl_limit_range(L, "near", &query->mover->map->frame, (double)query->goals.count,
                        near->near, near->vision != NULL);
    }
}

void wfl_apply_near(lua_State *L, wf_query *query, const wf_request *near) {
    wf_near *ends = NULL;
    wf_status status = wf_near_start(query, near->near, near->vision, &ends);
    while (status == WF_OK) {
        if (query->workspace->memory_capped) { /* in a script, which has limits and no finalizers */
            wfl_charge_so_far(L, query->workspace);
        }
        status = wf_near_step(ends);
    }
    wfl_must(L, status == WF_NO_ANSWER ? WF_OK : status);
}
