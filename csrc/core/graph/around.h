/* What is around the unit of one query: other units, their zones, traps and extra costs, and the
 * game's step function. All but that function only forbid steps, end moves or raise costs, so what
 * is known of the graph stays a lower bound. */
#ifndef WF_GRAPH_AROUND_H
#define WF_GRAPH_AROUND_H

#include "core/base/workspace.h"
#include "core/graph/arcs.h"
#include "core/map/cell_set.h"

/* Marks on cells. Those up to WF_IN_ZONE hold for a unit that stands on the cell, whichever cell of
 * its footprint is the cause. */
enum {
    WF_BARRED = 1,
    WF_SHARED = 2, /* with an ally */
    WF_DRAINS = 4,
    WF_IN_ZONE = 8,
    WF_ENEMY = 16,
    WF_EXEMPT = 32,
    WF_BESIDE_BARRED = 64,
    WF_NEAR_SOLID = 128, /* a unit here covers a solid cell, or one beside it */
    /* These may forbid a step, or end the move. */
    WF_REPRICES = WF_BARRED | WF_DRAINS | WF_IN_ZONE | WF_NEAR_SOLID
};

/* Reprices a step of the grid: it may change `cost`, or set it to 0 to forbid the step. If the map
 * was edited meanwhile it must return WF_ABORTED. */
typedef struct wf_step_function {
    wf_status (*call)(void *context, wf_index from, wf_index to, wf_cost *cost);
    void *context;
} wf_step_function;

/* Points added to each step that enters a cell. At most one source is set. */
typedef struct wf_extra {
    wf_pages amounts; /* of doubles */
    wf_text layer;
    const wf_cell_set *cells;
    const uint32_t *counts; /* by position in `cells` */
    double weight;
} wf_extra;

typedef struct wf_around {
    const wf_mover *mover;
    wf_workspace *workspace;

    /* The caller fills these in. Lists may be in any order, with repeats. */
    wf_indices barred; /* the enemies, then the blocked cells */
    size_t enemy_count;
    wf_indices allies, drains, solid, no_zoc;
    wf_extra extra;
    wf_step_function function;
    wf_index span; /* cells beyond this from the first exempt one are ignored; see wf_index_span */

    /* Set by wf_around_mark. */
    wf_pages marks;
    wf_index start;   /* the exempt cell, if there is just one */
    bool has_no_stop; /* the rules' */
    bool has_extra;   /* `extra` or a zone may add to a step */
    bool has_amounts; /* `extra` may */
    const double *extra_layer;
    const double *sole_layer; /* the same, if its item for the cell entered is all that adds */
    uint64_t edits;           /* for wf_around_is_outdated */

    /* If it is started, the step function is asked once for each step. A search that comes back to
     * a step then finds it as it was, even if the function throws dice. */
    wf_pages answers;
    wf_refusal refusal; /* after WF_INVALID */

    int free_bits; /* see wf_count_free_steps */
    bool is_rough; /* a free step may count as WF_FREE, which will do to guide a crowd */
} wf_around;

/* Leaves nothing around. All zeros can be started or freed. */
void wf_around_start(wf_around *around, wf_workspace *workspace, const wf_mover *mover);
void wf_around_free(wf_around *around);

/* Marks what is around, but for what a unit on an `exempt` cell covers. Unless it is `for_moves` it
 * leaves out what can only end a move. Nothing is exempt from `solid`. */
wf_status wf_around_mark(wf_around *around, const wf_index *exempt, size_t exempt_count,
                         bool for_moves);

/* Whether an edit since the marking may have changed what is around, unseen by the graph. */
bool wf_around_is_outdated(const wf_around *around);

/* Adds marks to the cells one step from a cell. */
void wf_around_mark_neighbors(wf_around *around, wf_index index, unsigned marks);

/* Among routes that cost the same, the one with fewer free steps is better. So a search that meets
 * a free step is refused, and starts again with each cost shifted left by `free_bits`, and a free
 * step as 1: the low bits of a total then count them. This says whether a status is that refusal,
 * and if so sets the bits. */
