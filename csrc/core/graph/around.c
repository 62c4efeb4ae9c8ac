#include "core/graph/around.h"

#include "core/map/layers.h"

/* Enough to count 65,535 free steps in a route of 300,000 points. */
enum {
    FREE_BITS = 16
};

void wf_around_start(wf_around *around, wf_workspace *workspace, const wf_mover *mover) {
    around->workspace = workspace;
    around->mover = mover;
    around->barred.count = around->enemy_count = around->allies.count = around->drains.count = 0;
    around->solid.count = around->no_zoc.count = 0;
    wf_pages_clear(&around->extra.amounts);
    around->extra.layer.bytes = NULL;
    around->extra.cells = NULL;
    around->extra.weight = 1;
    around->function.call = NULL;
    around->free_bits = 0;
    around->span = WF_NOWHERE;
    if (around->answers.items) {
        wf_pages_free(&around->answers);
    }
}

void wf_around_free(wf_around *around) {
    wf_free(around->barred.items);
    wf_free(around->allies.items);
    wf_free(around->drains.items);
    wf_free(around->solid.items);
    wf_free(around->no_zoc.items);
    wf_pages_free(&around->extra.amounts);
    wf_pages_free(&around->marks);
    wf_pages_free(&around->answers);
}

static inline void mark(wf_around *around, wf_index index, unsigned marks) {
    if (index != WF_NOWHERE) {
        size_t at = wf_pages_add(&around->marks, false, index);
        ((uint8_t *)around->marks.items)[at] |= (uint8_t)marks;
    }
}

/* Marks each cell on which a unit would cover `index`. */
static inline void mark_covering(wf_around *around, wf_index index, unsigned marks) {
    mark(around, index, marks);
    for (size_t n = 1; n < around->mover->rules.footprint.count && index != WF_NOWHERE; n++) {
        mark(around, wf_covering(around->mover, index, n), marks);
    }
}

void wf_around_mark_neighbors(wf_around *around, wf_index index, unsigned marks) {
    wf_index near[WF_MAX_DIRECTIONS];
    wf_mover_neighbors(around->mover, index, near);
    for (int rank = 0; rank < around->mover->degree; rank++) {
        mark_covering(around, near[rank], marks);
    }
}

/* Writes the cells of an enemy's zone by rank, with WF_NOWHERE where it does not reach. */
static inline void find_zone(const wf_around *around, wf_index enemy,
                             wf_index zone[WF_MAX_DIRECTIONS]) {
    const wf_mover *mover = around->mover;
    wf_mover_neighbors(mover, enemy, zone);
    bool has_gaps = mover->has_walls || around->no_zoc.count > 0;
    for (int rank = 0; rank < mover->degree && has_gaps; rank++) {
        if (zone[rank] != WF_NOWHERE &&
            (wf_indices_have(&around->no_zoc, zone[rank]) ||
             wf_is_walled(mover, enemy, zone[rank], mover->directions[rank]))) {
            zone[rank] = WF_NOWHERE;
        }
    }
}

static void mark_zone(wf_around *around, wf_index enemy) {
    wf_index zone[WF_MAX_DIRECTIONS];
    find_zone(around, enemy, zone);
    for (int rank = 0; rank < around->mover->degree; rank++) {
        mark_covering(around, zone[rank], WF_IN_ZONE);
    }
}

static void mark_list(wf_around *around, const wf_indices *list, wf_index center, unsigned marks,
                      bool zones) {
    size_t enemy_count = marks == WF_BARRED ? around->enemy_count : 0;
    for (size_t i = 0; i < list->count; i++) {
        wf_index index = list->items[i];
        if (wf_is_beyond(index, center, around->span) || (wf_marks_at(around, index) & WF_EXEMPT)) {
            continue;
        }
        mark_covering(around, index, marks);
        if (i < enemy_count) {
            mark(around, index, WF_ENEMY);
        }
        if (i < enemy_count && zones) {
            mark_zone(around, index);
        }
    }
    around->workspace->work += (list->count + enemy_count) * around->mover->rules.footprint.count;
}

