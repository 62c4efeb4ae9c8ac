#include "core/search/goal_ranges.h"

#include "core/graph/mover.h"

int wf_compare_goal_ranges(const void *a, const void *b) {
    const wf_goal_range *left = a;
    const wf_goal_range *right = b;
    return left->start_cost != right->start_cost ? WF_ORDER(left->start_cost, right->start_cost)
                                                 : WF_ORDER(left->center, right->center);
}

static bool is_in_range(const wf_goal_ranges *ranges, const wf_frame *frame, wf_index center,
                        wf_index end) {
    wf_cell vector = wf_frame_delta(frame, wf_index_cell(frame, center), wf_index_cell(frame, end));
    return wf_length(frame->grid, ranges->metric, vector) <= ranges->steps;
}

wf_index wf_goal_of_end(const wf_goal_ranges *ranges, const wf_frame *frame, wf_index end,
                        uint64_t *work) {
    wf_index span = ranges->steps > 0 ? wf_index_span(frame, ranges->steps) : 0;
    size_t n = 0;
    for (size_t rest = ranges->count; rest > 0; rest /= 2) {
        n += ranges->items[n + rest / 2].center < end - WF_MIN(end, span) ? (rest + 1) / 2 : 0;
    }
    const wf_goal_range *best = NULL;
    for (; n < ranges->count && !wf_is_beyond(ranges->items[n].center, end, span); n++, ++*work) {
        const wf_goal_range *range = &ranges->items[n];
        if ((!best || range->start_cost < best->start_cost) &&
            is_in_range(ranges, frame, range->center, end)) {
            best = range;
        }
    }
    return best ? best->goal : end;
}
