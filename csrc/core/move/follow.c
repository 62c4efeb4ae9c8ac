#include "core/move/follow.h"

#include "core/move/goals.h"

wf_status wf_drawing_mark(wf_query *query, wf_drawing drawing) {
    wf_index start = wf_cell_index(&query->mover->map->frame, drawing.cells[0]);
    return wf_query_mark(query, &start, start != WF_NOWHERE);
}

wf_status wf_drawing_step(wf_query *query, wf_drawing drawing, size_t n, wf_cost allowance,
                          wf_step *step) {
    const wf_frame *frame = &query->mover->map->frame;
    wf_index from = wf_cell_index(frame, drawing.cells[n - 1]);
    wf_index to = wf_cell_index(frame, drawing.cells[n]);
    if (from != WF_NOWHERE && to != WF_NOWHERE) {
        return wf_step_between(query, from, to, allowance, step);
    }
    wf_cell vector = wf_frame_delta(frame, drawing.cells[n - 1], drawing.cells[n]);
    bool adjacent = wf_open_steps(query->mover, vector) == 1;
    *step = (wf_step){.from = from, .to = to, .forbidden = adjacent ? WF_BY_BORDER : WF_BY_GAP};
    return WF_OK;
}

wf_halt wf_halt_before(const wf_step *step, wf_cost allowance) {
    if (step->forbidden) {
        return step->forbidden == WF_BY_GAP ? WF_HALT_GAP : WF_HALT_BLOCKED;
    }
    return step->cost > allowance ? WF_HALT_BUDGET : WF_NO_HALT;
}

wf_status wf_follow(wf_query *query, wf_drawing drawing, wf_turn turn, wf_halt *halt) {
    wf_allocator *allocator = query->workspace->allocator;
    wf_route *route = &query->route;
    wf_index start = wf_cell_index(&query->mover->map->frame, drawing.cells[0]);
    WF_TRY(wf_drawing_mark(query, drawing));
    WF_TRY(wf_route_append(allocator, route, start, 0));
    wf_cost spent = 0;
    size_t kept = 1; /* up to the last cell where the unit may stop */
    bool ended = false;
    *halt = WF_NO_HALT;
    for (size_t n = 1; n < drawing.count && !ended; n++) {
        wf_cost allowance = wf_turn_allowance(&turn, spent);
        wf_step step;
        WF_TRY(wf_drawing_step(query, drawing, n, allowance, &step));
        *halt = wf_halt_before(&step, allowance);
        if (*halt) {
            break;
        }
        WF_TRY(wf_route_append(allocator, route, step.to, step.cost));
        spent += step.cost;
        ended = step.ends;
        kept = wf_sheet_marks(&query->sheet, step.to) & WF_SHARED ? kept : n + 1;
    }
    if (!*halt && kept < drawing.count) {
        *halt = route->cells.count < drawing.count ? WF_HALT_STOPPED : WF_HALT_BLOCKED;
    }
    ended = ended && kept == route->cells.count;
    route->cells.count = route->steps.count = kept;
    route->complete = !*halt;
    return wf_route_add_up(allocator, route, turn.rounds_down, &turn, ended);
}