/* Searches take the start for unbarred, so only its other marks say that it is solid. */
static void mark_solid(wf_around *around) {
    const wf_mover *mover = around->mover;
    for (size_t i = 0; i < around->solid.count; i++) {
        wf_index index = around->solid.items[i];
        if (around->start != WF_NOWHERE && wf_is_beyond(index, around->start, around->span)) {
            continue;
        }
        for (size_t n = 0; n < mover->rules.footprint.count; n++) {
            wf_index stand = wf_covering(mover, index, n);
            mark(around, stand, WF_NEAR_SOLID | (stand == around->start ? 0 : WF_BARRED));
        }
        wf_around_mark_neighbors(around, index, WF_NEAR_SOLID);
    }
    around->workspace->work += 4 * around->solid.count * mover->rules.footprint.count;
}

void wf_around_find_extra(wf_around *around) {
    const wf_extra *extra = &around->extra;
    around->extra_layer =
        extra->layer.bytes ? wf_map_layer(around->mover->map, extra->layer) : NULL;
    around->has_amounts = around->extra_layer || extra->cells || extra->amounts.used.count > 0;
    bool zones_add = around->mover->rules.zoc_cost > 0 && around->enemy_count > 0;
    around->has_extra = around->has_amounts || zones_add;
    around->sole_layer =
        around->mover->rules.footprint.count == 1 && !zones_add ? around->extra_layer : NULL;
}

/* Counts the edits of what the marks depend on. */
static uint64_t count_edits(const wf_around *around) {
    const wf_mover *mover = around->mover;
    return (around->has_no_stop ? mover->map->journal->count : 0) +
           (mover->has_walls && around->enemy_count > 0 ? wf_wall_edits(mover) : 0);
}

bool wf_around_is_outdated(const wf_around *around) {
    return around->edits != count_edits(around);
}

wf_status wf_around_mark(wf_around *around, const wf_index *exempt, size_t exempt_count,
                         bool for_moves) {
    const wf_mover *mover = around->mover;
    wf_allocator *allocator = around->workspace->allocator;
    uint64_t failures = allocator->failures;
    wf_around_find_extra(around);
    around->start = exempt_count == 1 ? exempt[0] : WF_NOWHERE;
    around->has_no_stop = mover->rules.no_stop.count > 0;
    around->edits = count_edits(around);
    size_t count = around->barred.count + around->allies.count + around->solid.count;
    if (count + (for_moves ? around->drains.count : 0) == 0 && !around->has_no_stop) {
        wf_pages_clear(&around->marks);
        return WF_OK;
    }
    WF_TRY(wf_pages_start(&around->marks, allocator, wf_frame_size(&mover->map->frame), 1, 0));
    for (size_t i = 0; i < exempt_count; i++) {
        for (size_t n = 0; n < mover->rules.footprint.count; n++) {
            mark(around, wf_covered(mover, exempt[i], n), WF_EXEMPT);
        }
    }
    around->workspace->work += exempt_count * mover->rules.footprint.count;
    bool zones = for_moves ? mover->rules.zoc != WF_ZOC_NONE : mover->rules.zoc == WF_ZOC_FORBID;
    wf_indices_tidy(&around->solid);
    wf_indices_tidy(&around->no_zoc);
    wf_index center = exempt_count ? exempt[0] : 0;
    mark_list(around, &around->barred, center, WF_BARRED, zones || mover->rules.zoc_cost > 0);
    mark_solid(around);
    mark_list(around, &around->allies, center, WF_SHARED, false);
    if (for_moves) {
        mark_list(around, &around->drains, center, WF_DRAINS, false);
    }
    return allocator->failures == failures ? WF_OK : WF_NO_MEMORY;
}

wf_status wf_around_mark_no_stop(wf_around *around, const wf_set_words *cells) {
    uint64_t failures = around->workspace->allocator->failures;
    for (size_t i = 0; i < cells->count && around->has_no_stop; i++) {
        for (uint64_t rest = cells->items[i].members; rest; rest &= rest - 1) {
            wf_index index = cells->items[i].page * WF_PAGE_SIZE + (wf_index)wf_lowest_bit(rest);
            mark(around, wf_may_stop(around, index) ? WF_NOWHERE : index, WF_SHARED);
        }
    }
    return around->workspace->allocator->failures == failures ? WF_OK : WF_NO_MEMORY;
}

