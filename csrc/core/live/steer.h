/* Steering: from a fractional position toward the center of a field's next cell. */
#ifndef WF_LIVE_STEER_H
#define WF_LIVE_STEER_H

#include "core/grid/frame.h"
#include "core/grid/line.h"
#include "core/grid/point.h"

/* The index of the cell that holds a finite position, or WF_NOWHERE. `cell` is then its alias on
 * which the position lies. */
static inline wf_index wf_position_index(const wf_frame *frame, wf_point position, wf_cell *cell) {
    if (fabs(position.x) > WF_MAX_COMPONENT + 1 || fabs(position.y) > WF_MAX_COMPONENT + 1) {
        return WF_NOWHERE;
    }
    *cell = wf_round(frame->grid, position.x, position.y);
    return wf_cell_index(frame, *cell);
}

/* The vector of length 1 from a position on `cell` toward the center of another cell. */
static inline wf_point wf_heading(const wf_frame *frame, wf_point position, wf_cell cell,
                                  wf_index to) {
    wf_cell center = wf_cell_add(cell, wf_frame_delta(frame, cell, wf_index_cell(frame, to)));
    wf_point way = wf_point_along(wf_point_of(center), position, -1);
    double length = sqrt(wf_inner(frame->grid, way, way));
    return (wf_point){way.x / length, way.y / length};
}

#endif
