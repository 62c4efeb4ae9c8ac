/* Fog of war: how many viewers see each cell, and whether any ever did. The caller keeps each
 * viewer's cells. A change is first planned, which may fail, and then applied, which cannot. */
#ifndef WF_SIGHT_FOG_H
#define WF_SIGHT_FOG_H

#include "core/map/region.h"

typedef enum wf_fog_state {
    WF_HIDDEN,
    WF_EXPLORED,
    WF_VISIBLE
} wf_fog_state;

typedef struct wf_fog {
    wf_frame frame;
    wf_allocator *allocator;
    /* Pages of consecutive cells, NULL until needed. A cell holds 0 while it is hidden, and then 1
     * more than its count of viewers. */
    uint32_t **pages;
    size_t page_count;
} wf_fog;

/* All runs are tidy. All zeros is an empty plan. */
typedef struct wf_fog_plan {
    wf_runs gained, lost; /* by the one viewer */
    wf_runs revealed, concealed, discovered;
} wf_fog_plan;

/* Starts a fog that is all zeros. Free it even if this fails. */
wf_status wf_fog_init(wf_fog *fog, wf_allocator *allocator, const wf_frame *frame);
void wf_fog_free(wf_fog *fog);

/* `index` may be WF_NOWHERE. */
wf_fog_state wf_fog_state_at(const wf_fog *fog, wf_index index);

/* Plans for a viewer to see `after` in place of `before`. NULL is no cells. */
wf_status wf_fog_plan_change(wf_fog *fog, const wf_region *before, const wf_region *after,
                             wf_fog_plan *plan);

/* Each applies a plan that was made since the fog last changed: the whole of it, or only the
 * discoveries. */
void wf_fog_apply(wf_fog *fog, const wf_fog_plan *plan);
void wf_fog_discover(wf_fog *fog, const wf_fog_plan *plan);

void wf_fog_plan_free(wf_fog_plan *plan);

/* Replaces `out` with the tidy runs of the cells in this state or a later one, and adds the cells
 * that it read to `work`. */
wf_status wf_fog_collect(const wf_fog *fog, wf_fog_state least, wf_runs *out, uint64_t *work);

#endif
