/* wf.writable: a call that is given one may edit that map. If the call fails, its edits to the map
 * and to wf.state are undone. */
#ifndef WF_BIND_SCRIPT_TRANSACTION_H
#define WF_BIND_SCRIPT_TRANSACTION_H

#include "bind/script/sandbox.h"
#include "core/map/map.h"

typedef struct wfl_map_mark {
    wf_map *map; /* held */
    wf_undo_mark mark;
} wfl_map_mark;

/* Each call from the game has one, at first all zeros. */
typedef struct wfl_transaction {
    WF_VECTOR(wfl_map_mark) maps;
    bool has_checkpoint; /* of wf.state */
} wfl_transaction;

/* A Writable has its map as its owner. */
extern const wfl_type wfl_writable_type;

/* Lets the innermost call from the game edit the map. */
wf_status wfl_allow_edits(wfl_sandbox *sandbox, wf_map *map);

/* In a script's state: whether that call may edit the map. */
bool wfl_may_edit(lua_State *L, const wf_map *map);

/* Keeps or undoes the edits of that call, if it has any map. It raises in neither state. */
void wfl_end_transaction(wfl_sandbox *sandbox, bool failed);

#endif
