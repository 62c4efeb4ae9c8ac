/* The plane that troops march on. A *world* is a frame of which only the wrapped axes have a size:
 * along the others it is 1 tile long, and has no end. */
#ifndef WF_MARCH_WORLD_H
#define WF_MARCH_WORLD_H

#include "core/grid/layout.h"

#define WF_MAX_LAPS 9

/* The world in which a frame's cells lie. */
wf_frame wf_world_of(const wf_frame *frame);

/* The canonical alias of a cell. */
static inline wf_cell wf_world_cell(const wf_frame *world, wf_cell cell) {
    return wf_canonical_cell(world, cell);
}

/* Writes the vectors from a cell to its nearest aliases, (0, 0) first, and returns their count. */
int wf_alias_offsets(const wf_frame *world, wf_point aliases[WF_MAX_LAPS]);

#endif
