/* Results are no tables: `reach[cell]` and `ipairs(reach)` raise, where they would find nothing. */
#ifndef WF_BIND_INDEXING_H
#define WF_BIND_INDEXING_H

#include "bind/type.h"

/* Raises if the key at 2 is a number or a cell. */
void wfl_refuse_index(lua_State *L, const wfl_type *type);

/* Makes a defined type that has no `field` do so, at no cost to calls of its methods. */
void wfl_forbid_indexing(lua_State *L, const wfl_type *type);

#endif
