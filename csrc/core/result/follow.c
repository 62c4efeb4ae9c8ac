#include "core/result/follow.h"

wf_status wf_drawing_mark(wf_query *query, wf_drawing drawing) {
    wf_index start = wf_cell_index(&query->mover->map->frame, drawing.cells[0]);
    return wf_around_mark(&query->around, &start, start != WF_NOWHERE, true);
}

/* The lower, the better. */
static int grade(const wf_step *step, wf_cost allowance) {
    if (step->forbidden) {
        return step->forbidden == WF_BY_GAP ? 4 : 3;
    }
    return step->cost > allowance ? 2 : step->ends != WF_NO_CAUSE;
}

static wf_status weigh(wf_query *query, wf_step step, wf_cost allowance, wf_step *best) {
    WF_TRY(wf_around_judge(&query->around, &step));
    int gain = grade(best, allowance) - grade(&step, allowance);
    if (gain > 0 || (gain == 0 && step.cost < best->cost)) {
        *best = step;
    }
    return WF_OK;
}

/* It asks the judge and not the graph, which keeps neither forbidden steps nor reasons. */
static wf_status step_between(wf_query *query, wf_index from, wf_index to, wf_cost allowance,
                              wf_step *best) {
    const wf_mover *mover = query->mover;
    const wf_frame *frame = &mover->map->frame;
    *best = (wf_step){.from = from, .to = to, .forbidden = WF_BY_GAP};
    for (int direction = 0; direction < wf_direction_count(frame->grid) && from != to;
         direction += mover->degree == 4 ? 2 : 1) {
        if (wf_frame_step(frame, wf_index_spot(frame, from), direction) == to) {
            WF_TRY(weigh(query, (wf_step){.from = from, .to = to, .direction = direction},
                         allowance, best));
        }
    }
    for (uint32_t n = 0; n < mover->rules.leaps.count && from != to; n++) {
        if (wf_index_beside(frame, from, mover->rules.leaps.items[n].by) == to) {
            wf_step leap = {.from = from, .to = to, .direction = WF_LEAPING, .number = n};
            WF_TRY(weigh(query, leap, allowance, best));
        }
    }
    for (wf_arc link = wf_before_links_to(to);
         wf_next_link(mover, from, WF_LEAVING, &link) && link.there == to;) {
        WF_TRY(weigh(query, wf_link_step(from, link), allowance, best));
    }
    query->workspace->work += wf_judge_work(mover);
    return WF_OK;
}

wf_status wf_drawing_step(wf_query *query, wf_drawing drawing, size_t n, wf_cost allowance,
                          wf_step *step) {
    const wf_frame *frame = &query->mover->map->frame;
    wf_index from = wf_cell_index(frame, drawing.cells[n - 1]);
    wf_index to = wf_cell_index(frame, drawing.cells[n]);
    if (from != WF_NOWHERE && to != WF_NOWHERE) {
        return step_between(query, from, to, allowance, step);
    }
    wf_cell vector = wf_frame_delta(frame, drawing.cells[n - 1], drawing.cells[n]);
    const wf_rules *rules = &query->mover->rules;
    bool adjacent = wf_open_steps(query->mover, vector) == 1 && !rules->never_walks;
    for (size_t i = 0; i < rules->leaps.count; i++) {
        wf_cell landing = wf_cell_add(drawing.cells[n - 1], rules->leaps.items[i].by);
        wf_cell miss = wf_frame_delta(frame, landing, drawing.cells[n]);
        adjacent |= miss.x == 0 && miss.y == 0;
    }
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
        *halt = wf_halt_before(&step, wf_turn_affords(&turn, spent, step.cost) ? allowance : 0);
        if (*halt) {
            break;
        }
        WF_TRY(wf_route_append(allocator, route, step.to, wf_paid(step.cost)));
        spent += wf_paid(step.cost);
        ended = step.ends;
        kept = wf_may_stop(&query->around, step.to) ? n + 1 : kept;
    }
    if (!*halt && kept < drawing.count) {
        *halt = route->cells.count < drawing.count ? WF_HALT_STOPPED : WF_HALT_BLOCKED;
    }
    ended = ended && kept == route->cells.count;
    route->cells.count = route->steps.count = kept;
    route->complete = !*halt;
    return wf_route_add_up(allocator, route, turn.rounding, &turn, ended);
}
