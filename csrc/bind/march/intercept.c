/* march:intercept(options) and march:passes(center, radius, metric) */
#include "core/march/intercept.h"

#include "bind/grid/cell.h"
#include "bind/march/march.h"
#include "bind/march/options.h"
#include "bind/parts.h"
#include "core/march/passing.h"

static wf_chaser check_chaser(lua_State *L, const wf_march *march) {
    static const char *const known[] = {"from", "speed", "depart", "bonus", "metric", NULL};
    wfl_check_keys(L, 2, "options", false, known);
    wfl_march_keys keys = {.table = 2};
    wf_chaser chaser = {0};
    lua_getfield(L, 2, "from");
    chaser.from = wfl_check_cell(L, -1, "from", march->world.grid);
    wfl_read_pace(L, keys, &chaser.pace);
    if (chaser.pace.speed == 0) {
        wfl_fail(L, "speed: missing (the troop that intercepts needs one)");
    }
    chaser.depart = wfl_read_number(L, keys, "depart", -WF_MAX_MAGNITUDE);
    chaser.metric = wfl_read_metric(L, keys, march->world.grid, march->metric);
    return chaser;
}

static int march_intercept(lua_State *L) {
    const wf_march *march = wfl_self(L, &wfl_march_type);
    wf_chaser chaser = check_chaser(L, march);
    if (chaser.depart > march->arrive) {
        return wfl_return_reason(L, "arrived");
    }
    wfl_charge(L, (uint64_t)march->count * WF_MAX_ALIASES);
    double time = 0;
    if (wf_march_intercept(march, &chaser, &time) != WF_OK) {
        return wfl_return_reason(L, "too slow");
    }
    wfl_push_number(L, time);
    wfl_push_march_cell(L, march, time);
    wfl_push_position(L, march, time);
    return 4;
}

static int march_passes(lua_State *L) {
    const wf_march *march = wfl_self(L, &wfl_march_type);
    wf_disc disc = {.center = wfl_check_cell(L, 2, "center", march->world.grid)};
    disc.radius = wfl_check_nonnegative(L, 3, "radius");
    disc.metric = wfl_check_metric(L, 4, "metric", march->world.grid, WF_EUCLIDEAN);
    wfl_charge(L, (uint64_t)march->count * WF_MAX_ALIASES);
    wf_passing passing;
    if (wf_march_passes(march, &disc, &passing) != WF_OK) {
        lua_pushnil(L);
        return 1;
    }
    wfl_push_number(L, passing.enters);
    if (passing.leaves == HUGE_VAL) {
        lua_pushnil(L);
    } else {
        wfl_push_number(L, passing.leaves);
    }
    return 2;
}

void wfl_open_march_intercept(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"intercept", march_intercept}, {"passes", march_passes}, {NULL, NULL}};
    wfl_add_methods(L, &wfl_march_type, methods);
}
