/* The arcs of a node: its steps, its leaps and its links, in the order of ties. */
#ifndef WF_GRAPH_ARCS_H
#define WF_GRAPH_ARCS_H

#include "core/graph/graph.h"

/* The arcs of a node that are still to come. */
typedef struct wf_arcs_left {
    unsigned ranks;  /* a bit for each step; clearing one skips it */
    uint32_t others; /* the number of leaps or gaits that are done with */
    wf_index there;
    uint32_t number; /* with `there`, the last leap or link that was given by tile */
} wf_arcs_left;

/* Goes through the arcs that leave a node or arrive at it. It holds no array, so that compilers
 * keep it in registers. */
typedef struct wf_arcs {
    const wf_mover *mover;
    const int32_t *strides;
    wf_index here;
    wf_link_end end;
    uint64_t steps; /* the node's */
    unsigned flags;
    bool flat; /* as in wf_pages_find */
    wf_arcs_left left;
    /* Arcs that arrive from where no unit can be are left out, but for the members of this. */
    const wf_pages *starts;
} wf_arcs;

static inline wf_arcs_left wf_all_arcs(const wf_mover *mover) {
    return (wf_arcs_left){mover->facing_bits > 0 ? 0 : (1U << mover->degree) - 1, 0, WF_NOWHERE, 0};
}

WF_INLINE wf_arcs wf_arcs_of(const wf_mover *mover, wf_index here, wf_link_end end) {
    const wf_node *node = wf_node_at(mover, false, wf_cell_of(mover, here));
    return (wf_arcs){mover,
                     mover->graph->key.strides[node->shape],
                     here,
                     end,
                     wf_load_word(node->steps),
                     node->flags,
                     false,
                     wf_all_arcs(mover),
                     NULL};
}

static inline bool wf_arcs_may_start(const wf_pages *starts, wf_index index) {
    return starts && wf_pages_has(starts, index);
}

/* The step of a rank that is in `ranks`. False if there is none. */
WF_INLINE bool wf_step_at(const wf_arcs *arcs, int rank, wf_arc *arc) {
    const wf_mover *mover = arcs->mover;
    wf_index there = arcs->here + (wf_index)arcs->strides[rank];
    bool leaving = arcs->end == WF_LEAVING;
    const wf_node *from = leaving ? NULL : wf_node_at(mover, arcs->flat, there);
    uint8_t byte =
        (uint8_t)(leaving ? arcs->steps >> 8 * rank : from->steps[mover->opposites[rank]]);
    if (!((leaving ? arcs->flags : from->flags) & WF_STANDS)) {
        *arc = (wf_arc){WF_FREE, there, rank, .ask = true};
        return there != arcs->here && (leaving || wf_arcs_may_start(arcs->starts, there));
    }
    *arc = (wf_arc){mover->graph->key.prices[byte], there, rank, .ends = mover->graph->ends[byte],
                    .ask = byte == WF_ASK};
    return byte != WF_FORBIDDEN && there != arcs->here;
}

/* The slow half of wf_next_arc. */
bool wf_next_other_arc(wf_arcs *arcs, wf_arc *arc);

/* Gives the next arc. False after the last. */
WF_INLINE bool wf_next_arc(wf_arcs *arcs, wf_arc *arc) {
    while (arcs->left.ranks) {
        int rank = wf_lowest_bit(arcs->left.ranks);
        arcs->left.ranks &= arcs->left.ranks - 1;
        if (wf_step_at(arcs, rank, arc)) {
            return true;
        }
    }
    if (!(arcs->flags & WF_HAS_OTHER_ARCS)) {
        return false;
    }
    wf_arcs copy = *arcs; /* so that the caller's can stay in registers */
    wf_arc other = {0};
    bool found = wf_next_other_arc(&copy, &other);
    arcs->left = copy.left;
    *arc = other;
    return found;
}

/* An arc of the node `here`, as the judge takes it. */
static inline wf_step wf_arc_step(const wf_mover *mover, wf_index here, wf_link_end end,
                                  wf_arc arc) {
    bool leaving = end == WF_LEAVING;
    wf_step step = {.from = wf_cell_of(mover, leaving ? here : arc.there),
                    .to = wf_cell_of(mover, leaving ? arc.there : here),
                    .direction = arc.rank,
                    .number = arc.number,
                    .link_cost = arc.cost};
    if (arc.rank < WF_MAX_DIRECTIONS) {
        int rank = leaving ? arc.rank : mover->opposites[arc.rank];
        step.direction = mover->directions[rank];
    }
    return step;
}

#endif
