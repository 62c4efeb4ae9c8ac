#include "core/crowd/corridor.h"

/* Two cells in a row, in the direction of travel. */
typedef struct stretch {
    wf_index behind, ahead;
} stretch;

typedef enum onward {
    DEAD_END,
    CORRIDOR,
    FORK
} onward;

/* A side cell is no way out if a unit has its goal there and nowhere else to go. */
static bool is_filled_niche(wf_guide *guide, wf_index index, wf_index mouth) {
    const wf_unit *unit = wf_occupant(guide->crowd, index);
    if (!unit || !unit->arrived) {
        return false;
    }
    wf_arcs arcs = wf_arcs_of(guide->crowd->query->mover, index, WF_LEAVING);
    for (wf_arc arc; wf_next_move(guide, &arcs, &arc);) {
        if (arc.there != mouth) {
            return false;
        }
    }
    return true;
}

/* Looks at what lies beyond a stretch, and in a corridor moves it on by one cell. */
static onward advance(wf_guide *guide, stretch *at) {
    wf_index exit = WF_NOWHERE;
    wf_arcs arcs = wf_arcs_of(guide->crowd->query->mover, at->ahead, WF_LEAVING);
    guide->crowd->workspace.work++;
    for (wf_arc arc; wf_next_move(guide, &arcs, &arc);) {
        if (arc.there == at->behind || arc.there == exit ||
            is_filled_niche(guide, arc.there, at->ahead)) {
            continue;
        }
        if (exit != WF_NOWHERE) {
            return FORK;
        }
        exit = arc.there;
    }
    if (exit == WF_NOWHERE) {
        return DEAD_END;
    }
    *at = (stretch){at->ahead, exit};
    return CORRIDOR;
}

static bool leads_on(wf_guide *guide, const wf_unit *unit, wf_index from, wf_index to) {
    wf_cost before = wf_remaining(guide, unit, from);
    return before > 0 && wf_remaining(guide, unit, to) < before;
}

/* Plays out what happens if the unit behind pushes the one ahead for as long as that brings it
 * nearer. It is in vain if they come to no fork, and the one ahead then still wants to get past. */
static bool is_pushing_vain(wf_guide *guide, const wf_unit *pusher, const wf_unit *pushed,
                            stretch at) {
    if (pusher->group == pushed->group) {
        return false;
    }
    onward beyond = CORRIDOR;
    while (beyond == CORRIDOR && leads_on(guide, pusher, at.behind, at.ahead)) {
        beyond = advance(guide, &at);
    }
    if (beyond == FORK || (beyond == CORRIDOR && wf_remaining(guide, pusher, at.behind) > 0)) {
        return false;
    }
    return leads_on(guide, pushed, at.ahead, at.behind);
}

/* One-way steps can lead into a ring that the start is not on, so rings are found by Brent's
 * method: the walk is compared with where it was after each power of two steps. */
static bool leads_to_fork(wf_guide *guide, stretch at) {
    wf_index seen = at.behind;
    for (uint64_t steps = 1; at.ahead != seen; steps++) {
        seen = steps & (steps - 1) ? seen : at.ahead;
        onward beyond = advance(guide, &at);
        if (beyond != CORRIDOR) {
            return beyond == FORK;
        }
    }
    return false;
}

wf_unit *wf_swap_partner(wf_guide *guide, const wf_unit *unit, wf_index best) {
    const stretch forward = {unit->at, best};
    wf_unit *ahead = wf_occupant(guide->crowd, best);
    wf_unit *partner = NULL;
    if (ahead && ahead->next == WF_NOWHERE && is_pushing_vain(guide, unit, ahead, forward)) {
        partner = ahead;
    }
    /* Nor may it go first into a corridor where a neighbor that follows would have to pass it. */
    wf_arcs arcs = wf_arcs_of(guide->crowd->query->mover, unit->at, WF_LEAVING);
    for (wf_arc arc; !partner && wf_next_move(guide, &arcs, &arc);) {
        wf_unit *follower = arc.there == best ? NULL : wf_occupant(guide->crowd, arc.there);
        if (follower && leads_on(guide, follower, arc.there, unit->at) &&
            is_pushing_vain(guide, follower, unit, forward)) {
            partner = follower;
        }
    }
    return partner && leads_to_fork(guide, (stretch){best, unit->at}) ? partner : NULL;
}
