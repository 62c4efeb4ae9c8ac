/* Frames, which are maps' shapes: reading one, and turning cells into its indices and back. */
#ifndef WF_BIND_GRID_FRAME_H
#define WF_BIND_GRID_FRAME_H

#include "bind/grid/cell.h"
#include "core/grid/frame.h"

/* By wf_offset, then NULL. */
extern const char *const wfl_offset_names[];

/* The index of the cell at `at`, or WF_NOWHERE. */
wf_index wfl_check_index(lua_State *L, int at, const char *place, const wf_frame *frame);

/* The same, but raises if the cell is off the frame. */
wf_index wfl_check_inside(lua_State *L, int at, const char *place, const wf_frame *frame);

/* Pushes the cell at an index, or nil for WF_NOWHERE. */
void wfl_push_index(lua_State *L, const wf_frame *frame, wf_index index);

/* Pushes a cell's canonical form, or the cell itself if it is off the frame. */
void wfl_push_wrapped_cell(lua_State *L, const wf_frame *frame, wf_cell cell);

/* Like wfl_push_kept_cell but quicker, for an object that numbers its cells from 0. */
void wfl_push_numbered_cell(lua_State *L, int object, uint32_t number, const wf_frame *frame,
                            wf_index index);

/* A column or a row. */
int32_t wfl_check_tile_number(lua_State *L, int at, const char *place);

/* A frame with no size yet, from the keys `grid`, `offset`, `origin` and `wrap`. */
wf_frame wfl_read_frame(lua_State *L, int table);

/* The key `width` or `height`, which must be there. */
int32_t wfl_read_side(lua_State *L, int table, const char *key);

/* A list of two whole numbers: { col, row }. */
wf_tile wfl_check_tile(lua_State *L, int at, const char *place);

/* Gives the frame its size and finishes it, or raises if no map can have that frame. */
void wfl_size_frame(lua_State *L, wf_frame *frame, int64_t width, int64_t height);

#endif
