#include "bind/script/library.h"

void wfl_set_string_functions(lua_State *L) {
    static const char *const unmetered[] = {"find", "match", "gmatch", "gsub", "rep", "gfind"};
    for (size_t i = 0; i < sizeof unmetered / sizeof *unmetered; i++) {
        lua_pushnil(L);
        lua_setfield(L, -2, unmetered[i]);
    }
}
