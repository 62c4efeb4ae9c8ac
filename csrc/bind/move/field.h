/* Field: the userdata is a wf_field, owned by the map. */
#ifndef WF_BIND_MOVE_FIELD_H
#define WF_BIND_MOVE_FIELD_H

#include "bind/base.h"
#include "core/result/field.h"

extern const wfl_type wfl_field_type;

#endif
