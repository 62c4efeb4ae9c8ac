/* Where a walk through nested tables has got to, for its limits and its messages. */
#ifndef WF_BIND_FORMATS_TRAIL_H
#define WF_BIND_FORMATS_TRAIL_H

#include "bind/type.h"

/* The limits on `objects` and on `properties` in a dump. */
#define WFL_MAX_PLAIN_DEPTH 32
#define WFL_MAX_PLAIN_VALUES (1 << 22)

typedef struct wfl_trail {
    const struct wfl_trail *parent;
    const char *root; /* the place at which the walk began */
    int key;          /* the stack position of the key that leads here from the parent */
    int depth;
    size_t *values; /* met so far in the whole walk */
} wfl_trail;

/* The trail to the value under the key at `key`. Raises past the limits, and makes room on the
 * stack for one more level. */
wfl_trail wfl_follow(lua_State *L, const wfl_trail *trail, int key);

/* Such as `objects[2].properties.loot`. */
wfl_words wfl_trail_place(lua_State *L, const wfl_trail *trail);

#endif