bool wf_covers_solid(const wf_around *around, wf_index stand) {
    size_t count =
        wf_marks_at(around, stand) & WF_NEAR_SOLID ? around->mover->rules.footprint.count : 0;
    for (size_t n = 0; n < count; n++) {
        if (wf_indices_have(&around->solid, wf_covered(around->mover, stand, n))) {
            return true;
        }
    }
    return false;
}

/* What forbids a step that the rules allow, if the solid cells do. */
static wf_cause check_solid(const wf_around *around, const wf_step *step) {
    const wf_mover *mover = around->mover;
    around->workspace->work += mover->rules.footprint.count / 2;
    if (wf_covers_solid(around, step->to)) {
        return WF_BY_SOLID;
    }
    bool diagonal = wf_goes_diagonally(mover, step->direction);
    for (size_t n = 0; n < mover->rules.footprint.count && diagonal; n++) {
        if (wf_cuts_corner(mover, wf_covered(mover, step->from, n), step->direction,
                           &around->solid)) {
            return WF_BY_CORNERS;
        }
    }
    return WF_NO_CAUSE;
}

static bool is_enemy(const wf_around *around, wf_index index) {
    return index != WF_NOWHERE && (wf_marks_at(around, index) & WF_ENEMY);
}

static bool in_zone_of(const wf_around *around, wf_index enemy, wf_index stand) {
    const wf_mover *mover = around->mover;
    wf_index zone[WF_MAX_DIRECTIONS];
    find_zone(around, enemy, zone);
    around->workspace->work += mover->rules.footprint.count;
    for (int rank = 0; rank < mover->degree; rank++) {
        if (wf_covers(&mover->map->frame, mover->rules.footprint.items,
                      mover->rules.footprint.count, stand, zone[rank])) {
            return true;
        }
    }
    return false;
}

static bool passes_one_enemy(const wf_around *around, const wf_step *step) {
    const wf_mover *mover = around->mover;
    for (size_t n = 0; n < mover->rules.footprint.count; n++) {
        wf_index covered = wf_covered(mover, step->from, n);
        if (covered == WF_NOWHERE) {
            continue;
        }
        wf_index near[WF_MAX_DIRECTIONS];
        wf_mover_neighbors(mover, covered, near);
        for (int rank = 0; rank < mover->degree; rank++) {
            if (is_enemy(around, near[rank]) && in_zone_of(around, near[rank], step->to) &&
                in_zone_of(around, near[rank], step->from)) {
                return true;
            }
        }
    }
    return false;
}

static wf_cause what_bars(const wf_around *around, wf_index stand) {
    for (size_t n = 0; n < around->mover->rules.footprint.count; n++) {
        if (is_enemy(around, wf_covered(around->mover, stand, n))) {
            return WF_BY_ENEMY;
        }
    }
    return WF_BY_BLOCK;
}

/* What stands in the way of a slide. */
static wf_cause check_slide(const wf_around *around, const wf_step *step) {
    const wf_leap *leap = &around->mover->rules.leaps.items[step->number];
    around->workspace->work += (uint64_t)leap->slide / 4;
    for (int32_t parts = 1; parts < leap->slide; parts++) {
        wf_index stand = wf_slide_cell(around->mover, step->from, leap, parts);
        unsigned marks = wf_marks_at(around, stand);
        if (wf_covers_solid(around, stand)) {
            return WF_BY_SOLID;
        }
        if (marks & (WF_BARRED | WF_SHARED)) {
            return marks & WF_BARRED ? what_bars(around, stand) : WF_BY_ALLY;
        }
    }
    return WF_NO_CAUSE;
}

static void judge_units(const wf_around *around, wf_step *step) {
    wf_zoc zoc = around->mover->rules.zoc;
    unsigned marks = wf_marks_at(around, step->to);
    bool enters_zone = marks & WF_IN_ZONE;
    bool stays_in_zone = enters_zone && (wf_marks_at(around, step->from) & WF_IN_ZONE);
    if (marks & WF_BARRED) {
        step->forbidden = what_bars(around, step->to);
    } else if (zoc == WF_ZOC_FORBID && stays_in_zone) {
        step->forbidden = WF_BY_ZONE;
    } else if (step->ends) {
        return;
    } else if (marks & WF_DRAINS) {
        step->ends = WF_BY_DRAIN;
    } else if ((zoc == WF_ZOC_STOP && enters_zone) ||
               (zoc == WF_ZOC_SAME_ENEMY && stays_in_zone && passes_one_enemy(around, step))) {
        step->ends = WF_BY_ZONE;
    }
}

