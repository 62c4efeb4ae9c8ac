#include "bind/move/mover.h"

#include <stdlib.h>

#include "bind/map/map.h"
#include "bind/map/workspace.h"
#include "bind/move/rules.h"
#include "bind/parts.h"
#include "core/base/spelling.h"
#include "core/graph/sharing.h"
#include "core/search/choose.h"

/* Each call of a `cost` function has a budget of its own, up to this many at once. The rest share
 * the last, or a script could stall the game once for each of 65,535 terrains. */
enum {
    MOST_COST_BUDGETS = 64
};

static int compare_texts(const void *a, const void *b) {
    return wf_text_compare(*(const wf_text *)a, *(const wf_text *)b);
}

/* Pushes a list of the names of the terrains on the map that have no cost of their own, and then
 * the same as an array in alphabetical order, so that the map's history cannot show. */
static const wf_text *push_unpriced_terrains(lua_State *L, const wf_mover *mover, size_t *count) {
    const wf_map *map = mover->map;
    *count = 0;
    lua_newtable(L);
    for (size_t terrain = 1; terrain < map->terrain_counts.count; terrain++) {
        if (wf_mover_lacks(mover, (wf_terrain)terrain)) {
            wfl_push_text(L, wf_names_text(&map->terrain_names, (uint32_t)terrain));
            lua_rawseti(L, -2, (int)++*count);
        }
    }
    wf_text *names = lua_newuserdata(L, *count * sizeof *names);
    for (size_t i = 0; i < *count; i++) {
        lua_rawgeti(L, -2, (int)i + 1);
        names[i] = wfl_check_text(L, -1, "terrain");
        lua_pop(L, 1);
    }
    qsort(names, *count, sizeof *names, compare_texts);
    return names;
}

/* Asks the function for one terrain, unless a query inside it has done so meanwhile. */
static void ask_cost(lua_State *L, int function, wf_mover *mover, wf_text name,
                     const wfl_shared_budget *budget) {
    wf_rules *rules = &mover->rules;
    uint32_t kind = 0;
    wfl_must(L, wf_rules_name_terrain(mover->allocator, rules, name, &kind));
    if (rules->points.items[kind] >= 0) {
        return;
    }
    lua_pushvalue(L, function);
    wfl_push_text(L, name);
    if (wfl_call_on_budget(L, budget, 1, 1) != 0) {
        lua_error(L);
    }
    wfl_string place = wfl_format("cost(%s)", wfl_quote(name).text);
    if (lua_isnil(L, -1) && rules->fallback < 0) {
        wfl_fail_at(L, "cost",
                    "the function gave no cost for the terrain %s, and there is no default",
                    wfl_quote(name).text);
    }
    double points = lua_isnil(L, -1) ? rules->fallback : wfl_check_points(L, -1, place.text, rules);
    if (rules->points.items[kind] < 0) {
        rules->points.items[kind] = points;
    }
    lua_pop(L, 1);
}

static void ask_costs(lua_State *L, int at, wf_mover *mover) {
    int top = lua_gettop(L);
    wfl_push_store(L, at);
    if (wfl_field(L, -1, "cost")) {
        uint64_t before = mover->map->terrain_set_changes;
        size_t count = 0;
        const wf_text *names = push_unpriced_terrains(L, mover, &count);
        wfl_shared_budget budget = {0};
        for (size_t i = 0; i < count; i++) {
            budget = i < MOST_COST_BUDGETS ? wfl_new_shared_budget(L) : budget;
            ask_cost(L, top + 2, mover, names[i], &budget);
        }
        if (mover->map->terrain_set_changes != before) {
            wfl_fail_at(L, "cost",
                        "the map's terrains changed while the function was asked for them");
        }
    }
    lua_settop(L, top);
}

_Noreturn static void fail_unpriced(lua_State *L, const wf_mover *mover) {
    const wf_rules *rules = &mover->rules;
    size_t count = 0;
    const wf_text *names = push_unpriced_terrains(L, mover, &count);
    wf_guess guess = {.word = count ? names[0] : (wf_text){"", 0}};
    for (uint32_t kind = 1; kind <= wf_names_count(&rules->terrains); kind++) {
        if (rules->points.items[kind] >= 0) {
            wf_guess_offer(&guess, wf_names_text(&rules->terrains, kind));
        }
    }
    wfl_string advice = guess.best.bytes ? wfl_format("the rules have %s: did you mean the same?",
                                                      wfl_quote(guess.best).text)
                                         : wfl_format("give it one, or set `default`");
    wfl_fail_at(L, "cost", "no cost for the map's terrain %s (%s)", wfl_quote(guess.word).text,
                advice.text);
}

