/* The two rules that look at each cell on the line from a viewer to a target: hindrance, which adds
 * up, and the sloping ray, which must clear each top. They only take away sight that the other
 * rules allow. */
#ifndef WF_SIGHT_LINE_RULES_H
#define WF_SIGHT_LINE_RULES_H

#include "core/base/workspace.h"
#include "core/sight/bitmap.h"
#include "core/sight/vision.h"

/* The most intervals of slopes, each with its own sum of hindrances, that a view keeps apart. */
#define WF_MAX_SLOPE_INTERVALS (1 << 18)

typedef struct wf_line_verdict {
    wf_cost hindrance;
    int32_t blocking_step; /* the first at which sight is lost, or 0 */
} wf_line_verdict;

static inline bool wf_has_hinder_limit(const wf_vision *vision) {
    return vision->has_hinder && vision->hinder_limit < WF_COST_INFINITE;
}

/* Whether either rule can take sight away. */
static inline bool wf_line_rules_can_block(const wf_vision *vision) {
    return vision->has_ray || wf_has_hinder_limit(vision);
}

/* Walks one line. Its ends may be off the frame, and there is then no ray. */
wf_line_verdict wf_line_rules_walk(const wf_vision *vision, wf_cell from, wf_cell delta);

/* Clears the cells of a view whose lines have a blocking step. Each must be painted at the end of
 * its wf_sight_vector. WF_TOO_LARGE past WF_MAX_SLOPE_INTERVALS. */
wf_status wf_line_rules_filter(const wf_vision *vision, wf_workspace *workspace,
                               const wf_sight_query *query, wf_bitmap *bitmap);

#endif
