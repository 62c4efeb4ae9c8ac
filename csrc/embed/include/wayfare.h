/* wayfare inside a C or C++ program. Link the CMake target wayfare::wayfare, which holds the native
 * module and the Lua files, and then your Lua. */
#ifndef WAYFARE_H
#define WAYFARE_H

#ifdef __cplusplus
extern "C" {
#endif

struct lua_State;

/* Makes `require "wayfare"` work in this state, with no file on disk. Call it once for each state,
 * after opening the base, string, table and math libraries. Nothing is run until it is required.
 *
 * The modules go into package.preload. A state without the package library gets a global `require`
 * that finds them, and that passes other names to the `require` that was there before, if any.
 *
 * It leaves the stack as it was and returns 0. It raises a Lua error if memory runs out, or if the
 * library was compiled for another Lua; to catch that, call it through lua_pcall. */
int wayfare_preload(struct lua_State *L);

#ifdef __cplusplus
}
#endif

#endif
