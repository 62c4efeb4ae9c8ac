/* The core memory that one call works in, owned by the collector in case the call raises. */
#ifndef WF_BIND_FORMATS_SCRATCH_H
#define WF_BIND_FORMATS_SCRATCH_H

#include "bind/type.h"
#include "core/formats/bytes.h"
#include "core/formats/legend.h"

typedef struct wfl_scratch {
    wf_bytes bytes;
    wf_legend legend;
    wf_lookup lookup;
} wfl_scratch;

extern const wfl_type wfl_scratch_type;

/* Pushes an empty one. */
wfl_scratch *wfl_new_scratch(lua_State *L);

/* Frees its memory now, and leaves it empty. */
void wfl_clear_scratch(wfl_scratch *scratch);

/* Pushes its bytes as a string, and forgets them. */
void wfl_push_bytes(lua_State *L, wfl_scratch *scratch);

#endif
