/* How messages show a Lua value. */
#ifndef WF_BIND_BASE_DESCRIBE_H
#define WF_BIND_BASE_DESCRIBE_H

#include "bind/base/format.h"
#include "bind/compat.h"

/* The value at `at`, which must be a string. */
static inline wf_text wfl_to_text(lua_State *L, int at) {
    wf_text text = {0};
    text.bytes = lua_tolstring(L, at, &text.length);
    return text;
}

/* Such as nil, 3.5, "forest", hex(1, 2), a table or a Random. */
wfl_string wfl_describe(lua_State *L, int at);

/* Like wfl_format_key, for a key of any type: objects[2], costs[hex(1, 2)]. */
wfl_string wfl_describe_key(lua_State *L, const char *parent, int at);

#endif
