/* wf.state, the table that all the scripts of a sandbox share: its checkpoints and its dump. */
#ifndef WF_BIND_SCRIPT_RULE_STATE_H
#define WF_BIND_SCRIPT_RULE_STATE_H

#include "bind/script/sandbox.h"

/* The number of the lent function that returns wf.state. No limit applies to its calls, so that a
 * game can be saved even when its scripts have filled their memory. */
#define WFL_STATE_GETTER 1

/* On the script's side: makes wf.state and the global `state`, and pushes that function. This and
 * the next need the handle table. */
void wfl_new_rule_state(lua_State *L);

/* On the script's side: notes the content of each table in wf.state. Checkpoints form a stack. */
void wfl_push_checkpoint(lua_State *L);

/* Drops the latest checkpoint, after putting its content back into the same tables if asked to, so
 * that scripts' references to them stay good. It raises in neither state. */
void wfl_pop_checkpoint(wfl_sandbox *sandbox, bool restore);

#endif
