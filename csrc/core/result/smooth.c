#include "core/result/smooth.h"

#include "core/grid/line.h"

/* Covers the rounding of the cheapest diagonal step. */
#define TOLERANCE 1.001

/* Cells that share a side lie at most this far apart in a supercover. */
enum {
    WINDOW = 3
};

/* Each cell of the route, and the step onto it. */
typedef struct stop {
    wf_index index;
    double effort; /* from the start: each step's length times the price of its ground */
    bool kept;
} stop;

static wf_status weigh_route(wf_query *query, wf_drawing drawing, stop *stops, wf_halt *halt) {
    const wf_mover *mover = query->mover;
    stops[0] = (stop){wf_cell_index(&mover->map->frame, drawing.cells[0]), 0, false};
    for (size_t n = 1; n < drawing.count && !*halt; n++) {
        wf_step step;
        WF_TRY(wf_drawing_step(query, drawing, n, WF_MAX_STEP_COST, &step));
        *halt = wf_halt_before(&step, WF_MAX_STEP_COST);
        bool diagonal = wf_goes_diagonally(mover, step.direction);
        double effort = (double)step.cost * (diagonal ? sqrt(2) / mover->rules.diagonal : 1);
        stops[n] = (stop){step.to, stops[n - 1].effort + effort,
                          step.ends || step.direction >= WF_LEAPING};
    }
    return WF_OK;
}

/* Raises `dearest` to the cost of the step between two cells if they share a side, or to
 * WF_COST_INFINITE if a line may not cross there. */
static wf_status cross_side(wf_query *query, wf_cell from, wf_cell to, wf_cost *dearest) {
    const wf_frame *frame = &query->mover->map->frame;
    for (int direction = 0; direction < wf_direction_count(frame->grid); direction++) {
        if (wf_is_diagonal(frame->grid, direction) ||
            !wf_cell_equal(wf_direction_vector(frame->grid, direction), wf_cell_sub(to, from))) {
            continue;
        }
        wf_step step = {.from = wf_cell_index(frame, from),
                        .to = wf_cell_index(frame, to),
                        .direction = direction,
                        .forbidden = WF_BY_BORDER};
        if (step.from != WF_NOWHERE && step.to != WF_NOWHERE) {
            WF_TRY(wf_around_judge(&query->around, &step));
        }
        *dearest = step.forbidden || step.ends ? WF_COST_INFINITE : WF_MAX(*dearest, step.cost);
    }
    return WF_OK;
}

static wf_status is_shortcut(wf_query *query, const stop *first, const stop *last, bool *out) {
    const wf_frame *frame = &query->mover->map->frame;
    wf_cell start = wf_index_cell(frame, first->index);
    wf_cell delta = wf_frame_delta(frame, start, wf_index_cell(frame, last->index));
    double length = wf_length(frame->grid, WF_EUCLIDEAN, delta);
    double allowed = (last->effort - first->effort) * TOLERANCE;
    wf_cell recent[WINDOW] = {start};
    wf_cell at = {0, 0};
    wf_cost dearest = 0;
    *out = true;
    for (size_t count = 1; *out && !wf_cell_equal(at, delta); count++) {
        at = wf_supercover_next(frame->grid, delta, at);
        wf_cell cell = wf_cell_add(start, at);
        for (size_t i = 0; i < WF_MIN(count, WINDOW); i++) {
            WF_TRY(cross_side(query, recent[i], cell, &dearest));
            if (wf_dot(frame->grid, delta, wf_cell_sub(cell, recent[i])) == 0) {
                WF_TRY(cross_side(query, cell, recent[i], &dearest)); /* the line runs along it */
            }
        }
        recent[count % WINDOW] = cell;
        *out = dearest < WF_COST_INFINITE && (double)dearest * length <= allowed;
    }
    return WF_OK;
}

/* How many steps of a stretch of `count` one line replaces. It doubles, then halves, so that a long
 * route costs little more than its length. */
static wf_status find_shortcut(wf_query *query, const stop *first, size_t count, size_t *out) {
    size_t good = 1;
    size_t bad = count + 1;
    while (good + 1 < bad) {
        size_t steps = bad > count ? WF_MIN(2 * good, count) : (good + bad) / 2;
        bool clear = false;
        WF_TRY(is_shortcut(query, first, first + steps, &clear));
        *(clear ? &good : &bad) = steps;
    }
    *out = good;
    return WF_OK;
}

/* Drops the last waypoint if the one before it has a line to the next. */
static wf_status pull_tight(wf_query *query, const stop *stops, size_t stretch, size_t next) {
    wf_indices *chosen = &query->goals;
    bool clear = true;
    while (clear && chosen->count > 1 && chosen->items[chosen->count - 2] >= stretch) {
        WF_TRY(is_shortcut(query, &stops[chosen->items[chosen->count - 2]], &stops[next], &clear));
        chosen->count -= clear;
    }
    return WF_OK;
}

/* `goals` holds positions in the route until the last line. */
static wf_status choose_waypoints(wf_query *query, const stop *stops, size_t count) {
    wf_indices *chosen = &query->goals;
    size_t stretch = 0; /* the steps from here to `end` may be replaced */
    size_t end = 0;
    for (size_t at = 0;;) {
        WF_TRY(WF_PUSH(query->workspace->allocator, chosen, (wf_index)at));
        if (at + 1 == count) {
            break;
        }
        if (stops[at + 1].kept) {
            stretch = end = ++at;
            continue;
        }
        while (end + 1 < count && !stops[end + 1].kept) {
            end++;
        }
        size_t steps = 0;
        WF_TRY(find_shortcut(query, &stops[at], end - at, &steps));
        at += steps;
        WF_TRY(pull_tight(query, stops, stretch, at));
    }
    for (size_t i = 0; i < chosen->count; i++) {
        chosen->items[i] = stops[chosen->items[i]].index;
    }
    return WF_OK;
}

wf_status wf_smooth(wf_query *query, wf_drawing drawing, wf_halt *halt) {
    *halt = WF_NO_HALT;
    WF_TRY(wf_drawing_mark(query, drawing));
    stop *stops = wf_alloc(query->workspace->allocator, drawing.count, sizeof *stops);
    wf_status status = stops ? weigh_route(query, drawing, stops, halt) : WF_NO_MEMORY;
    if (status == WF_OK && !*halt) {
        status = choose_waypoints(query, stops, drawing.count);
    }
    wf_free(stops);
    return status;
}