/* An item of `answers` holds eight: a cell's first those of its steps, and the rest of its leaps.
 */
static uint32_t items_per_cell(const wf_mover *mover) {
    return 1 + ((uint32_t)mover->rules.leaps.count + WF_MAX_DIRECTIONS - 1) / WF_MAX_DIRECTIONS;
}

wf_status wf_around_keep_answers(wf_around *around) {
    const wf_mover *mover = around->mover;
    return !around->function.call
               ? WF_OK
               : wf_pages_start(&around->answers, around->workspace->allocator,
                                wf_frame_size(&mover->map->frame) * items_per_cell(mover),
                                WF_MAX_DIRECTIONS * sizeof(wf_cost), 0);
}

static wf_status call_function(wf_around *around, wf_step *step) {
    wf_cost before = step->cost;
    uint32_t number =
        (uint32_t)step->direction + (step->direction == WF_LEAPING ? step->number : 0);
    wf_index item = step->from * items_per_cell(around->mover) + number / WF_MAX_DIRECTIONS;
    number %= WF_MAX_DIRECTIONS;
    const wf_cost *answers = around->answers.items ? wf_pages_read(&around->answers, item) : NULL;
    if (answers && answers[number]) {
        step->cost = answers[number] - 1;
    } else {
        WF_TRY(around->function.call(around->function.context, step->from, step->to, &step->cost));
    }
    if (answers) {
        ((wf_cost *)wf_pages_write(&around->answers, item))[number] = step->cost + 1;
    }
    step->by_function = step->cost != before;
    step->forbidden = step->cost == 0 ? WF_BY_FUNCTION : WF_NO_CAUSE;
    return WF_OK;
}

static double extra_at(const wf_around *around, wf_index index) {
    const wf_extra *extra = &around->extra;
    if (around->extra_layer) {
        return around->extra_layer[index];
    }
    if (extra->cells) {
        uint32_t position = wf_cell_set_find(extra->cells, index);
        return position == WF_NOWHERE ? 0 : extra->counts[position];
    }
    return *(const double *)wf_pages_read(&extra->amounts, index);
}

/* A large unit pays for the dearest cell that it covers. */
static inline double amount_at(const wf_around *around, wf_index stand, wf_index *cause) {
    double most = 0;
    for (size_t n = 0; n < around->mover->rules.footprint.count && around->has_amounts; n++) {
        *cause = wf_covered(around->mover, stand, n);
        double points = extra_at(around, *cause) * around->extra.weight;
        if (points < 0) {
            return points;
        }
        most = WF_MAX(most, points);
    }
    return most;
}

/* The amount is rounded first, so that a zone adds exactly its cost. */
double wf_extra_points(const wf_around *around, wf_index stand, wf_index *cause) {
    double points = amount_at(around, stand, cause);
    wf_cost zone = wf_zone_cost(around, stand);
    return zone > 0 && points >= 0 ? wf_cost_points(wf_cost_from(points) + zone) : points;
}

wf_cost wf_usual_extra(const wf_around *around, wf_index stand) {
    const wf_graph *graph = around->mover->graph;
    wf_index cause = WF_NOWHERE;
    double points = wf_extra_points(around, stand, &cause);
    wf_cost amount = wf_cost_from(points);
    return points >= 0 && amount + WF_MAX(graph->dearest, graph->range.most) <= WF_MAX_STEP_COST
               ? amount
               : -1;
}

static inline wf_status add_extra(wf_around *around, wf_index from, wf_index to, wf_cost *cost) {
    wf_index cause = to;
    double points = wf_extra_points(around, to, &cause);
    wf_cost before = *cost;
    *cost = wf_raised(*cost, points > 0 ? wf_cost_from(points) : 0);
    if (points < 0) {
        around->refusal = (wf_refusal){from, cause, points, 0, WF_EXTRA_COST};
    } else if (*cost > WF_MAX_STEP_COST) {
        bool by_zone = *cost - wf_zone_cost(around, to) <= WF_MAX_STEP_COST;
        around->refusal = (wf_refusal){from, to, wf_cost_points(before) + points, 0,
                                       by_zone ? WF_ZONE_COST : WF_EXTRA_COST};
    }
    return points < 0 || *cost > WF_MAX_STEP_COST ? WF_INVALID : WF_OK;
}

