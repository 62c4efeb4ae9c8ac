#include "core/graph/arcs.h"

/* The leap of this number between a node and another. False if there is none, and `arc` is then as
 * it was. */
static inline bool leap_at(const wf_arcs *arcs, uint32_t number, wf_index there, wf_arc *arc) {
    const wf_mover *mover = arcs->mover;
    bool leaving = arcs->end == WF_LEAVING;
    if (there == arcs->here) {
        return false;
    }
    bool stands = leaving ? arcs->flags & WF_STANDS : wf_stands(mover, there);
    uint8_t byte = WF_FORBIDDEN;
    if (stands) {
        byte = ((const uint8_t *)wf_pages_read(&mover->graph->leaps,
                                               leaving ? arcs->here : there))[number];
    } else if (leaving || wf_arcs_may_start(arcs->starts, there)) {
        byte = WF_ASK;
    }
    if (byte != WF_FORBIDDEN) {
        *arc = (wf_arc){stands ? mover->graph->key.prices[byte] : WF_FREE,
                        there,
                        WF_LEAPING,
                        number,
                        mover->graph->ends[byte],
                        byte == WF_ASK};
    }
    return byte != WF_FORBIDDEN;
}

/* Whether the leaps that arrive at any cell are listed in the order of their starts. */
static bool are_listed_by_tile(const wf_frame *frame) {
    return !wf_frame_has_seam(frame) && (frame->offset == WF_NO_OFFSET ||
                                         (frame->grid == WF_HEX && wf_shifts_rows(frame->offset)));
}

/* They come as the rules list them, but to a search that walks back they must come by tile. */
static bool next_leap(wf_arcs *arcs, wf_arc *arc) {
    const wf_frame *frame = &arcs->mover->map->frame;
    const wf_leap *leaps = arcs->mover->rules.leaps.items;
    const uint32_t count = (uint32_t)arcs->mover->rules.leaps.count;
    wf_arcs_left *left = &arcs->left;
    wf_cell here = wf_index_cell(frame, arcs->here);
    int32_t sign = arcs->end == WF_LEAVING ? 1 : -1;
    bool selects = arcs->starts && !are_listed_by_tile(frame);
    wf_index least = WF_NOWHERE;
    for (uint32_t n = left->others; n < count; n++) {
        wf_index there = wf_cell_index(
            frame, (wf_cell){here.x + sign * leaps[n].by.x, here.y + sign * leaps[n].by.y});
        /* Of two leaps from one tile, the one listed later is later. */
        bool is_later = left->there == WF_NOWHERE || there >= left->there + (n <= left->number);
        if (is_later && there < least && leap_at(arcs, n, there, arc)) {
            least = there;
            if (!selects) {
                left->others = n + 1;
                return true;
            }
        }
    }
    bool found = least != WF_NOWHERE;
    *left =
        found ? (wf_arcs_left){0, 0, least, arc->number} : (wf_arcs_left){0, count, WF_NOWHERE, 0};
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
        *arc = (wf_arc){pivot->cost, wf_node_of(mover, here, other), WF_PIVOTING, .number = gait};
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
    wf_arc link = {.there = arcs->left.there, .number = arcs->left.number};
    while (mover->graph->has_links && wf_next_link(mover, here, arcs->end, &link)) {
        wf_index there = wf_node_of(mover, link.there, wf_facing_of(mover, arcs->here));
        /* Asking for the far node also has it judged, so that an edit of it is a change. */
        if ((wf_stands(mover, there) || wf_arcs_may_start(arcs->starts, there)) &&
            wf_fits(mover, arcs->end == WF_LEAVING ? link.there : here)) {
            arcs->left.there = link.there;
            arcs->left.number = link.number;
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