void wfl_update_mover(lua_State *L, int at, wfl_mover *mover) {
    wf_mover *core = &mover->core;
    if (wf_mover_is_current(core) && core->graph) {
        return;
    }
    wfl_charge(L, core->map->terrain_counts.count + core->rules.steps.count);
    ask_costs(L, at, core);
    wf_status status = wf_mover_update(core);
    if (status == WF_INVALID) {
        fail_unpriced(L, core);
    }
    wfl_must(L, status == WF_OK ? wf_graph_join(core) : status);
}

static int map_mover(lua_State *L) {
    wf_map *map = wfl_self_map(L);
    lua_settop(L, 2);
    wfl_mover *mover = wfl_new(L, &wfl_mover_type, sizeof *mover);
    wfl_copy_owner(L, 1);
    wfl_push_store(L, 3);
    wfl_read_rules(L, 2, 4, map->frame.grid, &mover->core.rules);
    wf_mover_bind(&mover->core, map, wfl_allocator(L));
    wfl_update_mover(L, 3, mover);
    lua_settop(L, 3);
    return 1;
}

static int mover_prepare(lua_State *L) {
    wfl_mover *mover = wfl_self(L, &wfl_mover_type);
    wfl_lease *lease = wfl_begin_lease(L, 1);
    wf_query *query = wf_query_new(&lease->workspace, &mover->core);
    wfl_charge(L, wf_frame_size(&mover->core.map->frame));
    wfl_update_mover(L, 1, mover);
    wfl_must(L, wf_prepare(wfl_must_allocate(L, query)));
    wfl_end_lease(L, lease);
    return 0;
}

/* internal.counters(mover): the work done on its graph, and what has been built on it. */
static int counters(lua_State *L) {
    wfl_mover *mover = wfl_check(L, 1, "mover", &wfl_mover_type);
    lua_createtable(L, 0, 8);
    wfl_update_mover(L, 1, mover);
    wf_counters work = mover->core.graph->counters;
    size_t movers = mover->core.graph->holders;
    int landmarks = wf_count_landmarks(&mover->core);
    lua_pushboolean(L, wf_has_jump_points(&mover->core));
    lua_setfield(L, -2, "jump_points");
    wfl_set_integer(L, "landmarks", landmarks);
    wfl_set_integer(L, "movers", (int64_t)movers);
    wfl_set_integer(L, "judged", (int64_t)work.judged);
    wfl_set_integer(L, "expanded", (int64_t)work.expanded);
    wfl_set_integer(L, "prepared", (int64_t)work.prepared);
    return 1;
}

/* internal.graph_is_true(mover): whether every node that it keeps is as the judge would make it. */
static int graph_is_true(lua_State *L) {
    wfl_mover *mover = wfl_check(L, 1, "mover", &wfl_mover_type);
    wfl_update_mover(L, 1, mover);
    wfl_must(L, wf_graph_update(&mover->core));
    lua_pushboolean(L, wf_graph_is_true(&mover->core));
    return 1;
}

static int mover_field(lua_State *L, void *self) {
    (void)self;
    if (!wfl_is_key(L, 2, "map")) {
        return 0;
    }
    wfl_push_owner(L, 1);
    return 1;
}

static void finalize(void *self) {
    wf_graph_leave(&((wfl_mover *)self)->core);
    wf_mover_free(&((wfl_mover *)self)->core);
}

static const luaL_Reg methods[] = {{"prepare", mover_prepare}, {NULL, NULL}};

const wfl_type wfl_mover_type = {
    .name = "Mover",
    .methods = methods,
    .field = mover_field,
    .finalize = finalize,
};

void wfl_open_mover(lua_State *L) {
    static const luaL_Reg map_methods[] = {{"mover", map_mover}, {NULL, NULL}};
    static const luaL_Reg internals[] = {
        {"counters", counters}, {"graph_is_true", graph_is_true}, {NULL, NULL}};
    wfl_set_internals(L, internals);
    wfl_define(L, &wfl_mover_type);
    wfl_add_methods(L, &wfl_map_type, map_methods);
}
