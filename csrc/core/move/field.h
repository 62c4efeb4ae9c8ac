/* A field: the cost from each cell to the nearest goal, and the steps that lead nearer. One flat
 * block. */
#ifndef WF_MOVE_FIELD_H
#define WF_MOVE_FIELD_H

#include "core/move/query.h"

/* The most that a goal's start cost can be, either way, in points. */
#define WF_MAX_START_COST 1e9

/* A step is *usual* if it costs what the terrain entered does. Usual steps are bits in `ways`; the
 * others are sorted hops. A bit for a step onto a cell that is no member, or whose points are
 * WF_IMPASSABLE, means nothing. */
typedef struct wf_field {
    wf_roster roster;
    bool rounds_down;
    bool is_even; /* the points of the first member stand for all */
    double diagonal;
    wf_ranks ranks;
    size_t costs_at, points_at, ways_at; /* by position in the roster */
    size_t hops_at, hop_count;
    size_t footprint_at, footprint_count;
} wf_field;

/* The cost of the member at a position, as it is reported. */
wf_cost wf_field_cost(const wf_field *field, uint32_t position);

/* Finds the best step nearer from a member that is worse than `*step`, or the best of all if
 * `first`. The hop's cost is that of the whole way. False if there is none, as on a goal that has
 * nothing better to offer. */
bool wf_field_step(const wf_field *field, wf_index from, bool first, wf_hop *step);

/* Writes the best steps from a member to its goal into an empty route. */
wf_status wf_field_route(wf_allocator *allocator, const wf_field *field, wf_index from,
                         wf_route *out);

#endif
