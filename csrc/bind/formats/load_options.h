/* Checks the options of wf.load, before any file is read. */
#ifndef WF_BIND_FORMATS_LOAD_OPTIONS_H
#define WF_BIND_FORMATS_LOAD_OPTIONS_H

#include "bind/compat.h"

/* internal.check_load_options(options) */
int wfl_check_load_options(lua_State *L);

#endif
