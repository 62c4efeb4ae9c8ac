/* mover:field and mover:flee */
#include "bind/grid/cells.h"
#include "bind/move/cell_set.h"
#include "bind/move/field.h"
#include "bind/move/goals.h"
#include "bind/move/live_field.h"
#include "bind/move/query.h"
#include "bind/parts.h"

enum {
    OPTIONS = WFL_FIELD_OPTIONS
};

/* Making the userdata can run a finalizer that edits the map. The search then runs again, and needs
 * a new userdata only if the result has grown. Each is twice the last in size, so the loop ends. */
static int return_field(lua_State *L, wfl_query *query, double flee_factor) {
    const wf_map *map = query->mover->core.map;
    wf_cost limit = wfl_read_budget(L, OPTIONS, "limit", WF_COST_INFINITE);
    wf_field *field = NULL;
    int field_at = 0;
    for (size_t room = 0;;) {
        wf_dijkstra *dijkstra = NULL;
        wfl_query_ready(query);
        wfl_query_check(query, wf_dijkstra_field(query->core, limit, flee_factor, &dijkstra));
        wf_field plan = wf_field_plan(dijkstra);
        uint64_t edits = map->edits;
        if (plan.set.bytes > room) {
            wf_cell_set block = {.bytes = room = WF_MAX(plan.set.bytes, 2 * room)};
            field = wfl_new_cell_set(L, &wfl_field_type, &block, 1);
            field_at = lua_gettop(L);
        }
        if (map->edits == edits) {
            wf_field_fill(field, &plan, dijkstra);
            wf_dijkstra_end(dijkstra);
            break;
        }
    }
    lua_pushvalue(L, field_at);
    wfl_query_close(query);
    return 1;
}

static int mover_field(lua_State *L) {
    wfl_mover *mover = wfl_self(L, &wfl_mover_type);
    wfl_refuse_pivot(L, &mover->core, "a field");
    lua_settop(L, OPTIONS);
    bool live = wfl_field(L, OPTIONS, "live") && wfl_check_boolean(L, -1, "live");
    lua_settop(L, OPTIONS);
    if (live) {
        return wfl_return_live_field(L);
    }
    wfl_query query;
    wf_request near;
    wfl_query_open(L, &query, mover, 1, OPTIONS, wfl_field_keys);
    wfl_read_field_goals(L, query.core, &near);
    if (near.near >= 0) {
        wfl_query_ready(&query);
        wfl_apply_near(L, query.core, &near);
    }
    return return_field(L, &query, 0);
}

static int mover_flee(lua_State *L) {
    static const char *const keys[] = {WFL_AROUND_KEYS, "limit", "factor", NULL};
    wfl_mover *mover = wfl_self(L, &wfl_mover_type);
    wfl_query query;
    double factor = 1.2;
    wfl_refuse_pivot(L, &mover->core, "a field");
    lua_settop(L, OPTIONS);
    wfl_query_open(L, &query, mover, 1, OPTIONS, keys);
    wfl_read_cells(L, WFL_FIELD_GOALS, "threats", &mover->core.map->frame,
                   query.core->workspace->allocator, &query.core->goals);
    if (wfl_field(L, OPTIONS, "factor")) {
        factor = wfl_check_between(L, -1, "factor", 1 + DBL_EPSILON, 1000,
                                   "a number above 1, up to 1000");
    }
    return return_field(L, &query, factor);
}

void wfl_open_field_query(lua_State *L) {
    static const luaL_Reg methods[] = {{"field", mover_field}, {"flee", mover_flee}, {NULL, NULL}};
    wfl_add_methods(L, &wfl_mover_type, methods);
}
