#include "bind/move/attack.h"

#include "bind/grid/cell.h"
#include "bind/map/map.h"
#include "bind/map/region.h"
#include "bind/move/cell_set.h"
#include "bind/move/danger.h"
#include "bind/move/options.h"
#include "bind/move/reach.h"
#include "bind/parts.h"
#include "bind/sight/vision.h"
#include "core/result/danger.h"

/* The most cells that one query may test for range or sight: some seconds of work. */
#define MOST_LOOKS (1 << 30)

wf_vision *wfl_check_range_vision(lua_State *L, int at, const char *place, const wf_map *map) {
    wf_vision *vision = wfl_check(L, at, place, &wfl_vision_type);
    wfl_check_same_map(L, at, place, map);
    if (vision->model == WF_SIGHT_FLOOD) {
        wfl_fail(L, "%s: a range needs a Vision with model = \"line\" or \"radius\"", place);
    }
    return vision;
}

static void limit_looks(lua_State *L, const char *place, double looks) {
    if (looks > MOST_LOOKS) {
        wfl_fail(L,
                 "%s: this range could take %s looks at cells (the limit is %d): use a shorter "
                 "one, or fewer cells",
                 place, wfl_format_number(ceil(looks)).text, MOST_LOOKS);
    }
}

static double cells_within(const wf_frame *frame, double range) {
    return fmin((2 * range + 1) * (2 * range + 1), wf_frame_size(frame));
}

static double longest_line(const wf_frame *frame, double range) {
    return fmin(range, WF_MAX(frame->width, frame->height));
}

void wfl_limit_range(lua_State *L, const char *place, const wf_frame *frame, double count,
                     double range, bool by_lines) {
    limit_looks(L, place,
                count * cells_within(frame, range) * (by_lines ? longest_line(frame, range) : 1));
}

/* Pushes the candidates that are hit from any of the `sources`. */
static const wf_region *push_seen(lua_State *L, int at, const wf_range *range,
                                  const wf_region *sources, const wf_region *candidates) {
    wfl_limit_range(L, "range", &sources->frame, sources->count, range->most, false);
    wfl_lease *lease = wfl_begin_lease(L, at);
    wf_workspace *workspace = &lease->workspace;
    wfl_must(L, wf_range_start(workspace, candidates));
    for (const wf_run *run = sources->runs; run < sources->runs + sources->run_count; run++) {
        for (wf_index from = run->first; from < run->end; from++) {
            wfl_must_view(L, "range", wf_range_add(range, workspace, from));
            wfl_charge_so_far(L, workspace);
        }
    }
    wfl_must(L, wf_range_finish(workspace, candidates, &lease->runs));
    const wf_region *hit = wfl_push_region(L, at, &sources->frame, &lease->runs);
    wfl_end_lease(L, lease);
    return hit;
}

/* Pushes the Region that can be hit after the move of the Reach at `at`, which is absolute. Other
 * values are left below it. The range's Vision must be on the stack. */
static const wf_region *push_attack(lua_State *L, int at, wf_range range) {
    const wf_region *covered = wfl_push_stops(L, at, true);
    wfl_push_methods(L, &wfl_region_type);
    lua_getfield(L, -1, "spread");
    lua_pushvalue(L, -3);
    lua_pushnumber(L, range.least);
    lua_pushnumber(L, range.most);
    lua_pushstring(L, wfl_metric_names[range.metric]);
    lua_call(L, 4, 1);
    const wf_region *in_range = wfl_check(L, -1, "spread", &wfl_region_type);
    return range.vision ? push_seen(L, at, &range, covered, in_range) : in_range;
}

