#include "bind/move/field_steps.h"

#include "bind/grid/cells.h"
#include "bind/map/region.h"
#include "bind/move/path.h"
#include "core/live/steer.h"

/* The positions of the arguments of `next`, and of `steer`. */
enum {
    OCCUPIED = 3,
    XS = 2,
    YS,
    DXS,
    DYS
};

typedef struct finder {
    wfl_visitor visitor;
    const wf_frame *frame;
    wf_index wanted;
    bool found;
} finder;

static void compare_cell(lua_State *L, wfl_visitor *visitor, wf_cell cell) {
    (void)L;
    finder *self = (finder *)visitor;
    self->found |= wf_cell_index(self->frame, cell) == self->wanted;
}

/* Whether one look-up can answer for the table of occupied cells: it is keyed by cells, and the map
 * does not wrap. */
static bool is_keyed(lua_State *L, const wf_frame *frame) {
    if (!lua_istable(L, OCCUPIED) || wf_frame_has_seam(frame)) {
        return false;
    }
    int top = lua_gettop(L);
    lua_rawgeti(L, OCCUPIED, 1);
    bool keyed = lua_isnil(L, -1) && lua_next(L, OCCUPIED) &&
                 wfl_type_of(L, -2) == &wfl_cell_types[frame->grid];
    lua_settop(L, top);
    return keyed;
}

static bool is_occupied(lua_State *L, const wf_frame *frame, wf_index index) {
    const wf_region *region = wfl_to_region_of(L, OCCUPIED, frame);
    if (region) {
        return wf_region_has(region, index);
    }
    if (index != WF_NOWHERE && is_keyed(L, frame)) {
        wfl_push_kept_cell(L, 1, frame->grid, wf_index_cell(frame, index));
        lua_rawget(L, OCCUPIED);
        bool found = lua_toboolean(L, -1);
        lua_pop(L, 1);
        return found;
    }
    finder self = {{compare_cell}, frame, index, false};
    wfl_each_cell(L, OCCUPIED, "occupied", frame->grid, &self.visitor);
    return self.found;
}

/* A large unit is not in its own way. */
static bool is_free(lua_State *L, const wfl_field_steps *steps, wf_index from, wf_index to) {
    for (size_t i = 0; i < steps->footprint_count; i++) {
        wf_index index = wf_index_beside(steps->frame, to, steps->footprint[i]);
        if (!wf_covers(steps->frame, steps->footprint, steps->footprint_count, from, index) &&
            is_occupied(L, steps->frame, index)) {
            return false;
        }
    }
    return true;
}

int wfl_return_next(lua_State *L, wfl_field_steps steps) {
    const wf_frame *frame = steps.frame;
    wf_index from = wfl_check_index(L, 2, "cell", frame);
    bool avoids = !lua_isnoneornil(L, OCCUPIED);
    wf_field_step step;
    bool found = steps.next(L, steps.field, from, true, &step);
    if (!found && avoids && !is_keyed(L, frame)) {
        is_occupied(L, frame, WF_NOWHERE); /* so that a bad argument raises on a goal too */
    }
    while (found && avoids && !is_free(L, &steps, from, step.to)) {
        wfl_charge(L, steps.footprint_count);
        found = steps.next(L, steps.field, from, false, &step);
    }
    if (found) {
        wfl_push_numbered_cell(L, 1, step.position, frame, step.to);
    } else {
        lua_pushnil(L);
    }
    return 1;
}

static void write_coordinates(lua_State *L, int at, const char *place, int count,
                              const double *values) {
    wfl_prepare_output(L, at, place, count);
    wfl_cut_output(L, at, count);
    for (int n = 1; n <= count; n++) {
        wfl_push_number(L, values[n - 1]);
        lua_rawseti(L, at, n);
    }
}

/* Checks the tables of `steer`, and gives the count of positions. */
static int count_positions(lua_State *L) {
    static const char *const places[] = {[XS] = "xs", "ys", "dxs", "dys"};
    for (int at = XS; at <= DYS; at++) {
        if (at < DXS || !lua_isnil(L, at)) {
            wfl_check_table(L, at, places[at]);
        }
        for (int other = XS; at >= DXS && other < at; other++) {
            if (lua_istable(L, at) && lua_rawequal(L, at, other)) {
                wfl_fail(L, "%s: expected a table of its own, got the same one as %s", places[at],
                         places[other]);
            }
        }
    }
    size_t count = lua_rawlen(L, XS);
    if (count > WFL_MAX_LIST) {
        wfl_fail(L, "xs: too many positions (the limit is %d)", WFL_MAX_LIST);
    }
    if (lua_rawlen(L, YS) != count) {
        wfl_fail(L, "ys: expected %d numbers, as in xs, got %zu", (int)count, lua_rawlen(L, YS));
    }
    return (int)count;
}

/* All positions are read before any answer is written, so bad input changes nothing. */
int wfl_return_steering(lua_State *L, wfl_field_steps steps) {
    lua_settop(L, DYS);
    int count = count_positions(L);
    wfl_charge(L, (uint64_t)count);
    wfl_lease *lease = wfl_begin_lease(L, 1);
    double *xs = wfl_lease_numbers(L, lease, 2 * (size_t)count + 1);
    double *ys = xs + count;
    wfl_read_numbers(L, XS, "xs", count, xs);
    wfl_read_numbers(L, YS, "ys", count, ys);
    for (int i = 0; i < count; i++) {
        wf_point position = {xs[i], ys[i]};
        wf_cell cell = {0, 0};
        wf_field_step step;
        wf_index from = wf_position_index(steps.frame, position, &cell);
        bool walks = steps.next(L, steps.field, from, true, &step) && step.rank < WF_LEAPING;
        wf_point heading =
            walks ? wf_heading(steps.frame, position, cell, step.to) : (wf_point){0, 0};
        xs[i] = heading.x;
        ys[i] = heading.y;
    }
    write_coordinates(L, DXS, "dxs", count, xs);
    write_coordinates(L, DYS, "dys", count, ys);
    wfl_end_lease(L, lease);
    lua_settop(L, DYS);
    return 2;
}

/* Returns the Path from the cell at 2, or only its goal; or nil off the field. */
static int return_route(lua_State *L, wfl_field_steps steps, bool whole) {
    const wf_frame *frame = steps.frame;
    wf_index from = wfl_check_index(L, 2, "cell", frame);
    wfl_lease *lease = wfl_begin_lease(L, 1);
    wf_query *scratch = wfl_must_allocate(L, wf_query_new(&lease->workspace, NULL));
    wf_goal_ranges ranges = {0};
    wf_status status = steps.route(L, steps.field, from, scratch, &ranges);
    if (status == WF_NO_ANSWER) {
        lua_pushnil(L);
    } else {
        wfl_must(L, status);
        wf_route *route = &scratch->route;
        wf_index end = route->cells.items[route->cells.count - 1];
        route->goal = wf_goal_of_end(&ranges, frame, end, &lease->workspace.work);
        lease->workspace.work += route->cells.count;
        if (whole) {
            wfl_push_path(L, 1, frame, route);
        } else {
            wfl_push_kept_cell(L, 1, frame->grid, wf_index_cell(frame, route->goal));
        }
    }
    wfl_end_lease(L, lease);
    return 1;
}

int wfl_return_field_path(lua_State *L, wfl_field_steps steps) {
    return return_route(L, steps, true);
}

int wfl_return_goal(lua_State *L, wfl_field_steps steps) {
    return return_route(L, steps, false);
}
