#include "core/result/pivots.h"

#include <stdlib.h>

/* The best way to enter a cell with one facing. */
typedef struct entry {
    wf_cost spent; /* WF_UNREACHED if there is none */
    wf_cost link_cost;
    uint8_t before; /* the facing on the cell before */
    uint8_t pivots; /* in place, from that */
    uint8_t direction, number;
    bool ended, forbidden;
} entry;

typedef struct row {
    entry entries[WF_MAX_DIRECTIONS];
} row;

typedef struct table {
    wf_query *query;
    wf_drawing drawing;
    const wf_turn *turn; /* NULL if nothing limits or ends the move */
    row *rows;           /* by position in the drawing */
    bool is_allowed;     /* the latest step, but for the budget */
} table;

static int facings_between(int degree, int a, int b) {
    return WF_MIN(abs(a - b), degree - abs(a - b));
}

/* Offers a judged step onto the `n`th cell, which ends in a facing, after each entry into the cell
 * before. It starts in that facing too, but for `veer` directions to either side. */
static void offer(table *self, size_t n, const wf_step *step, int facing, int veer) {
    const wf_mover *mover = self->query->mover;
    const wf_pivot *pivot = &mover->rules.pivot;
    entry *best = &self->rows[n].entries[facing];
    for (int before = 0; before < mover->degree && !step->forbidden; before++) {
        const entry *last = &self->rows[n - 1].entries[before];
        int angle = facings_between(mover->degree, before, facing);
        bool pivots_first = !pivot->only_underway && step->direction != WF_LINKED;
        if (last->spent == WF_UNREACHED || last->ended || (!pivots_first && angle != veer)) {
            continue;
        }
        int pivots = pivots_first ? angle : 0;
        wf_cost spent = last->spent + pivots * wf_paid(pivot->cost);
        entry fresh = {spent + wf_paid(step->cost),
                       step->link_cost,
                       (uint8_t)before,
                       (uint8_t)pivots,
                       (uint8_t)step->direction,
                       (uint8_t)step->number,
                       self->turn && step->ends,
                       false};
        self->is_allowed = true;
        if ((!self->turn || wf_turn_affords(self->turn, spent, step->cost)) &&
            (best->spent == WF_UNREACHED || fresh.ended < best->ended ||
             (fresh.ended == best->ended && fresh.spent < best->spent))) {
            *best = fresh;
        }
    }
}

static wf_status offer_gaits(table *self, size_t n, wf_index from, wf_index to, int facing) {
    const wf_mover *mover = self->query->mover;
    const wf_pivot *pivot = &mover->rules.pivot;
    const bool has[] = {[WF_AHEAD] = true, pivot->back > 0, pivot->only_underway};
    for (wf_gait gait = WF_AHEAD; gait <= WF_CLOCKWISE; gait++) {
        wf_step step = {.from = from,
                        .to = to,
                        .direction = wf_direction_of(mover->degree, facing),
                        .number = gait};
        if (has[gait]) {
            WF_TRY(wf_around_judge(&self->query->around, &step));
            offer(self, n, &step,
                  gait == WF_BACKWARD ? (facing + mover->degree / 2) % mover->degree : facing,
                  gait == WF_CLOCKWISE);
        }
    }
    return WF_OK;
}

static wf_index cell_at(const table *self, size_t n) {
    return wf_cell_index(&self->query->mover->map->frame, self->drawing.cells[n]);
}

static void clear(row *blank) {
    for (int facing = 0; facing < WF_MAX_DIRECTIONS; facing++) {
        blank->entries[facing] = (entry){.spent = WF_UNREACHED};
    }
}

static wf_status fill_row(table *self, size_t n) {
    const wf_mover *mover = self->query->mover;
    const wf_frame *frame = &mover->map->frame;
    wf_index from = cell_at(self, n - 1);
    wf_index to = cell_at(self, n);
    clear(&self->rows[n]);
    self->is_allowed = false;
    if (from == WF_NOWHERE || to == WF_NOWHERE || from == to) {
        return WF_OK;
    }
    for (int facing = 0; facing < mover->degree; facing++) {
        if (wf_frame_step(frame, wf_index_spot(frame, from),
                          wf_direction_of(mover->degree, facing)) == to) {
            WF_TRY(offer_gaits(self, n, from, to, facing));
        }
    }
    for (wf_arc link = wf_before_links_to(to);
         wf_next_link(mover, from, WF_LEAVING, &link) && link.there == to;) {
        wf_step step = wf_link_step(from, link);
        WF_TRY(wf_around_judge(&self->query->around, &step));
        for (int facing = 0; facing < mover->degree; facing++) {
            offer(self, n, &step, facing, 0);
        }
    }
    return WF_OK;
}

/* The facing that has spent least on a cell, if it can, without ending the move; or -1. */
static int best_facing(const row *cell) {
    int best = -1;
    for (int facing = 0; facing < WF_MAX_DIRECTIONS; facing++) {
        const entry *it = &cell->entries[facing];
        if (it->spent != WF_UNREACHED &&
            (best < 0 || it->ended < cell->entries[best].ended ||
             (it->ended == cell->entries[best].ended && it->spent < cell->entries[best].spent))) {
            best = facing;
        }
    }
    return best;
}

