/* Walking a route that a player has drawn. */
#ifndef WF_RESULT_FOLLOW_H
#define WF_RESULT_FOLLOW_H

#include "core/search/turns.h"

/* The cells of a drawn route, which may be aliases or off the map. There is at least one. */
typedef struct wf_drawing {
    const wf_cell *cells;
    size_t count;
} wf_drawing;

typedef enum wf_halt {
    WF_NO_HALT,
    WF_HALT_BUDGET,
    WF_HALT_BLOCKED,
    WF_HALT_STOPPED,
    WF_HALT_GAP
} wf_halt;

/* Marks what is around a unit on the first cell. */
wf_status wf_drawing_mark(wf_query *query, wf_drawing drawing);

/* The best of the steps and links onto the cell at position `n`, which is above 0, for a unit that
 * can pay `allowance`: one that can be taken and paid, then one that does not end the move, then
 * the cheapest. With none it is forbidden WF_BY_GAP. */
wf_status wf_drawing_step(wf_query *query, wf_drawing drawing, size_t n, wf_cost allowance,
                          wf_step *step);

/* Why a unit that can pay `allowance` does not take a step that was judged. */
wf_halt wf_halt_before(const wf_step *step, wf_cost allowance);

/* Writes to the query's route the longest legal start of the drawing that ends where the unit may
 * stop. The first cell is on the frame. */
wf_status wf_follow(wf_query *query, wf_drawing drawing, wf_turn turn, wf_halt *halt);

#endif
