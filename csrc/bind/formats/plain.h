/* *Plain* data is what JSON libraries hand back unchanged: booleans, short numbers, UTF-8 text,
 * lists and tables with text keys. Any other value stands in a dump as a table of one key:
 *
 *     { ["$square"] = { 3, 4 } }                  { ["$hex"] = { 1, -2 } }
 *     { ["$number"] = "6004799503160661p-54" }    or "inf", "-inf", "nan"
 *     { ["$integer"] = "9007199254740993" }       past 2^53
 *     { ["$bytes"] = "ff00" }                     a string that is not UTF-8
 *     { ["$pairs"] = { { key, value }, ... } }    any other table, in the order of its keys */
#ifndef WF_BIND_FORMATS_PLAIN_H
#define WF_BIND_FORMATS_PLAIN_H

#include "bind/type.h"

/* Both replace the value on top of the stack with a copy. They ignore metatables. */
void wfl_to_plain(lua_State *L, const char *place);
void wfl_from_plain(lua_State *L, const char *place);

/* Pushes a list of the keys of the table at an absolute position, in the order of `$pairs`, and
 * returns their count. */
int wfl_push_sorted_keys(lua_State *L, int table, const char *place);

#endif
