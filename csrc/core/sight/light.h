/* Adds the light of a lamp to a layer. */
#ifndef WF_SIGHT_LIGHT_H
#define WF_SIGHT_LIGHT_H

#include "core/sight/query.h"
#include "core/sight/vision.h"

/* Adds strength * (1 - distance / (radius + 1)) to the clear cells of the query's view. It fails
 * as wf_layer_apply does, and then adds nothing. */
wf_status wf_add_light(const wf_vision *vision, const wf_sight_query *query, const wf_region *view,
                       wf_layer layer, double strength);

#endif
