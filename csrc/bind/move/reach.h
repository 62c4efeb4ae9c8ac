/* Reach: the cells of one move. The userdata is a wf_reach, owned by the map. */
#ifndef WF_BIND_MOVE_REACH_H
#define WF_BIND_MOVE_REACH_H

#include "bind/move/mover.h"
#include "core/result/reach.h"

extern const wfl_type wfl_reach_type;

typedef struct wfl_move {
    wf_index from;
    wf_cost budget;
    int facing;
    int32_t later_turns;
    wf_tie_rule ties;
} wfl_move;

/* Pushes the Reach of the Mover at `mover_at`. Both positions are absolute, and other values are
 * left below it. NULL, and no Reach, if the move is from WF_NOWHERE. */
const wf_reach *wfl_push_reach(lua_State *L, wfl_mover *mover, int mover_at, wfl_move move,
                               int options);

/* Pushes the Region of the cells where the unit of the Reach at `at`, which is absolute, may stop,
 * or of all that it then covers. */
const wf_region *wfl_push_stops(lua_State *L, int at, bool covered);

#endif
