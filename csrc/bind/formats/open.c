#include "bind/args.h"
#include "bind/frame.h"
#include "bind/module.h"

/* internal.check_size(width, height): raises if no map can be that large. */
static int check_size(lua_State *L) {
    double width = fmin(wfl_check_extent(L, 1, "width"), 0x1p53);
    double height = fmin(wfl_check_extent(L, 2, "height"), 0x1p53);
    wf_frame frame = {.offset = WF_NO_OFFSET};
    wfl_size_frame(L, &frame, (int64_t)width, (int64_t)height);
    return 0;
}

void wfl_open_formats(lua_State *L) {
    static const luaL_Reg internals[] = {{"check_size", check_size}, {NULL, NULL}};
    wfl_set_internals(L, internals);
}
