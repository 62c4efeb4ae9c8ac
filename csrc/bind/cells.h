/* Reads *cells* in any form: one cell, a list, a table keyed by cells (where false is absent), a
 * Region, a Reach or a Path. A keyed table comes in no fixed order, and cells may repeat. */
#ifndef WF_BIND_CELLS_H
#define WF_BIND_CELLS_H

#include "bind/type.h"
#include "core/map/region.h"

void wfl_each_cell(lua_State *L, int at, const char *place, wf_grid grid, wfl_visitor *visitor);

/* Appends the index of each cell that is on the frame. The collector must own `out`, as it does
 * a leased workspace. */
void wfl_read_cells(lua_State *L, int at, const char *place, const wf_frame *frame,
                    wf_allocator *allocator, wf_indices *out);

#endif