static wf_status start(table *self, int facing) {
    self->rows = wf_alloc(self->query->workspace->allocator, self->drawing.count, sizeof(row));
    WF_TRY(self->rows ? WF_OK : WF_NO_MEMORY);
    clear(self->rows);
    self->rows->entries[facing].spent = 0;
    return WF_OK;
}

/* Why no entry leads onto the `n`th cell. */
static wf_status find_halt(const table *self, size_t n, wf_halt *halt) {
    const row *last = &self->rows[n - 1];
    wf_step step;
    WF_TRY(wf_drawing_step(self->query, self->drawing, n, WF_MAX_STEP_COST, &step));
    if (last->entries[best_facing(last)].ended || self->is_allowed) {
        *halt = self->is_allowed ? WF_HALT_BUDGET : WF_HALT_STOPPED;
    } else {
        *halt = step.forbidden == WF_BY_GAP ? WF_HALT_GAP : WF_HALT_BLOCKED;
    }
    return WF_OK;
}

static wf_status write_route(const table *self, size_t last) {
    wf_query *query = self->query;
    wf_allocator *allocator = query->workspace->allocator;
    int facing = best_facing(&self->rows[last]);
    bool ended = self->rows[last].entries[facing].ended;
    for (size_t n = last + 1; n-- > 0; facing = self->rows[n].entries[facing].before) {
        const entry *it = &self->rows[n].entries[facing];
        wf_cost step = it->spent - (n > 0 ? self->rows[n - 1].entries[it->before].spent : 0);
        WF_TRY(wf_route_append(allocator, &query->route,
                               wf_node_of(query->mover, cell_at(self, n), facing), step));
    }
    wf_route_reverse(&query->route);
    WF_TRY(wf_route_add_up(allocator, &query->route, self->turn->rounding, self->turn, ended));
    return wf_route_to_cells(allocator, &query->route, query->mover->facing_bits);
}

static wf_status follow(table *self, wf_halt *halt) {
    size_t last = 0; /* the last cell where the unit may stop */
    for (size_t n = 1; n < self->drawing.count && !*halt; n++) {
        WF_TRY(fill_row(self, n));
        if (best_facing(&self->rows[n]) < 0) {
            WF_TRY(find_halt(self, n, halt));
        } else if (wf_may_stop(&self->query->around, cell_at(self, n))) {
            last = n;
        }
    }
    *halt = !*halt && last + 1 < self->drawing.count ? WF_HALT_BLOCKED : *halt;
    self->query->route.complete = !*halt;
    return write_route(self, last);
}

wf_status wf_follow_with_pivots(wf_query *query, wf_drawing drawing, int facing, wf_turn turn,
                                wf_halt *halt) {
    table self = {query, drawing, &turn, NULL, false};
    *halt = WF_NO_HALT;
    WF_TRY(wf_drawing_mark(query, drawing));
    WF_TRY(start(&self, facing));
    wf_status status = follow(&self, halt);
    wf_free(self.rows);
    return status;
}

/* Judges the step of an entry again, for its reasons. */
static wf_status judge_entry(const table *self, size_t n, const entry *it, wf_step *step) {
    if (it->forbidden) {
        WF_TRY(wf_drawing_step(self->query, self->drawing, n, WF_MAX_STEP_COST, step));
        step->forbidden = step->forbidden ? step->forbidden : WF_BY_PIVOT;
        return WF_OK;
    }
    *step = (wf_step){cell_at(self, n - 1), cell_at(self, n), it->direction, it->number,
                      .link_cost = it->link_cost};
    WF_TRY(wf_around_judge(&self->query->around, step));
    step->cost = wf_raised(step->cost, it->pivots * wf_paid(self->query->mover->rules.pivot.cost));
    step->by_pivot = it->pivots > 0;
    return WF_OK;
}

static wf_status judge_all(table *self, wf_step *steps) {
    size_t last = self->drawing.count - 1;
    for (size_t n = 1; n <= last; n++) {
        WF_TRY(fill_row(self, n));
        for (uint8_t facing = 0; facing < WF_MAX_DIRECTIONS && !self->is_allowed; facing++) {
            self->rows[n].entries[facing] =
                (entry){.spent = self->rows[n - 1].entries[facing].spent,
                        .before = facing,
                        .forbidden = true};
        }
    }
    int facing = best_facing(&self->rows[last]);
    for (size_t n = last; n > 0; facing = self->rows[n--].entries[facing].before) {
        WF_TRY(judge_entry(self, n, &self->rows[n].entries[facing], &steps[n]));
    }
    return WF_OK;
}

wf_status wf_judge_with_pivots(wf_query *query, wf_drawing drawing, int facing, wf_step *steps) {
    table self = {query, drawing, NULL, NULL, false};
    WF_TRY(start(&self, facing));
    wf_status status = judge_all(&self, steps);
    wf_free(self.rows);
    return status;
}
