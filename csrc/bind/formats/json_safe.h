/* A *JSON-safe* value is one that JSON libraries hand back unchanged: a boolean, a short number,
 * UTF-8 text, a list or a table with text keys. In a dump, any other becomes a table of one key:
 *
 *     { ["$square"] = { 3, 4 } }                  { ["$hex"] = { 1, -2 } }
 *     { ["$number"] = "6004799503160661p-54" }    or "inf", "-inf", "nan"
 *     { ["$integer"] = "9007199254740993" }       past 2^53
 *     { ["$bytes"] = "ff00" }                     a string that is not UTF-8
 *     { ["$pairs"] = { { key, value }, ... } }    any other table, in the order of its keys */
#ifndef WF_BIND_FORMATS_JSON_SAFE_H
#define WF_BIND_FORMATS_JSON_SAFE_H

#include "bind/base.h"

/* Both replace the value on top of the stack with a copy. They ignore metatables. */
void wfl_to_json_safe(lua_State *L, const char *place);
void wfl_from_json_safe(lua_State *L, const char *place);

/* Pushes a list of the keys of the table at an absolute position, in the order of `$pairs`, and
 * returns their count. */
int wfl_push_sorted_keys(lua_State *L, int table, const char *place);

#endif
