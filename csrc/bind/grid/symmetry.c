/* The methods of cells for turns, mirrors and directions. */
#include "core/grid/cell.h"

#include "bind/grid/cell.h"
#include "bind/parts.h"

static wf_cell check_center(lua_State *L, int at, wf_grid grid) {
    return lua_isnoneornil(L, at) ? (wf_cell){0, 0} : wfl_check_cell(L, at, "center", grid);
}

static int cell_rotate(lua_State *L) {
    wf_grid grid;
    wf_cell cell = wfl_check_any_cell(L, 1, "self", &grid);
    int32_t turns = wfl_check_component(L, 2, "turns");
    wf_cell center = check_center(L, 3, grid);
    wfl_push_cell(L, grid, wf_cell_add(center, wf_rotate(grid, wf_cell_sub(cell, center), turns)));
    return 1;
}

static int cell_reflect(lua_State *L) {
    /* By grid, in the order of wf_reflect's mirrors. */
    static const char *const axes[2][7] = {{"x", "diagonal", "y", "antidiagonal", NULL},
                                           {"-r", "s", "-q", "r", "-s", "q", NULL}};
    wf_grid grid;
    wf_cell cell = wfl_check_any_cell(L, 1, "self", &grid);
    int mirror = wfl_check_choice(L, 2, "axis", axes[grid]);
    wf_cell center = check_center(L, 3, grid);
    wfl_push_cell(L, grid,
                  wf_cell_add(center, wf_reflect(grid, wf_cell_sub(cell, center), mirror)));
    return 1;
}

static int cell_direction(lua_State *L) {
    wf_grid grid;
    wf_cell cell = wfl_check_any_cell(L, 1, "self", &grid);
    wf_cell other = wfl_check_cell(L, 2, "other", grid);
    int stride = wfl_check_direction_stride(L, 3, grid);
    if (wf_cell_equal(cell, other)) {
        return wfl_return_reason(L, "same cell");
    }
    lua_pushinteger(L, wf_nearest_direction(grid, wf_cell_sub(other, cell), stride) / stride + 1);
    return 1;
}

static int cell_neighbor(lua_State *L) {
    wf_grid grid;
    wf_cell cell = wfl_check_any_cell(L, 1, "self", &grid);
    int stride = wfl_check_direction_stride(L, 3, grid);
    int number = wfl_check_integer(L, 2, "direction", 1, wf_direction_count(grid) / stride);
    wfl_push_cell(L, grid, wf_cell_add(cell, wf_direction_vector(grid, (number - 1) * stride)));
    return 1;
}

static int cell_diagonals(lua_State *L) {
    wf_grid grid;
    wf_cell cell = wfl_check_any_cell(L, 1, "self", &grid);
    lua_createtable(L, wf_side_count(grid), 0);
    for (int turns = 0; turns < wf_side_count(grid); turns++) {
        wfl_push_cell(L, grid, wf_cell_add(cell, wf_rotate(grid, (wf_cell){1, 1}, turns)));
        lua_rawseti(L, -2, turns + 1);
    }
    return 1;
}

void wfl_open_symmetry(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"rotate", cell_rotate},     {"reflect", cell_reflect},     {"direction", cell_direction},
        {"neighbor", cell_neighbor}, {"diagonals", cell_diagonals}, {NULL, NULL},
    };
    wfl_add_cell_methods(L, methods);
}
