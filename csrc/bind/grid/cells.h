/* Reads *cells* in any form: one cell, a list, a table keyed by cells (where false is absent), a
 * Region, a Reach or a Path. A keyed table comes in no fixed order, and cells may repeat. */
#ifndef WF_BIND_GRID_CELLS_H
#define WF_BIND_GRID_CELLS_H

#include "bind/base.h"
#include "core/map/region.h"

void wfl_each_cell(lua_State *L, int at, const char *place, wf_grid grid, wfl_visitor *visitor);

/* Appends the index of each cell that is on the frame. The collector must own `out`, as it does
 * a leased workspace. Returns whether there was any cell, on the frame or off it. */
bool wfl_read_cells(lua_State *L, int at, const char *place, const wf_frame *frame,
                    wf_allocator *allocator, wf_indices *out);

/* A set of cells is no table, so `reach[cell]` and `ipairs(reach)` must raise rather than find
 * nothing. This raises if the key at 2 is a number or a cell. */
void wfl_refuse_index(lua_State *L, const wfl_type *type);

/* Makes a defined type that has no `field` do so, at no cost to calls of its methods. */
void wfl_forbid_indexing(lua_State *L, const wfl_type *type);

#endif
