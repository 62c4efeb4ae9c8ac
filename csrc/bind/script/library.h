/* The globals of a script's state: Lua's own libraries, with whatever could run unmetered replaced.
 *
 * Only wayfare's own Lua code sees these globals. It chooses what each script gets. */
#ifndef WF_BIND_SCRIPT_LIBRARY_H
#define WF_BIND_SCRIPT_LIBRARY_H

#include "bind/base.h"

/* Positions in lists lie within ±this. */
#define WFL_MAX_POSITION (1 << 29)

void wfl_set_script_globals(lua_State *L);

/* compile(text, name, globals): the function for a script's text. */
int wfl_compile_script(lua_State *L);

/* `fallback` for nil. */
int wfl_check_position(lua_State *L, int at, const char *place, int fallback);

/* The raw length of the table at `at`. */
int wfl_check_length(lua_State *L, int at);

/* Each stores its functions in the table on top of the stack. */
void wfl_set_string_functions(lua_State *L);
void wfl_set_table_functions(lua_State *L);
void wfl_set_sorting_functions(lua_State *L, int globals);

#endif
