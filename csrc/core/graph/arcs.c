#include "core/graph/arcs.h"

/* The leap of this number between a node and another. False if there is none. */
static inline bool leap_at(const wf_arcs *arcs, uint32_t number, wf_index there, wf_arc *arc) {
    const wf_mover *mover = arcs->mover;
    bool leaving = arcs->end == WF_LEAVING;
    if (there == WF_NOWHERE || there == arcs->here) {
        return false;
    }
    if (!(leaving ? arcs->flags & WF_STANDS : wf_stands(mover, there))) {
        *arc = (wf_arc){WF_FREE, there, WF_LEAPING, number, .ask = true};
        return leaving || wf_arcs_may_start(arcs->starts, there);
    }
    const uint8_t *bytes = wf_pages_read(&mover->graph->leaps, leaving ? arcs->here : there);
    uint8_t byte = bytes[number];
    *arc = (wf_arc){mover->graph->key.prices[byte], there,         WF_LEAPING, number,
                    mover->graph->ends[byte],       byte == WF_ASK};
    return byte != WF_FORBIDDEN;
}

/* They come as the rules list them, unless a search is walking back. Then each is the next by tile,
 * which depends on the node where the map is staggered or wraps. */
static bool next_leap(wf_arcs *arcs, wf_arc *arc) {
    const wf_frame *frame = &arcs->mover->map->frame;
    const wf_leap *leaps = arcs->mover->rules.leaps.items;
    const uint32_t count = (uint32_t)arcs->mover->rules.leaps.count;
    wf_arcs_left last = arcs->left;
    wf_cell here = wf_index_cell(frame, arcs->here);
    bool found = false;
    for (uint32_t n = last.others; n < count && (arcs->starts || !found); n++) {
        wf_index there =
            wf_cell_index(frame, arcs->end == WF_LEAVING ? wf_cell_add(here, leaps[n].by)
                                                         : wf_cell_sub(here, leaps[n].by));
        bool is_later = last.there == WF_NOWHERE || there >= last.there + (n <= last.number);
        wf_arc offer;
        if (is_later && (!found || there < arc->there) && leap_at(arcs, n, there, &offer)) {
            *arc = offer;
            found = true;
        }
    }
    if (found && arcs->starts) {
        arcs->left = (wf_arcs_left){0, 0, arc->there, arc->link};
    } else {
        arcs->left = (wf_arcs_left){0, found ? arc->link + 1 : count, WF_NOWHERE, 0};
    }
    return found;
}

/* The arc of a node in one gait. False if there is none. */
static bool gait_at(const wf_arcs *arcs, wf_gait gait, wf_arc *arc) {
    const wf_mover *mover = arcs->mover;
    const wf_pivot *pivot = &mover->rules.pivot;
    bool leaving = arcs->end == WF_LEAVING;
    wf_index here = wf_cell_of(mover, arcs->here);
    int own = wf_facing_of(mover, arcs->here);
    int turn = gait < WF_CLOCKWISE ? 0 : (gait == WF_CLOCKWISE) == leaving ? 1 : -1;
    int other = own + turn < 0 ? mover->degree - 1 : own + turn == mover->degree ? 0 : own + turn;
    if (turn != 0 && !pivot->only_underway) {
        *arc = (wf_arc){pivot->cost, wf_node_of(mover, here, other), WF_TURNING, .link = gait};
        return leaving || (arcs->flags & WF_STANDS) || wf_arcs_may_start(arcs->starts, arc->there);
    }
    int ahead = mover->ranks[wf_direction_of(mover->degree, leaving ? other : own)];
    int taken = gait == WF_BACKWARD ? mover->opposites[ahead] : ahead;
    int rank = leaving ? taken : mover->opposites[taken];
    wf_index there = here + (wf_index)arcs->strides[rank];
    if (there == here || (gait == WF_BACKWARD && pivot->back == 0)) {
        return false;
    }
    const wf_node *from = wf_node_at(mover, false, leaving ? here : there);
    uint8_t byte = from->steps[taken];
    *arc = (wf_arc){WF_FREE, wf_node_of(mover, there, other), rank, gait, .ask = true};
    if (!(from->flags & WF_STANDS) || byte == WF_FORBIDDEN) {
        return !(from->flags & WF_STANDS) &&
               (leaving || wf_arcs_may_start(arcs->starts, arc->there));
    }
    wf_cost cost = wf_gait_cost(pivot, gait, mover->graph->key.prices[byte]);
    arc->cost = WF_MIN(cost, WF_MAX_STEP_COST);
    arc->ends = mover->graph->ends[byte];
    arc->ask = byte == WF_ASK || cost > WF_MAX_STEP_COST;
    return true;
}

/* A link keeps the facing. */
static bool next_link(wf_arcs *arcs, wf_arc *arc) {
    const wf_mover *mover = arcs->mover;
    wf_index here = wf_cell_of(mover, arcs->here);
    wf_arc link = {.there = arcs->left.there, .link = arcs->left.number};
    while (mover->graph->has_links && wf_next_link(mover, here, arcs->end, &link)) {
        wf_index there = wf_node_of(mover, link.there, wf_facing_of(mover, arcs->here));
        /* Asking for the far node also has it judged, so that an edit of it is a change. */
        if ((wf_stands(mover, there) || wf_arcs_may_start(arcs->starts, there)) &&
            wf_fits(mover, arcs->end == WF_LEAVING ? link.there : here)) {
            arcs->left.there = link.there;
            arcs->left.number = link.link;
            *arc = link;
            arc->there = there;
            return true;
        }
    }
    return false;
}

bool wf_next_other_arc(wf_arcs *arcs, wf_arc *arc) {
    while (arcs->mover->facing_bits > 0 && arcs->left.others < WF_GAITS) {
        if (gait_at(arcs, (wf_gait)arcs->left.others++, arc)) {
            return true;
        }
    }
    return (arcs->left.others < arcs->mover->rules.leaps.count && next_leap(arcs, arc)) ||
           next_link(arcs, arc);
}
