/* A march as a dump, and back. A dump holds what the march was made from, and also its distance and
 * both of its times. Restoring works those out again and compares them, so that damage is found. */
#ifndef WF_BIND_MARCH_DUMP_H
#define WF_BIND_MARCH_DUMP_H

#include "bind/base.h"

/* Pushes the March that the dump at `at` describes. */
void wfl_restore_march(lua_State *L, int at);

#endif
