/* Field: the userdata is a wf_field, tied to the map. */
#ifndef WF_BIND_MOVE_FIELD_H
#define WF_BIND_MOVE_FIELD_H

#include "bind/type.h"

extern const wfl_type wfl_field_type;

#endif
