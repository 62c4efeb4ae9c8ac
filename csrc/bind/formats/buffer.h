/* The core memory that one call works in, owned by the collector in case the call raises. */
#ifndef WF_BIND_FORMATS_BUFFER_H
#define WF_BIND_FORMATS_BUFFER_H

#include "bind/base.h"
#include "core/formats/cursor.h"
#include "core/formats/legend.h"

typedef struct wfl_buffer {
    wf_bytes bytes;
    wf_legend legend;
    wf_symbol_lookup lookup;
} wfl_buffer;

/* Pushes an empty one. */
wfl_buffer *wfl_new_buffer(lua_State *L);

/* Frees its memory now, and leaves it empty. */
void wfl_clear_buffer(wfl_buffer *buffer);

/* Pushes its bytes as a string, and forgets them. */
void wfl_push_bytes(lua_State *L, wfl_buffer *buffer);

#endif