/* Reads `min` at `at`, then `max` and the options, for the Reach at 1. Leaves the Vision pushed. */
static wf_range read_range(lua_State *L, int at) {
    static const char *const keys[] = {"metric", "vision", NULL};
    const wf_reach *reach = wfl_self(L, &wfl_reach_type);
    int options = at + 2;
    lua_settop(L, options);
    wf_range range = {.least = 1, .most = wfl_check_nonnegative(L, at, "min")};
    if (wfl_has_number_before_options(L, at + 1, "max")) {
        range = (wf_range){.least = range.most, .most = wfl_check_nonnegative(L, at + 1, "max")};
        wfl_check_max(L, at + 1, range.least);
    } else if (range.most < 1) {
        wfl_expected(L, at, "range", "a number that is 1 or more, or both min and max");
    }
    if (lua_istable(L, options)) {
        wfl_check_keys(L, options, "options", false, keys);
        if (wfl_field(L, options, "vision")) {
            range.vision = wfl_check_range_vision(L, -1, "vision", wfl_map_of(L, 1));
        }
        lua_getfield(L, options, "metric");
    }
    range.metric = wfl_check_metric(L, -1, "metric", reach->set.frame.grid, reach->metric);
    return range;
}

static int reach_attack(lua_State *L) {
    push_attack(L, 1, read_range(L, 2));
    return 1;
}

static bool hits_any(lua_State *L, const wf_range *range, wf_shooter unit, const wf_frame *frame,
                     wfl_lease *lease) {
    bool hit = false;
    for (size_t i = 0; i < lease->cells.count && !hit; i++) {
        wfl_must(L,
                 wf_range_hits(range, &lease->workspace, frame, unit, lease->cells.items[i], &hit));
        wfl_charge_so_far(L, &lease->workspace);
    }
    return hit;
}

static int reach_attack_from(lua_State *L) {
    wf_range range = read_range(L, 3);
    const wf_reach *reach = lua_touserdata(L, 1);
    const wf_cell_set *set = &reach->set;
    wfl_lease *lease = wfl_begin_lease(L, 1);
    wf_allocator *allocator = lease->workspace.allocator;
    wfl_read_runs(L, 2, "target", wfl_map_of(L, 1), lease);
    const wf_region *targets = wfl_push_region(L, 1, &set->frame, &lease->runs);
    double lines = range.vision ? fmin(targets->count, cells_within(&set->frame, range.most)) : 0;
    limit_looks(L, "range",
                (double)set->count * (double)reach->footprint_count *
                    (targets->count + lines * longest_line(&set->frame, range.most)));
    wfl_must(L, wf_region_list(allocator, targets, &lease->cells));
    lease->runs.count = 0;
    lease->workspace.work += set->count + targets->count;
    for (wf_members each = {.set = set}; wf_next_member(&each);) {
        wf_shooter unit = {each.index, wf_cell_set_array(set, reach->footprint_at),
                           reach->footprint_count};
        if (wf_reach_can_stop(reach, each.position) &&
            hits_any(L, &range, unit, &set->frame, lease)) {
            wfl_must(L, wf_runs_add(allocator, &lease->runs, (wf_run){each.index, each.index + 1}));
        }
    }
    return wfl_return_runs(L, &set->frame, lease);
}

/* The positions of the arguments of map:danger, and of the list of each unit's Region. */
enum {
    UNITS = 2,
    OPTIONS,
    REGIONS
};

/* Reads the value on top of the stack: n, or { min, max }. */
static wf_range read_unit_range(lua_State *L, const char *place) {
    if (lua_isnil(L, -1)) {
        return (wf_range){.least = 1, .most = 1};
    }
    if (lua_type(L, -1) == LUA_TNUMBER && lua_tonumber(L, -1) >= 1) {
        return (wf_range){.least = 1, .most = lua_tonumber(L, -1)};
    }
    wfl_check_pair(L, -1, place, "a number that is 1 or more, or { min, max }");
    lua_rawgeti(L, -1, 1);
    lua_rawgeti(L, -2, 2);
    wf_range range = {.least = wfl_check_nonnegative(L, -2, wfl_format("%s[1]", place).text)};
    range.most = wfl_check_nonnegative(L, -1, wfl_format("%s[2]", place).text);
    if (range.most < range.least) {
        wfl_fail(L, "%s: max is less than min", place);
    }
    lua_pop(L, 2);
    return range;
}

