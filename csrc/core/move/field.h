/* A field: the cost from each cell to the nearest goal, and the steps that lead nearer. One flat
 * block. */
#ifndef WF_MOVE_FIELD_H
#define WF_MOVE_FIELD_H

#include "core/move/query.h"

/* The most that a goal's start cost can be, either way, in points. */
#define WF_MAX_START_COST 1e9

/* A step is *usual* if it costs what the terrain entered does. Usual steps are bits in `ways`; the
 * others are sorted hops. */
typedef struct wf_field {
    wf_roster roster;
    bool rounds_down;
    double diagonal;
    wf_ranks ranks;
    size_t costs_at, points_at, ways_at; /* by position in the roster */
    size_t hops_at, hop_count;
    size_t footprint_at, footprint_count;
} wf_field;

/* Floods the query's sheet from its goals, and gives the header of the block, whose size is
 * roster.bytes. With a `flight` above 0 the goals are threats: each cell of their field becomes a
 * goal whose start cost is its cost times -flight. */
wf_status wf_field_plan(wf_query *query, wf_cost limit, double flight, wf_field *plan);

/* Reads nothing that an edit of the map can change. */
void wf_field_fill(wf_field *field, const wf_field *plan, const wf_query *query);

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
