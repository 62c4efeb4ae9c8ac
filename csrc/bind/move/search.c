/* mover:path, mover:connected, and Search: the same query on a workspace of its own, so that it can
 * wait. */
#include "bind/cells.h"
#include "bind/map.h"
#include "bind/move/facing.h"
#include "bind/move/open.h"
#include "bind/move/path.h"
#include "bind/move/query.h"
#include "bind/region.h"
#include "bind/sight/vision.h"
#include "bind/state.h"
#include "bind/store.h"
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
    if (wfl_field(L, OPTIONS, "turns")) {
        request->turns = wfl_check_integer(L, -1, "turns", 1, INT32_MAX);
        lua_pop(L, 1);
    }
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

typedef struct goal_reader {
    wfl_visitor visitor;
    wf_query *query;
    bool any;
} goal_reader;

static void add_goal(lua_State *L, wfl_visitor *visitor, wf_cell cell) {
    goal_reader *self = (goal_reader *)visitor;
    wf_query *query = self->query;
    wf_index index = wf_cell_index(&query->mover->map->frame, cell);
    self->any = true;
    if (index != WF_NOWHERE) {
        wfl_must(L, WF_PUSH(query->workspace->allocator, &query->goals, index));
    }
}

/* Sets the reason to give if there is no path. False if there can be none on any map. Pushes the
 * Vision or nil. */
static bool read_request(lua_State *L, wf_query *query, wf_request *request, const char **why) {
    const wf_frame *frame = &query->mover->map->frame;
    goal_reader goals = {{add_goal}, query, false};
    *request =
        (wf_request){.from = wfl_check_index(L, FROM, "from", frame), .limit = WF_COST_INFINITE};
    *why = "unreachable";
    const wf_region *region = wfl_type_of(L, TO) == &wfl_region_type ? lua_touserdata(L, TO) : NULL;
    if (region && wf_frame_equal(&region->frame, frame)) {
        /* The nearest of a whole Region is a common goal, and its runs need no cells. */
        wfl_charge(L, region->count);
        wfl_must(L, wf_region_list(query->workspace->allocator, region, &query->goals));
        goals.any = region->count > 0;
    } else {
        wfl_each_cell(L, TO, "to", frame->grid, &goals.visitor);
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
    if (request->from == WF_NOWHERE || (goals.any && query->goals.count == 0)) {
        *why = "off map";
        return false;
    }
    request->from = wf_node_of(query->mover, request->from, facing);
    return goals.any;
}

static int mover_path(lua_State *L) {
    wfl_mover *mover = wfl_self(L, &wfl_mover_type);
    wfl_query query;
    wf_request request;
    lua_settop(L, OPTIONS);
    wfl_query_open(L, &query, mover, 1, OPTIONS, keys);
    const char *why = NULL;
    bool possible = read_request(L, query.core, &request, &why);
    wfl_query_ready(&query);
    wf_status status = possible ? wf_find_path(query.core, &request) : WF_NO_ANSWER;
    if (status == WF_NO_ANSWER) {
        wfl_query_close(&query);
        return wfl_no(L, why);
    }
    wfl_query_check(&query, status);
    wfl_push_path(L, 1, &mover->core.map->frame, &query.core->route);
    wfl_query_close(&query);
    return 1;
}

static int mover_connected(lua_State *L) {
    static const char *const request_keys[] = {REQUEST_KEYS, NULL};
    wfl_mover *mover = wfl_self(L, &wfl_mover_type);
    wfl_query query;
    wf_request request;
    lua_settop(L, OPTIONS);
    wfl_query_open(L, &query, mover, 1, OPTIONS, request_keys);
    const char *why = NULL;
    bool possible = read_request(L, query.core, &request, &why);
    request.ties = WF_TIES_ORDER;
    wfl_query_ready(&query);
    wf_status status = possible ? wf_is_connected(query.core, &request) : WF_NO_ANSWER;
    wfl_query_check(&query, status == WF_NO_ANSWER ? WF_OK : status);
    wfl_query_close(&query);
    lua_pushboolean(L, status == WF_OK);
    return 1;
}

typedef enum stage {
    PENDING,
    RUNNING,
    FOUND,
    HOPELESS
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
    wfl_tie(L, 1);
    self->workspace.allocator = wfl_allocator(L);
    self->workspace.frugal = wfl_state_of(L)->charge != NULL;
    self->query = wf_query_new(&self->workspace, &mover->core);
    wfl_must(L, self->query ? WF_OK : WF_NO_MEMORY);
    wfl_push_store(L, -1);
    lua_pushvalue(L, 1);
    lua_setfield(L, -2, "mover");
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
        self->stage = status == WF_OK ? FOUND : HOPELESS;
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
        return wfl_no(L, "pending");
    }
    wf_path_init(path, &self->query->mover->map->frame, route);
    wfl_tie(L, 1);
    return 1;
}

static int search_advance(lua_State *L) {
    wfl_search *self = wfl_self(L, &search_type);
    double cells = wfl_check_number(L, 2, "cells");
    if (cells < 1) {
        wfl_expected(L, 2, "cells", "a number that is 1 or more");
    }
    if (self->stage == RUNNING) {
        wfl_fail(L, "step: a search cannot be advanced from inside itself");
    }
    if (!self->possible) {
        return wfl_no(L, self->why);
    }
    wfl_push_store(L, 1);
    if (self->request.vision) {
        lua_getfield(L, -1, "vision");
        wfl_check(L, -1, "vision", &wfl_vision_type);
        lua_pop(L, 1);
    }
    lua_getfield(L, -1, "mover");
    wfl_query query = {.L = L, .mover_at = lua_gettop(L), .core = self->query};
    query.mover = wfl_check(L, -1, "self", &wfl_mover_type);
    wfl_query_ready(&query);
    wfl_query_check(&query, advance(self, (int64_t)fmin(cells, 0x1p53)));
    uint64_t work = self->workspace.work + self->query->route.cells.count;
    self->workspace.work = 0;
    wfl_charge(L, work);
    if (self->stage == FOUND) {
        return return_found(L, self);
    }
    return wfl_no(L, self->stage == HOPELESS ? self->why : "pending");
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
