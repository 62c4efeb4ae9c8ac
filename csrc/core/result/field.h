/* A field: the cost from each cell to the nearest goal, and a copy of the graph under those cells,
 * which tells the steps that lead nearer. One flat block. */
#ifndef WF_RESULT_FIELD_H
#define WF_RESULT_FIELD_H

#include "core/search/dijkstra_queries.h"

/* The most that a goal's start cost can be, either way, in points. */
#define WF_MAX_START_COST 1e9

typedef struct wf_field {
    wf_cell_set set;
    wf_rounding rounding;
    /* By position in the set: the cost, the node, and what entering costs extra (or 0, for none).
     */
    size_t costs_at, nodes_at, extras_at;
    size_t strides_at, prices_at; /* as in wf_node_key */
    wf_step_chains steps;
    size_t footprint_at, footprint_count;
    size_t ranges_at;
    wf_goal_ranges ranges; /* without their items: see wf_field_ranges */
} wf_field;

/* The header of the block for a search, whose size is set.bytes. */
wf_field wf_field_plan(const wf_dijkstra *dijkstra);

/* The map must not have been edited since the search. */
void wf_field_fill(wf_field *field, const wf_field *plan, const wf_dijkstra *dijkstra);

/* The cost of the member at a position, as it is reported. */
wf_cost wf_field_cost(const wf_field *field, uint32_t position);

static inline wf_goal_ranges wf_field_ranges(const wf_field *field) {
    wf_goal_ranges ranges = field->ranges;
    ranges.items = wf_cell_set_array(&field->set, field->ranges_at);
    return ranges;
}

/* A step nearer. */
typedef struct wf_field_step {
    wf_cost total; /* of the whole way */
    wf_index to;
    uint32_t position; /* of `to` */
    int rank;
} wf_field_step;

/* The order of a cell's steps: the better comes first. */
static inline bool wf_step_is_before(const wf_field_step *a, const wf_field_step *b) {
    if (a->total != b->total) {
        return a->total < b->total;
    }
    return a->rank != b->rank ? a->rank < b->rank : a->to < b->to;
}

/* Finds the best step nearer from a cell that is worse than `*step`, or the best of all if `first`.
 * False if there is none, as on a goal that has nothing better to offer, or off the field. */
bool wf_field_next(const wf_field *field, wf_index from, bool first, wf_field_step *step);

/* Writes the best steps from a member to its goal into an empty route. Its `goal` is not set. */
wf_status wf_field_route(wf_allocator *allocator, const wf_field *field, wf_index from,
                         wf_route *out);

#endif
