/* mover:path, mover:connected, and Search, which runs the same query a slice at a time. */
#include "bind/grid/cells.h"
#include "bind/map/map.h"
#include "bind/map/region.h"
#include "bind/move/goals.h"
#include "bind/move/path.h"
#include "bind/move/query.h"
#include "bind/parts.h"
#include "bind/sight/vision.h"
#include "core/search/choose.h"

/* The options that decide whether there is a route. */
#define REQUEST_KEYS                                                                               \
    WFL_AROUND_KEYS, "per_turn", "left", "limit", "turns", "near", "vision", "facing", "arrive"

static const char *const keys[] = {REQUEST_KEYS, "partial", "ties", NULL};

/* The positions of the arguments of `path`, `connected` and `search`. */
enum {
    FROM = 2,
    TO,
    OPTIONS
};

/* Reads `limit` or `turns`, and says whether there is either. */
static bool read_cap(lua_State *L, wf_request *request) {
    wf_cost limit = wfl_read_budget(L, OPTIONS, "limit", -1);
    request->turns = wfl_read_turns(L, OPTIONS, 0);
    if (limit >= 0 && request->in_turns) {
        wfl_fail(L, "limit: it cannot be used with `per_turn`; cap a path in turns by `turns`");
    }
    if (request->turns > 0 && !request->in_turns) {
        wfl_fail(L, "turns: it needs `per_turn`; without that, cap a path by `limit`");
    }
    request->limit = limit >= 0 ? limit : WF_COST_INFINITE;
    return limit >= 0 || request->turns > 0;
}

static void read_request_options(lua_State *L, wf_request *request) {
    request->per_turn = wfl_read_budget(L, OPTIONS, "per_turn", -1);
    request->left = wfl_read_budget(L, OPTIONS, "left", request->per_turn);
    request->in_turns = request->per_turn >= 0;
    if (!request->in_turns && request->left >= 0) {
        wfl_fail(L, "left: it needs `per_turn`, the points of the turns after this one");
    }
    if (wfl_field(L, OPTIONS, "partial")) {
        request->partial = wfl_check_boolean(L, -1, "partial");
        lua_pop(L, 1);
    }
}

/* Sets the reason to give if there is no path. False if there can be none on any map. Pushes the
 * Vision or nil. */
static bool read_request(lua_State *L, wf_query *query, wf_request *request, const char **why) {
    const wf_frame *frame = &query->mover->map->frame;
    bool has_goals = false;
    *request =
        (wf_request){.from = wfl_check_index(L, FROM, "from", frame), .limit = WF_COST_INFINITE};
    *why = "unreachable";
    const wf_region *region = wfl_to_region_of(L, TO, frame);
    if (region) {
        /* A Region is a common goal, and listing its runs is quicker than visiting its cells. */
        wfl_charge(L, region->count);
        wfl_must(L, wf_region_list(query->workspace->allocator, region, &query->goals));
        has_goals = region->count > 0;
    } else {
        has_goals = wfl_read_cells(L, TO, "to", frame, query->workspace->allocator, &query->goals);
    }
    if (!lua_isnil(L, OPTIONS)) {
        read_request_options(L, request);
        *why = read_cap(L, request) ? "too far" : *why;
    }
    request->ties = wfl_read_ties(L, OPTIONS, &query->mover->rules);
    request->ties = query->mover->facing_bits > 0 ? WF_TIES_ORDER : request->ties;
    request->arrive = wfl_read_facing(L, OPTIONS, "arrive", "arrive", query->mover);
    int facing = wfl_read_first_facing(L, OPTIONS, "facing", query->mover);
    wfl_read_near(L, OPTIONS, query->mover->map, request);
    if (request->from == WF_NOWHERE || (has_goals && query->goals.count == 0)) {
        *why = "off map";
        return false;
    }
    request->from = wf_node_of(query->mover, request->from, facing);
    return has_goals;
}

/* Opens and runs the query of `path`, or else of `connected`. Returns NULL if there is a route, and
 * else the reason. */
static const char *find_route(lua_State *L, wfl_query *query, bool wants_path) {
    static const char *const request_keys[] = {REQUEST_KEYS, NULL};
    wfl_mover *mover = wfl_self(L, &wfl_mover_type);
    lua_settop(L, OPTIONS);
    wfl_query_open(L, query, mover, 1, OPTIONS, wants_path ? keys : request_keys);
    wf_request request;
    const char *why = NULL;
    bool possible = read_request(L, query->core, &request, &why);
    request.ties = wants_path ? request.ties : WF_TIES_ORDER;
    wfl_query_ready(query);
    wf_status status = possible
                           ? (wants_path ? wf_find_path : wf_is_connected)(query->core, &request)
                           : WF_NO_ANSWER;
    if (status == WF_NO_ANSWER) {
        return why;
    }
    wfl_query_check(query, status);
    return NULL;
}

