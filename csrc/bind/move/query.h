/* What every query of a Mover does: read the options, lend the core its step function, and word
 * the failures. The order is open, read other arguments, ready, run, check, push, close. */
#ifndef WF_BIND_MOVE_QUERY_H
#define WF_BIND_MOVE_QUERY_H

#include "bind/map.h"
#include "bind/move/mover.h"
#include "bind/state.h"
#include "bind/workspace.h"
#include "core/search/query.h"

/* The options of every query. They lead each list of keys. */
#define WFL_AROUND_KEYS                                                                            \
    "enemies", "blocked", "allies", "drain_on", "solid", "no_zoc", "extra_cost", "extra_weight"

/* The same, then NULL. */
extern const char *const wfl_around_keys[];

/* Lives on the C stack of a binding. */
typedef struct wfl_query {
    lua_State *L;
    wfl_mover *mover;
    int mover_at;
    wf_query *core;
    wfl_lease *lease; /* NULL if the query has a workspace of its own */

    /* For the step function. */
    int caller_at; /* the C function that calls it */
    wfl_map *map;
    wfl_shared_budget budget;
    bool edited; /* by it; otherwise an abort leaves its error on the stack */
} wfl_query;

/* Starts a query of the Mover at `mover_at` on the map's workspace. Pushes two values, which must
 * stay on the stack. */
void wfl_query_open(lua_State *L, wfl_query *query, wfl_mover *mover, int mover_at, int options,
                    const char *const keys[]);

/* Checks the options against `keys` and reads those of WFL_AROUND_KEYS. Pushes one value, which
 * must live as long as the query. */
void wfl_read_around(lua_State *L, int options, const char *const keys[], wf_query *query);

/* Reads a table of numbers keyed by cells into pages of doubles. Of several for one cell, as by its
 * aliases, the greatest stays. From a Layer it reads these `cells`, or all if that is NULL. */
void wfl_read_amounts(lua_State *L, int at, const char *place, double least, double most,
                      const wf_query *query, const wf_indices *cells, wf_pages *out);

/* The last call of Lua before the core runs. It may push values, which must stay. */
void wfl_query_ready(wfl_query *query);

/* Raises unless the status is WF_OK. */
void wfl_query_check(wfl_query *query, wf_status status);

/* Charges for the work that a query with a workspace of its own has done since the last time. */
void wfl_query_settle(lua_State *L, wf_workspace *workspace);

void wfl_query_close(wfl_query *query);

/* A number of points: 0 or more, math.huge included. */
static inline wf_cost wfl_check_budget(lua_State *L, int at, const char *place) {
    return wf_cost_from(wfl_check_extent(L, at, place));
}

/* Reads `near` and `vision` into the request. Pushes the Vision or nil, which must stay alive. */
void wfl_read_near(lua_State *L, int options, const wf_map *map, wf_request *request);

/* The `ties` of the options, or else of the rules. */
wf_tie_rule wfl_read_ties(lua_State *L, int options, const wf_rules *rules);

/* The points under a key of the options, or `fallback`. */
wf_cost wfl_read_budget(lua_State *L, int options, const char *key, wf_cost fallback);

#endif
