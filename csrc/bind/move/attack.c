#include "bind/move/attack.h"

#include "bind/cell.h"
#include "bind/map.h"
#include "bind/move/reach.h"
#include "bind/region.h"
#include "bind/sight/vision.h"
#include "bind/state.h"

/* Some seconds of work at worst. */
#define MOST_LOOKS (1 << 30)

wf_vision *wfl_check_range_vision(lua_State *L, int at, const char *place, const wf_map *map) {
    wf_vision *vision = wfl_check(L, at, place, &wfl_vision_type);
    if (vision->map != map) {
        wfl_fail(L, "%s: this Vision belongs to another map", place);
    }
    if (vision->model == WF_SIGHT_FLOOD) {
        wfl_fail(L, "%s: a range needs a Vision with model = \"line\" or \"radius\"", place);
    }
    return vision;
}

static void limit_looks(lua_State *L, const char *place, double looks) {
    if (looks > MOST_LOOKS) {
        wfl_fail(L,
                 "%s: this range could take %.3g looks at cells (the limit is %d): use a shorter "
                 "one, or fewer cells",
                 place, looks, MOST_LOOKS);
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
    wfl_lease *lease = wfl_borrow(L, at);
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
    wfl_give_back(L, lease);
    return hit;
}

const wf_region *wfl_push_attack(lua_State *L, int at, wf_range range) {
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
    wf_range range = {.least = 1, .most = wfl_check_extent(L, at, "min")};
    if (!lua_isnil(L, at + 1)) {
        range = (wf_range){.least = range.most, .most = wfl_check_extent(L, at + 1, "max")};
    } else if (range.most < 1) {
        wfl_expected(L, at, "range", "a number that is 1 or more, or both min and max");
    }
    if (range.most < range.least) {
        wfl_expected(L, at + 1, "max", wfl_format("at least min (%.14g)", range.least).text);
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

int wfl_reach_attack(lua_State *L) {
    wfl_push_attack(L, 1, read_range(L, 2));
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

int wfl_reach_attack_from(lua_State *L) {
    wf_range range = read_range(L, 3);
    const wf_reach *reach = lua_touserdata(L, 1);
    const wf_cell_set *set = &reach->set;
    wfl_lease *lease = wfl_borrow(L, 1);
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
    wfl_push_region(L, 1, &set->frame, &lease->runs);
    wfl_give_back(L, lease);
    return 1;
}