static int mover_path(lua_State *L) {
    wfl_query query;
    const char *why = find_route(L, &query, true);
    if (!why) {
        wfl_push_path(L, 1, &query.mover->core.map->frame, &query.core->route);
    }
    wfl_query_close(&query);
    return why ? wfl_return_reason(L, why) : 1;
}

static int mover_connected(lua_State *L) {
    wfl_query query;
    const char *why = find_route(L, &query, false);
    wfl_query_close(&query);
    lua_pushboolean(L, !why);
    return 1;
}

typedef enum stage {
    PENDING,
    RUNNING,
    FOUND,
    NO_ROUTE
} stage;

/* Its store holds the Mover, the Vision and the source of its extra cost. */
typedef struct wfl_search {
    wf_workspace workspace;
    wf_query *query;
    wf_astar *search; /* NULL until it has started */
    wf_request request;
    bool possible;
    const char *why; /* as read_request gives them */
    stage stage;
    uint64_t edits; /* the map's, when it last ran */
} wfl_search;

static const wfl_type search_type;

static int mover_search(lua_State *L) {
    wfl_mover *mover = wfl_self(L, &wfl_mover_type);
    lua_settop(L, OPTIONS);
    wfl_search *self = wfl_new(L, &search_type, sizeof *self);
    wfl_copy_owner(L, 1);
    self->query = wfl_query_keep(L, -1, &self->workspace);
    wfl_push_store(L, -1);
    wfl_read_around(L, OPTIONS, keys, self->query);
    lua_setfield(L, -2, "extra_cost");
    self->possible = read_request(L, self->query, &self->request, &self->why);
    lua_setfield(L, -2, "vision");
    lua_pop(L, 1);
    wfl_update_mover(L, 1, mover);
    return 1;
}

/* Raises no error, so that the search cannot be left running. */
static wf_status advance(wfl_search *self, int64_t effort) {
    uint64_t edits = self->query->mover->map->edits;
    if (self->stage != PENDING && self->edits == edits) {
        return WF_OK;
    }
    bool done = false;
    self->stage = RUNNING;
    self->edits = edits;
    wf_status status = wf_continue_path(self->query, &self->request, &self->search, effort, &done);
    self->stage = PENDING;
    if (status == WF_NO_ANSWER || (status == WF_OK && done)) {
        self->stage = status == WF_OK ? FOUND : NO_ROUTE;
        return WF_OK;
    }
    return status;
}

/* Making the Path can run a finalizer that edits the map and advances this search again. */
static int return_found(lua_State *L, const wfl_search *self) {
    uint64_t edits = self->edits;
    const wf_route *route = &self->query->route;
    wf_path *path = wfl_new(L, &wfl_path_type, wf_path_bytes(route));
    if (self->edits != edits) {
        return wfl_return_reason(L, "pending");
    }
    wf_path_init(path, &self->query->mover->map->frame, route);
    wfl_copy_owner(L, 1);
    return 1;
}

static int search_advance(lua_State *L) {
    wfl_search *self = wfl_self(L, &search_type);
    double cells = wfl_check_between(L, 2, "cells", 1, HUGE_VAL, "a number that is 1 or more");
    if (self->stage == RUNNING) {
        wfl_fail(L, "step: a search cannot be advanced from inside itself");
    }
    if (!self->possible) {
        return wfl_return_reason(L, self->why);
    }
    if (self->request.vision) {
        wfl_push_store(L, 1);
        lua_getfield(L, -1, "vision");
        wfl_check(L, -1, "vision", &wfl_vision_type);
    }
    wfl_query query;
    wfl_query_resume(L, &query, 1, self->query);
    wfl_query_check(&query, advance(self, (int64_t)fmin(cells, 0x1p53)));
    self->workspace.work += self->query->route.cells.count;
    wfl_charge_work(L, &self->workspace);
    if (self->stage == FOUND) {
        return return_found(L, self);
    }
    return wfl_return_reason(L, self->stage == NO_ROUTE ? self->why : "pending");
}

static void finalize(void *self) {
    wf_workspace_free(&((wfl_search *)self)->workspace);
}

static const luaL_Reg methods[] = {{"advance", search_advance}, {NULL, NULL}};

static const wfl_type search_type = {.name = "Search", .methods = methods, .finalize = finalize};

void wfl_open_search(lua_State *L) {
    static const luaL_Reg mover_methods[] = {{"path", mover_path},
                                             {"connected", mover_connected},
                                             {"search", mover_search},
                                             {NULL, NULL}};
    wfl_define(L, &search_type);
    wfl_add_methods(L, &wfl_mover_type, mover_methods);
}
