#include "core/sight/range.h"

typedef struct scratch {
    uint64_t *hits; /* a bit for each cell of the map; only those of the candidates mean anything */
    wf_runs view;
} scratch;

static void release(void *part) {
    scratch *self = part;
    wf_free(self->hits);
    wf_free(self->view.items);
}

static const wf_part scratch_part = {sizeof(scratch), release};

static wf_sight_query query_from(const wf_range *range, const wf_frame *frame, wf_index from) {
    wf_sight_query query = {.radius = INFINITY,
                            .metric = range->vision ? range->vision->metric : range->metric};
    wf_sight_set_viewer(&query, frame, from);
    return query;
}

static bool is_in_range(const wf_range *range, const wf_frame *frame, const wf_sight_query *query,
                        wf_index target) {
    double distance = wf_length(frame->grid, range->metric, wf_sight_vector(query, frame, target));
    return distance >= range->least && distance <= range->most;
}

wf_status wf_range_hits(const wf_range *range, wf_workspace *workspace, const wf_frame *frame,
                        wf_shooter shooter, wf_index target, bool *hit) {
    *hit = false;
    for (size_t i = 0; i < shooter.count && !*hit; i++, workspace->work++) {
        wf_index from = wf_index_beside(frame, shooter.stand, shooter.footprint[i]);
        wf_sight_query query = query_from(range, frame, from);
        *hit = from != WF_NOWHERE && is_in_range(range, frame, &query, target);
        WF_TRY(*hit && range->vision ? wf_sees(range->vision, workspace, &query, target, hit)
                                     : WF_OK);
    }
    return WF_OK;
}

static inline void set_bits(uint64_t *words, wf_run run, bool value) {
    while (run.first < run.end) {
        uint32_t count = WF_MIN(run.end - run.first, 64 - run.first % 64);
        uint64_t bits = UINT64_MAX >> (64 - count) << run.first % 64;
        uint64_t *word = &words[run.first / 64];
        *word = value ? *word | bits : *word & ~bits;
        run.first += count;
    }
}

static bool has_bit(const uint64_t *words, wf_index index) {
    return words[index / 64] >> index % 64 & 1;
}

wf_status wf_range_start(wf_workspace *workspace, const wf_region *candidates) {
    scratch *own = wf_workspace_part(workspace, &scratch_part);
    if (own && !own->hits) {
        own->hits = wf_alloc_zeroed(workspace->allocator,
                                    wf_frame_size(&candidates->frame) / 64 + 1, sizeof *own->hits);
    }
    if (!own || !own->hits) {
        return WF_NO_MEMORY;
    }
    for (uint32_t i = 0; i < candidates->run_count; i++) {
        set_bits(own->hits, candidates->runs[i], false);
    }
    return WF_OK;
}

wf_status wf_range_add(const wf_range *range, wf_workspace *workspace, wf_index from) {
    scratch *own = wf_workspace_part(workspace, &scratch_part);
    wf_vision *vision = range->vision;
    const wf_frame *frame = &vision->map->frame;
    wf_sight_query query = query_from(range, frame, from);
    /* The view can end where the range does, unless cover or the walls of hexes need the vision's
     * own metric. No metric is more than twice another. */
    if (frame->grid == WF_SQUARE && !vision->has_cover) {
        query.metric = range->metric;
    }
    bool needs_distance = query.metric != range->metric || range->least > 1;
    query.radius = query.metric == range->metric ? range->most : 2 * range->most;
    WF_TRY(wf_view(vision, workspace, &query, &own->view));
    bool hits_itself = range->least == 0 || has_bit(own->hits, from);
    for (size_t i = 0; i < own->view.count; i++) {
        wf_run run = own->view.items[i];
        workspace->work += run.end - run.first;
        if (!needs_distance) {
            set_bits(own->hits, run, true);
        }
        for (wf_index index = run.first; index < run.end && needs_distance; index++) {
            if (!has_bit(own->hits, index) && is_in_range(range, frame, &query, index)) {
                set_bits(own->hits, (wf_run){index, index + 1}, true);
            }
        }
    }
    if (!hits_itself) {
        set_bits(own->hits, (wf_run){from, from + 1}, false);
    }
    return WF_OK;
}

wf_status wf_range_finish(wf_workspace *workspace, const wf_region *candidates, wf_runs *out) {
    scratch *own = wf_workspace_part(workspace, &scratch_part);
    WF_TRIM(&own->view);
    out->count = 0;
    for (const wf_run *run = candidates->runs; run < candidates->runs + candidates->run_count;
         run++) {
        WF_TRY(wf_runs_add_words(workspace->allocator, out, run->first, own->hits, run->first,
                                 run->end));
    }
    workspace->work += candidates->count;
    return WF_OK;
}
