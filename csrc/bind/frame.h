/* Reads a map's frame from the keys of a Lua table. */
#ifndef WF_BIND_FRAME_H
#define WF_BIND_FRAME_H

#include "bind/compat.h"
#include "core/grid/frame.h"

/* A frame with no size yet, from the keys `grid`, `offset`, `origin` and `wrap`. */
wf_frame wfl_read_frame(lua_State *L, int table);

/* The key `width` or `height`, which must be there. */
int32_t wfl_read_side(lua_State *L, int table, const char *key);

/* A list of two whole numbers: { col, row }. */
wf_tile wfl_check_tile(lua_State *L, int at, const char *place);

/* Gives the frame its size and finishes it, or raises if no map can have that frame. */
void wfl_size_frame(lua_State *L, wf_frame *frame, int64_t width, int64_t height);

#endif
