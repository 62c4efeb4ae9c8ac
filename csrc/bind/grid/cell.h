/* Square and Hex: immutable coordinates, interned so that equal ones are the same Lua value. */
#ifndef WF_BIND_GRID_CELL_H
#define WF_BIND_GRID_CELL_H

#include "bind/base.h"
#include "core/grid/cell.h"

/* By wf_grid. The userdata is a wf_cell. */
extern const wfl_type wfl_cell_types[2];

/* "square" and "hex", by wf_grid, then NULL. */
extern const char *const wfl_grid_names[];

/* By wf_metric. */
extern const char *const wfl_metric_names[];

/* Whether the value is a coordinate, and if so of which grid. */
bool wfl_is_cell(lua_State *L, int at, wf_grid *grid);

wf_cell wfl_check_cell(lua_State *L, int at, const char *place, wf_grid grid);
wf_cell wfl_check_any_cell(lua_State *L, int at, const char *place, wf_grid *grid);

/* Item `n` of the list at `at`. */
wf_cell wfl_check_cell_item(lua_State *L, int at, const char *place, int n, wf_grid grid);

/* A whole number within the limit on components. */
int32_t wfl_check_component(lua_State *L, int at, const char *place);

/* The name of a metric of this grid; `fallback` for nil. */
wf_metric wfl_check_metric(lua_State *L, int at, const char *place, wf_grid grid,
                           wf_metric fallback);

/* How far apart the directions of a cell's neighbors are, from the count at `at`: 2 for four
 * neighbors on squares, which is the default, else 1. */
int wfl_check_direction_stride(lua_State *L, int at, wf_grid grid);

/* A cone's degrees by default. The cones toward a cell's sides then cover all around it. */
static inline double wfl_default_arc(wf_grid grid) {
    return grid == WF_HEX ? 60 : 90;
}

/* Raises if the cell is past the limit on components. */
void wfl_push_cell(lua_State *L, wf_grid grid, wf_cell cell);

/* Lists cells in the table on top of the stack, from the key `first`. They are within the limit. */
void wfl_put_cells(lua_State *L, int first, wf_grid grid, const wf_cell cells[], int count);

/* Pushes a coordinate and keeps it, so that handing it out again makes no garbage. */
void wfl_push_kept_cell(lua_State *L, int object, wf_grid grid, wf_cell cell);

wfl_string wfl_describe_cell(wf_grid grid, wf_cell cell);

/* Adds methods to both Square and Hex. */
void wfl_add_cell_methods(lua_State *L, const luaL_Reg added[]);

#endif
