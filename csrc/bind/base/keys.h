/* Reading tables by key: options, rules and dumps. */
#ifndef WF_BIND_BASE_KEYS_H
#define WF_BIND_BASE_KEYS_H

#include "bind/base/format.h"
#include "bind/compat.h"

/* Pushes table[key] and returns true, or pushes nothing if that is nil or there is no table. */
bool wfl_field(lua_State *L, int table, const char *key);

/* Whether the table on top of the stack has any key of this Lua type. */
bool wfl_has_key_of_type(lua_State *L, int type);

/* Checks a table whose keys are all among `keys`, which end with NULL, and suggests a spelling
 * for one that is not. An unknown key's place is `place.key`, or `key` alone if not `nested`. */
void wfl_check_keys(lua_State *L, int at, const char *place, bool nested, const char *const keys[]);

/* internal.unknown_key(table, keys): what wfl_check_keys says of an unknown key, or nil. */
int wfl_unknown_key(lua_State *L);

/* Raises unless the `format` of the dump at `at` is `newest` or older. `what` is such as "map". */
void wfl_check_format(lua_State *L, int at, const char *what, int newest);

/* Raises `key: reason` if the table at `table` has that key. */
void wfl_refuse_key(lua_State *L, int table, const char *key, const char *reason);

/* Reads the keys of a table, and keeps the path of each for errors. */
typedef struct wfl_options {
    int table;
    wfl_string prefix; /* such as "steps[2]." */
    wfl_string place;  /* of the latest key that was pushed */
} wfl_options;

/* Starts on a table, after checking it by wfl_check_keys. */
wfl_options wfl_check_options(lua_State *L, int at, const char *place, bool nested,
                              const char *const keys[]);

/* Like wfl_field. */
bool wfl_option(lua_State *L, wfl_options *options, const char *key);

/* Pushes the key's value, even nil, and returns its place. */
const char *wfl_push_option(lua_State *L, wfl_options *options, const char *key);

#endif
