/* Pushing cannot get one unit past another in a corridor with a dead end, or that is the other's
 * goal. One of them must back out to a fork and pull the other after it. This is the swap of
 * Okumura, "Improving LaCAM for scalable eventually optimal multi-agent pathfinding", 2023. */
#ifndef WF_CROWD_CORRIDOR_H
#define WF_CROWD_CORRIDOR_H

#include "core/crowd/guide.h"

/* For a unit that would like to step to `best`: the neighbor for which it must back away instead,
 * or NULL. */
wf_unit *wf_swap_partner(wf_guide *guide, const wf_unit *unit, wf_index best);

#endif
