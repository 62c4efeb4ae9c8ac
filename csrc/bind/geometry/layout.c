#include "bind/geometry/layout.h"

void wfl_push_default_layout(lua_State *L, const wf_frame *frame) {
    (void)frame;
    wfl_fail(L, "layout: layouts are not built yet");
}

void wfl_coerce_layout(lua_State *L, const char *place, const wf_frame *frame) {
    (void)frame;
    wfl_fail(L, "%s: layouts are not built yet", place);
}