bool wf_count_free_steps(wf_around *around, wf_status status);

/* Starts `answers`, if there is a step function. */
wf_status wf_around_keep_answers(wf_around *around);

/* Looks the extra layer up again, after an edit. */
void wf_around_find_extra(wf_around *around);

WF_INLINE unsigned wf_marks_at(const wf_around *around, wf_index index) {
    const wf_pages *marks = &around->marks;
    return marks->used.count ? ((const uint8_t *)marks->items)[wf_pages_find(marks, false, index)]
                             : 0;
}

/* Whether a move may end on a cell. It always may where it starts. */
WF_INLINE bool wf_may_stop(const wf_around *around, wf_index stand) {
    return !(wf_marks_at(around, stand) & WF_SHARED) &&
           !(around->has_no_stop && stand != around->start &&
             wf_covers_no_stop(around->mover, stand));
}

/* Marks WF_SHARED each of some cells where no move may end, for a result that keeps the marks. */
wf_status wf_around_mark_no_stop(wf_around *around, const wf_set_words *cells);

/* Whether a unit on a cell would cover a solid one. */
bool wf_covers_solid(const wf_around *around, wf_index stand);

static inline wf_cost wf_zone_cost(const wf_around *around, wf_index stand) {
    wf_cost cost = around->mover->rules.zoc_cost;
    return cost > 0 && (wf_marks_at(around, stand) & WF_IN_ZONE) ? cost : 0;
}

WF_INLINE bool wf_may_add_amount(const wf_around *around, wf_index stand) {
    return around->has_amounts && (!around->extra_layer || around->extra_layer[stand] != 0 ||
                                   around->mover->rules.footprint.count > 1);
}

/* False only if entering a cell adds nothing. */
WF_INLINE bool wf_may_add_extra(const wf_around *around, wf_index stand) {
    if (around->sole_layer) {
        return around->sole_layer[stand] != 0;
    }
    return around->has_extra &&
           (wf_may_add_amount(around, stand) || wf_zone_cost(around, stand) > 0);
}

/* Whether nothing around changes the steps onto a cell. */
WF_INLINE bool wf_is_untouched(const wf_around *around, wf_index stand) {
    return !wf_may_add_extra(around, stand) && !(wf_marks_at(around, stand) & WF_REPRICES);
}

/* The points that entering a cell adds, a zone's included, which are negative if a layer's are. */
double wf_extra_points(const wf_around *around, wf_index stand, wf_index *cause);

/* The same as a cost, or -1 if some step of the graph might be refused with it. */
wf_cost wf_usual_extra(const wf_around *around, wf_index stand);

/* Judges a step between two cells of the frame under the rules and all that is around. */
wf_status wf_around_judge(wf_around *around, wf_step *step);

/* The slow half of wf_price_arc. */
wf_status wf_around_reprice(wf_around *around, wf_index here, wf_link_end end, wf_arc *arc);

/* Gives an arc its true cost, which is 0 if it is forbidden and is shifted by `free_bits`, and says
 * whether it ends the move. */
WF_INLINE wf_status wf_price_arc(wf_around *around, const wf_arcs *arcs, wf_arc *arc) {
    wf_index to = wf_cell_of(around->mover, arcs->end == WF_LEAVING ? arc->there : arcs->here);
    bool may_be_stopped = arc->rank == WF_LEAPING && around->marks.used.count > 0;
    if (!arc->ask && arc->cost != WF_FREE && around->free_bits == 0 && !may_be_stopped &&
        wf_is_untouched(around, to)) {
        return WF_OK;
    }
    wf_arc copy = *arc; /* so that the caller's can stay in registers */
    wf_status status = wf_around_reprice(around, arcs->here, arcs->end, &copy);
    arc->cost = copy.cost;
    arc->ends = copy.ends;
    return status;
}

#endif
