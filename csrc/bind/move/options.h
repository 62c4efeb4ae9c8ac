/* Reads the options that a Mover's queries share: what is around the unit, budgets and facings. */
#ifndef WF_BIND_MOVE_OPTIONS_H
#define WF_BIND_MOVE_OPTIONS_H

#include "bind/base.h"
#include "core/search/query.h"

/* The options of every query. They lead each list of keys. */
#define WFL_AROUND_KEYS                                                                            \
    "enemies", "blocked", "allies", "drain_on", "solid", "no_zoc", "extra_cost", "extra_weight"

/* The same, then NULL. */
extern const char *const wfl_around_keys[];

/* Checks the options against `keys` and reads those of WFL_AROUND_KEYS. Pushes one value, which
 * must live as long as the query. */
void wfl_read_around(lua_State *L, int options, const char *const keys[], wf_query *query);

/* Reads a table of numbers keyed by cells into pages of doubles. If two keys wrap to one cell, the
 * greater number stays. From a Layer it reads these `cells`, or all if that is NULL. */
void wfl_read_amounts(lua_State *L, int at, const char *place, double least, double most,
                      const wf_query *query, const wf_indices *cells, wf_pages *out);

/* A number of points: 0 or more, math.huge included. */
static inline wf_cost wfl_check_budget(lua_State *L, int at, const char *place) {
    return wf_cost_from(wfl_check_nonnegative(L, at, place));
}

/* The points under a key of the options, or `fallback`. */
wf_cost wfl_read_budget(lua_State *L, int options, const char *key, wf_cost fallback);

/* The option `turns`, or `fallback`. For math.huge it gives more turns than any route can take. */
int32_t wfl_read_turns(lua_State *L, int options, int32_t fallback);

/* The `ties` of the options, or else of the rules. */
wf_tie_rule wfl_read_ties(lua_State *L, int options, const wf_rules *rules);

/* A facing among `count`, given as the vector of a step; or -1 for nil. Without a pivot, the count
 * is 1 and only nil will do. */
int wfl_check_facing(lua_State *L, int at, const char *place, wf_grid grid, int count);

/* The same under a key of a table, which may be nil. */
int wfl_read_facing(lua_State *L, int table, const char *key, const char *place,
                    const wf_mover *mover);

/* The facing with which a unit starts, which one that pivots must be given; else 0. */
int wfl_read_first_facing(lua_State *L, int table, const char *place, const wf_mover *mover);

/* Raises if the mover pivots. `what` names the call that cannot serve it. */
void wfl_refuse_pivot(lua_State *L, const wf_mover *mover, const char *what);

#endif
