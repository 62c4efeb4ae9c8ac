/* A reach: every cell that one move can enter, or several, each with its best route. One flat
 * block. */
#ifndef WF_RESULT_REACH_H
#define WF_RESULT_REACH_H

#include "core/search/dijkstra_queries.h"
#include "core/search/states.h"

/* For each cell it keeps the route that leaves most points, then the cheapest. */
typedef struct wf_reach {
    wf_cell_set set;
    wf_turn turn;
    wf_metric metric; /* counts the mover's steps */
    int degree;
    uint8_t directions[WF_MAX_DIRECTIONS];
    unsigned ending_marks;
    /* By position in the set: the label of the best route, and of the best that can go on, which
     * are one array unless a step can end the move; and the marks, or 0 if there are none. */
    size_t labels_at, passing_at, marks_at;
    wf_step_chains links;
    size_t footprint_at, footprint_count;
    wf_tie_rule ties; /* these two are for reach_ties.h */
    size_t steps_at;
    /* A reach of several turns or with facings has states in place of labels. By position and
     * facing it has the number of the best. */
    size_t states_at, bests_at;
    int facing_bits, facing_count;
} wf_reach;

/* The header of the block for a search, whose size is set.bytes. */
wf_reach wf_reach_plan(const wf_dijkstra *dijkstra);

/* Reads nothing that an edit of the map can change. */
void wf_reach_fill(wf_reach *reach, const wf_reach *plan, const wf_dijkstra *dijkstra);

/* The same two, for a search of states. */
wf_reach wf_reach_plan_states(const wf_states *states);
void wf_reach_fill_states(wf_reach *reach, const wf_reach *plan, const wf_states *states);

/* Where a route ends. */
typedef struct wf_reach_end {
    wf_cost cost, left;
    int32_t turn; /* 0 if the cell cannot be entered with that facing */
} wf_reach_end;

/* These take a position in the set. A facing of -1 stands for the best. */
wf_reach_end wf_reach_end_at(const wf_reach *reach, uint32_t position, int facing);
wf_cost wf_reach_cost(const wf_reach *reach, uint32_t position);
/* The exact cost of the best route that can go on; above every cost if there is none. */
wf_cost wf_reach_passing_cost(const wf_reach *reach, uint32_t position);
bool wf_reach_can_stop(const wf_reach *reach, uint32_t position);

/* The cell one step from another at a rank, or WF_NOWHERE. */
static inline wf_index wf_reach_neighbor(const wf_reach *reach, wf_index cell, int rank) {
    const wf_frame *frame = &reach->set.frame;
    return wf_frame_step(frame, wf_index_spot(frame, cell), reach->directions[rank]);
}

/* Writes the route to a cell and facing in reach into an empty one. */
wf_status wf_reach_route(wf_allocator *allocator, const wf_reach *reach, wf_index to, int facing,
                         wf_route *out);

/* Fills empty runs with the cells where the unit may stop, or with all that it then covers. */
wf_status wf_reach_stops(wf_allocator *allocator, const wf_reach *reach, bool covered,
                         wf_runs *out);

#endif
