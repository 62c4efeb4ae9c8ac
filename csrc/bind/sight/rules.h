/* Reads rules of sight from a Lua table. Every error starts with the path of a key. */
#ifndef WF_BIND_SIGHT_RULES_H
#define WF_BIND_SIGHT_RULES_H

#include "bind/base.h"
#include "core/sight/vision.h"

/* By wf_sight_model, then NULL. */
extern const char *const wfl_sight_model_names[];

/* Reads all but a flood's costs into a new vision that the collector owns. */
void wfl_read_vision_rules(lua_State *L, int table, wf_vision *vision);

#endif
