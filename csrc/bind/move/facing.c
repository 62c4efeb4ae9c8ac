#include "bind/move/facing.h"

#include "bind/cell.h"

int wfl_check_facing(lua_State *L, int at, const char *place, wf_grid grid, int count) {
    if (lua_isnoneornil(L, at)) {
        return -1;
    }
    if (count == 1) {
        wfl_fail(L, "%s: only a mover with `pivot` has a facing", place);
    }
    wf_cell vector = wfl_check_cell(L, at, place, grid);
    for (int facing = 0; facing < count; facing++) {
        if (wf_cell_equal(vector, wf_direction_vector(grid, wf_direction_of(count, facing)))) {
            return facing;
        }
    }
    wfl_expected(L, at, place, "the vector of one of the unit's steps");
}

int wfl_read_facing(lua_State *L, int table, const char *key, const char *place,
                    const wf_mover *mover) {
    if (!wfl_field(L, table, key)) {
        return -1;
    }
    int facing = wfl_check_facing(L, -1, place, mover->map->frame.grid, wf_facing_count(mover));
    lua_pop(L, 1);
    return facing;
}

int wfl_read_first_facing(lua_State *L, int table, const char *place, const wf_mover *mover) {
    int facing = wfl_read_facing(L, table, "facing", place, mover);
    if (facing < 0 && mover->facing_bits > 0) {
        wfl_fail(L, "%s: a mover with `pivot` needs one, the vector of a step ahead", place);
    }
    return WF_MAX(facing, 0);
}

void wfl_refuse_pivot(lua_State *L, const wf_mover *mover, const char *what) {
    if (mover->facing_bits > 0) {
        wfl_fail(L, "pivot: %s cannot serve a unit that has a facing", what);
    }
}
