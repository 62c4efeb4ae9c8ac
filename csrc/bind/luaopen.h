/* The native module's entry point. */
#ifndef WF_BIND_LUAOPEN_H
#define WF_BIND_LUAOPEN_H

#include "bind/compat.h"

#if defined(_WIN32)
#define WF_EXPORT __declspec(dllexport)
#elif defined(__GNUC__)
#define WF_EXPORT __attribute__((visibility("default")))
#else
#define WF_EXPORT
#endif

WF_EXPORT int luaopen_wayfare_core(lua_State *L);

#endif