/* Finishes a step that the rules have judged. If it `is_priced`, its cost is that of its gait. */
static wf_status judge_around(wf_around *around, wf_step *step, bool is_priced) {
    if (!step->forbidden && step->direction == WF_LEAPING) {
        step->forbidden = check_slide(around, step);
    }
    if (!step->forbidden && (wf_marks_at(around, step->to) & WF_NEAR_SOLID)) {
        step->forbidden = check_solid(around, step);
    }
    if (!step->forbidden) {
        judge_units(around, step);
    }
    if (!step->forbidden && around->function.call && step->direction != WF_LINKED) {
        WF_TRY(call_function(around, step));
    }
    if (step->forbidden) {
        step->cost = 0;
        step->ends = WF_NO_CAUSE;
        return WF_OK;
    }
    if (!is_priced && wf_gait_of(step) != WF_AHEAD) {
        step->cost = wf_gait_cost(&around->mover->rules.pivot, wf_gait_of(step), step->cost);
        around->refusal =
            (wf_refusal){step->from, step->to, wf_cost_points(step->cost), 0, WF_PIVOT_COST};
        WF_TRY(step->cost > WF_MAX_STEP_COST ? WF_INVALID : WF_OK);
    }
    return around->has_extra ? add_extra(around, step->from, step->to, &step->cost) : WF_OK;
}

wf_status wf_around_judge(wf_around *around, wf_step *step) {
    wf_index cause = WF_NOWHERE;
    WF_TRY(wf_judge(around->mover, step, &around->refusal));
    WF_TRY(judge_around(around, step, false));
    step->by_extra = !step->forbidden && amount_at(around, step->to, &cause) > 0;
    step->by_zone = !step->forbidden && wf_zone_cost(around, step->to) > 0;
    around->workspace->work += wf_judge_work(around->mover);
    return WF_OK;
}

static wf_status reprice(wf_around *around, wf_index here, wf_link_end end, wf_arc *arc) {
    const wf_mover *mover = around->mover;
    wf_index from = wf_cell_of(mover, end == WF_LEAVING ? here : arc->there);
    wf_index to = wf_cell_of(mover, end == WF_LEAVING ? arc->there : here);
    if (arc->rank == WF_PIVOTING) {
        return WF_OK;
    }
    if (!arc->ask && arc->rank != WF_LEAPING && !(wf_marks_at(around, to) & WF_REPRICES)) {
        return add_extra(around, from, to, &arc->cost);
    }
    wf_step step = wf_arc_step(mover, here, end, *arc);
    step.cost = arc->cost;
    step.ends = arc->ends ? WF_BY_RULE : WF_NO_CAUSE;
    WF_TRY(arc->ask ? wf_judge(around->mover, &step, &around->refusal) : WF_OK);
    WF_TRY(judge_around(around, &step, !arc->ask));
    around->workspace->work += arc->ask ? wf_judge_work(around->mover) / 4 : 0;
    arc->cost = step.cost;
    arc->ends = step.ends != WF_NO_CAUSE;
    return WF_OK;
}

wf_status wf_around_reprice(wf_around *around, wf_index here, wf_link_end end, wf_arc *arc) {
    WF_TRY(reprice(around, here, end, arc));
    if (arc->cost != WF_FREE) {
        arc->cost <<= around->free_bits;
    } else if (around->free_bits == 0 && !around->is_rough) {
        around->refusal = (wf_refusal){.by = WF_FREE_STEP};
        return WF_INVALID;
    }
    return WF_OK;
}

bool wf_count_free_steps(wf_around *around, wf_status status) {
    bool has_met_one = status == WF_INVALID && around->refusal.by == WF_FREE_STEP;
    around->free_bits = has_met_one ? FREE_BITS : around->free_bits;
    return has_met_one;
}
