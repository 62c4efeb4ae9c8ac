#include "bind/formats/dump.h"

void wfl_restore_map(lua_State *L, int at) {
    (void)at;
    wfl_fail(L, "format: dumps are not built yet");
}
