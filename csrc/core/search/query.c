#include "core/search/query.h"

enum {
    SPARE_BYTES = 65536, /* of each kind of scratch, kept whatever the size of the map */
    FLAT_SHARE = 32      /* flat arrays are made for a search that expands one node in this many */
};

static void release(void *part) {
    wf_query *query = part;
    wf_around_free(&query->around);
    wf_free(query->goals.items);
    wf_free(query->ranges.items);
    wf_free(query->route.cells.items);
    wf_free(query->route.steps.items);
    wf_free(query->route.moments.items);
    wf_free(query->route.facings.items);
    wf_free(query->words.items);
    wf_pages_free(&query->start_costs);
    wf_pages_free(&query->costs);
    wf_pages_free(&query->numbers);
    wf_queue_trim(&query->queue, 0);
}

/* By `facing_bits`, which decide the size of its arrays. */
static const wf_part query_parts[] = {[0] = {sizeof(wf_query), release},
                                      [2] = {sizeof(wf_query), release},
                                      [3] = {sizeof(wf_query), release}};

wf_query *wf_query_new(wf_workspace *workspace, const wf_mover *mover) {
    wf_query *query = wf_workspace_part(workspace, &query_parts[mover ? mover->facing_bits : 0]);
    if (query) {
        query->workspace = workspace;
        query->mover = mover;
        query->goals.count = query->ranges.count = 0;
        wf_around_start(&query->around, workspace, mover);
        wf_pages_clear(&query->start_costs);
        wf_route_clear(&query->route);
    }
    return query;
}

wf_status wf_query_begin(wf_query *query) {
    query->judged = query->mover->graph->counters.judged;
    WF_TRY(wf_graph_update(query->mover));
    query->failures = query->workspace->allocator->failures;
    return WF_OK;
}

bool wf_query_is_overdrawn(const wf_query *query) {
    const wf_mover *mover = query->mover;
    uint64_t judging =
        mover ? (mover->graph->counters.judged - query->judged) * wf_judge_work(mover) : 0;
    return query->workspace->work + judging > query->workspace->work_limit;
}

wf_status wf_query_finish(wf_query *query, wf_status status, int64_t expanded) {
    wf_counters *counters = &query->mover->graph->counters;
    counters->expanded += (uint64_t)expanded;
    query->workspace->work += (uint64_t)expanded * (1 + query->mover->rules.leaps.count / 8) +
                              (counters->judged - query->judged) * wf_judge_work(query->mover);
    query->judged = counters->judged;
    /* A step function's own error comes first. */
    return wf_query_has_failed(query) && status != WF_ABORTED ? WF_NO_MEMORY : status;
}

void wf_query_end(wf_query *query) {
    size_t cells = WF_MAX(query->costs.cells, query->numbers.cells);
    size_t spare = SPARE_BYTES + (query->workspace->memory_capped ? 0 : cells / 2);
    wf_pages_trim(&query->costs, 8 * spare);
    wf_pages_trim(&query->numbers, spare);
    wf_pages_trim(&query->start_costs, spare);
    wf_pages_trim(&query->around.extra.amounts, 2 * spare);
    if (query->costs.flat && query->around.marks.items) {
        wf_pages_flatten(&query->around.marks);
    }
    wf_pages_trim(&query->around.marks, spare);
    wf_pages_trim(&query->around.answers, 0);
    wf_queue_trim(&query->queue, 2 * spare);
    WF_TRIM(&query->words);
    WF_TRIM(&query->goals);
    WF_TRIM(&query->ranges);
}

wf_status wf_query_start_costs(wf_query *query) {
    return wf_pages_start(&query->costs, query->workspace->allocator, wf_node_count(query->mover),
                          sizeof(wf_cost), (uint8_t)WF_UNREACHED);
}

wf_status wf_query_start_numbers(wf_query *query, const wf_frame *frame) {
    return wf_pages_start(&query->numbers, query->workspace->allocator,
                          query->mover ? wf_node_count(query->mover) : wf_frame_size(frame),
                          sizeof(uint32_t), 0);
}

void wf_query_flatten(wf_query *query, int64_t expanded) {
    if (!query->workspace->memory_capped && expanded > query->costs.cells / FLAT_SHARE) {
        wf_pages_flatten(&query->costs);
        wf_pages_flatten(&query->mover->graph->nodes);
    }
}
