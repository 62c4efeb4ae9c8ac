/* Danger: what a group of units can hit. The userdata is a wf_danger, owned by the map, and
 * its store holds each unit's Region. */
#ifndef WF_BIND_MOVE_DANGER_H
#define WF_BIND_MOVE_DANGER_H

#include "bind/base.h"

extern const wfl_type wfl_danger_type;

#endif