/* Stores the Region that unit `n` can hit in the list. */
static const wf_region *add_unit(lua_State *L, const wf_map *map, int n) {
    static const char *const keys[] = {"mover",  "from",   "budget", "range",
                                       "metric", "vision", "facing", NULL};
    luaL_checkstack(L, LUA_MINSTACK, "units");
    lua_rawgeti(L, UNITS, n);
    wfl_options unit = wfl_check_options(L, -1, wfl_format("units[%d]", n).text, true, keys);
    wfl_mover *mover = wfl_check(L, -1, wfl_push_option(L, &unit, "mover"), &wfl_mover_type);
    int mover_at = lua_gettop(L);
    wfl_check_same_map(L, mover_at, unit.place.text, map);
    wfl_move move = {.from =
                         wfl_check_inside(L, -1, wfl_push_option(L, &unit, "from"), &map->frame)};
    move.budget = wfl_check_budget(L, -1, wfl_push_option(L, &unit, "budget"));
    wf_range range = read_unit_range(L, wfl_push_option(L, &unit, "range"));
    range.metric = wfl_check_metric(L, -1, wfl_push_option(L, &unit, "metric"), map->frame.grid,
                                    wf_mover_metric(&mover->core));
    lua_settop(L, mover_at);
    if (wfl_option(L, &unit, "vision")) {
        range.vision = wfl_check_range_vision(L, -1, unit.place.text, map);
    }
    move.facing =
        wfl_read_first_facing(L, unit.table, wfl_format("units[%d].facing", n).text, &mover->core);
    wfl_push_reach(L, mover, mover_at, move, OPTIONS);
    luaL_checkstack(L, LUA_MINSTACK, "units");
    const wf_region *region = push_attack(L, lua_gettop(L), range);
    lua_rawseti(L, REGIONS, n);
    lua_settop(L, REGIONS);
    return region;
}

static int map_danger(lua_State *L) {
    const wf_map *map = wfl_self_map(L);
    lua_settop(L, OPTIONS);
    int count = (int)wfl_check_list(L, UNITS, "units");
    if (!lua_isnil(L, OPTIONS)) {
        wfl_check_keys(L, OPTIONS, "options", false, wfl_around_keys);
    }
    lua_createtable(L, count, 0);
    for (int n = 1; n <= count; n++) {
        wfl_charge(L, add_unit(L, map, n)->count);
    }
    wfl_lease *lease = wfl_begin_lease(L, 1);
    wf_query *scratch = wfl_must_allocate(L, wf_query_new(&lease->workspace, NULL));
    wfl_must(L, wf_query_start_numbers(scratch, &map->frame));
    for (int n = 1; n <= count; n++) {
        lua_rawgeti(L, REGIONS, n);
        wfl_must(L, wf_danger_add(scratch, wfl_contents(L, -1)));
        lua_pop(L, 1);
    }
    wf_danger plan;
    wfl_must(L, wf_danger_plan(scratch, &map->frame, &plan));
    wf_danger_fill(wfl_new_cell_set(L, &wfl_danger_type, &plan.set, 1), &plan, scratch);
    wf_query_end(scratch);
    wfl_end_lease(L, lease);
    wfl_push_store(L, -1);
    lua_pushvalue(L, REGIONS);
    lua_setfield(L, -2, "regions");
    lua_pop(L, 1);
    return 1;
}

void wfl_open_attack(lua_State *L) {
    static const luaL_Reg reach_methods[] = {
        {"attack", reach_attack}, {"attack_from", reach_attack_from}, {NULL, NULL}};
    static const luaL_Reg map_methods[] = {{"danger", map_danger}, {NULL, NULL}};
    wfl_add_methods(L, &wfl_reach_type, reach_methods);
    wfl_add_methods(L, &wfl_map_type, map_methods);
}
