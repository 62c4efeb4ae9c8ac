#include "core/sight/between.h"

#include "core/grid/line.h"
#include "core/grid/symmetry.h"
#include "core/sight/sector.h"

/* A height above the eye, so many steps away. */
typedef struct gradient {
    wf_cost rise;
    int64_t steps;
} gradient;

/* Exact: where the cross products could overflow, it compares whole parts and then remainders. */
static inline bool is_steeper(gradient a, gradient b) {
    const uint64_t small = UINT64_C(1) << 35;
    if ((((uint64_t)a.rise + small) | ((uint64_t)b.rise + small)) < 2 * small) {
        return a.rise * b.steps > b.rise * a.steps;
    }
    int64_t whole_a = wf_floor_divide(a.rise, a.steps);
    int64_t whole_b = wf_floor_divide(b.rise, b.steps);
    return whole_a != whole_b
               ? whole_a > whole_b
               : (a.rise - whole_a * a.steps) * b.steps > (b.rise - whole_b * b.steps) * a.steps;
}

/* The layer's value, rounded as wf_cost_from does but without its call to the C library. */
static inline wf_cost level_at(const wf_vision *vision, wf_index index) {
    if (!vision->levels) {
        return 0;
    }
    double level = vision->levels[index];
    double units =
        (fabs(level) > WF_MAX_LEVEL ? copysign(WF_MAX_LEVEL, level) : level) * (double)WF_COST_ONE;
    wf_cost whole = (wf_cost)units;
    return whole + (wf_cost)(2 * (units - (double)whole));
}

static wf_cost ground_at(const wf_vision *vision, wf_index index) {
    return level_at(vision, index) + wf_vision_terrain(vision, index)->exact_ground;
}

wf_between wf_walk_between(const wf_vision *vision, wf_cell from, wf_cell delta) {
    const wf_frame *frame = &vision->map->frame;
    int32_t steps = wf_line_steps(frame->grid, delta);
    wf_index start = wf_cell_index(frame, from);
    wf_index end = wf_cell_index(frame, wf_cell_add(from, delta));
    bool has_ray = vision->has_ray && start != WF_NOWHERE && end != WF_NOWHERE;
    wf_cost eye = has_ray ? ground_at(vision, start) + wf_cost_from(vision->eye) : 0;
    gradient ray = {has_ray ? ground_at(vision, end) + vision->target - eye : 0, steps};
    wf_between result = {0};
    for (int32_t step = 1; step < steps; step++) {
        wf_index index =
            wf_cell_index(frame, wf_cell_add(from, wf_line_cell(frame->grid, delta, step)));
        if (!wf_map_has(vision->map, index)) {
            continue;
        }
        const wf_terrain_sight *terrain = wf_vision_terrain(vision, index);
        gradient top = {level_at(vision, index) + terrain->exact_top - eye, step};
        result.hindrance += terrain->hindrance;
        if (result.blocking_step == 0 &&
            (result.hindrance > vision->hinder_limit || (has_ray && is_steeper(top, ray)))) {
            result.blocking_step = step;
        }
    }
    return result;
}

/* A view does not walk each line, which would take the cube of its radius. In a sector, the line
 * with slope col / depth passes the cell (d, c) if that slope is from (c - 1/2) / d up to
 * (c + 1/2) / d. So it sweeps outward a row at a time, and keeps the intervals of slopes whose
 * lines have met the same. Slopes are doubles: division rounds correctly, so equal fractions are
 * equal, and the fractions of a map differ by far more than a rounding. */
typedef struct interval {
    double end; /* it starts where the one before ends; the last has no end */
    wf_cost hindrance;
    gradient steepest;
} interval;

typedef struct scratch {
    WF_VECTOR(interval) intervals[2];
} scratch;

static void release(void *part) {
    scratch *self = part;
    wf_free(self->intervals[0].items);
    wf_free(self->intervals[1].items);
}

static const wf_part scratch_part = {sizeof(scratch), release};

static const gradient lowest = {-WF_COST_INFINITE, 1};

typedef struct sweep {
    const wf_vision *vision;
    const wf_sight_query *query;
    wf_bitmap *bitmap;
    wf_spot least, most; /* the corners of what is painted */
    wf_cost eye;
    wf_sector sector;
    int32_t depth, first, last; /* the row, and its columns that a line to a seen cell may pass */
} sweep;

/* Mirrors a sector if need be, so that a line through a cell's side rounds to the higher column. */
static wf_sector rounding_up(wf_sector sector) {
    wf_cell rounded = wf_line_cell(sector.grid, wf_sector_vector(&sector, 2, 1), 1);
    if (wf_cell_equal(rounded, sector.ahead)) {
        sector.ahead = sector.grid == WF_HEX ? wf_sector_vector(&sector, 1, 1) : sector.ahead;
        sector.aside = (wf_cell){-sector.aside.x, -sector.aside.y};
    }
    return sector;
}

/* On a staggered map a line can stray one tile from the box of its ends. */
static inline bool may_be_passed(const sweep *self, int32_t col) {
    const wf_frame *frame = &self->vision->map->frame;
    wf_cell vector = wf_sector_vector(&self->sector, self->depth, col);
    wf_spot spot = wf_sight_spot(self->query, frame, vector);
    return spot.x >= self->least.x - 1 && spot.x <= self->most.x + 1 &&
           spot.y >= self->least.y - 1 && spot.y <= self->most.y + 1 &&
           wf_length(frame->grid, self->query->metric, vector) <= self->query->radius;
}

/* Goes one row deeper. False if no line to a seen cell gets there. */
static bool deepen(sweep *self) {
    self->depth++;
    self->first -= self->sector.grid == WF_SQUARE;
    self->last++;
    while (self->first <= self->last && !may_be_passed(self, self->first)) {
        self->first++;
    }
    while (self->first < self->last && !may_be_passed(self, self->last)) {
        self->last--;
    }
    return self->first <= self->last;
}

/* Writes what becomes of an interval's lines, up to the slope `end`, in a cell. `out` is the last
 * interval written, and so is the result. */
static inline interval *pass(const interval *in, double end, wf_cost hindrance, gradient top,
                             wf_cost limit, interval *out) {
    hindrance += in->hindrance;
    top = is_steeper(top, in->steepest) ? top : in->steepest;
    if (hindrance > limit) { /* lost lines are all alike, so that their intervals join */
        hindrance = limit + 1;
        top = (gradient){0, 1};
    }
    out += (out->hindrance != hindrance) | (out->steepest.rise != top.rise) |
           (out->steepest.steps != top.steps);
    *out = (interval){end, hindrance, top};
    return out;
}

/* Judges the cells of a row by the intervals `in`, and writes those that follow, after `out`. */
static interval *sweep_row(const sweep *self, const interval *in, interval *out) {
    const wf_vision *vision = self->vision;
    const wf_frame *frame = &vision->map->frame;
    const int32_t depth = self->depth;
    const wf_cost limit = vision->hinder_limit;
    const bool sums = limit < WF_COST_INFINITE;
    while (in->end <= (self->first - 0.5) / depth) {
        in++;
    }
    for (int32_t col = self->first; col <= self->last; col++) {
        wf_spot spot =
            wf_sight_spot(self->query, frame, wf_sector_vector(&self->sector, depth, col));
        wf_spot wrapped = spot;
        wf_index index =
            wf_frame_wrap(frame, &wrapped) ? wf_spot_index(frame, wrapped) : WF_NOWHERE;
        wf_cost hindrance = 0;
        gradient top = {0, 1};
        gradient target = {0, 1};
        if (!wf_map_has(vision->map, index)) {
            top = vision->has_ray ? lowest : top;
        } else {
            const wf_terrain_sight *terrain = wf_vision_terrain(vision, index);
            hindrance = sums ? terrain->hindrance : 0;
            if (vision->has_ray) {
                wf_cost level = level_at(vision, index) - self->eye;
                top = (gradient){level + terrain->exact_top, depth};
                target = (gradient){level + terrain->exact_ground + vision->target, depth};
            }
        }
        for (double center = (double)col / depth; in->end <= center; in++) {
            out = pass(in, in->end, hindrance, top, limit, out);
        }
        if (in->hindrance > limit || is_steeper(in->steepest, target)) {
            wf_bitmap_erase(self->bitmap, spot);
        }
        double side = (col + 0.5) / depth;
        for (; in->end < side; in++) {
            out = pass(in, in->end, hindrance, top, limit, out);
        }
        out = pass(in, side, hindrance, top, limit, out);
        in += in->end == side;
    }
    out->end = INFINITY;
    return out;
}

static wf_status sweep_sector(sweep *self, wf_workspace *workspace, scratch *own) {
    /* Each list starts with an interval that equals no other, for `pass` to compare with. */
    const interval start = {-INFINITY, -1, lowest};
    size_t count = 2;
    WF_TRY(WF_RESERVE(workspace->allocator, &own->intervals[0], count));
    own->intervals[0].items[0] = start;
    own->intervals[0].items[1] = (interval){INFINITY, 0, lowest};
    for (self->depth = self->first = self->last = 0; deepen(self);) {
        size_t most = count + (size_t)(self->last - self->first) + 1;
        WF_TRY(count > WF_MAX_SLOPE_INTERVALS ? WF_TOO_LARGE : WF_OK);
        WF_TRY(WF_RESERVE(workspace->allocator, &own->intervals[self->depth & 1], most));
        interval *out = own->intervals[self->depth & 1].items;
        *out = start;
        count = (size_t)(sweep_row(self, own->intervals[~self->depth & 1].items, out) - out) + 1;
        workspace->work += most;
    }
    return WF_OK;
}

wf_status wf_between_filter(const wf_vision *vision, wf_workspace *workspace,
                            const wf_sight_query *query, wf_bitmap *bitmap) {
    wf_grid grid = vision->map->frame.grid;
    scratch *own = wf_workspace_part(workspace, &scratch_part);
    if (!own) {
        return WF_NO_MEMORY;
    }
    sweep self = {.vision = vision, .query = query, .bitmap = bitmap};
    self.eye = ground_at(vision, query->from) + wf_cost_from(vision->eye);
    wf_bitmap_bounds(bitmap, &self.least, &self.most);
    wf_status status = WF_OK;
    for (int number = 0; number < wf_side_count(grid) && status == WF_OK; number++) {
        self.sector = rounding_up(wf_sector_make(grid, number));
        status = sweep_sector(&self, workspace, own);
    }
    WF_TRIM(&own->intervals[0]);
    WF_TRIM(&own->intervals[1]);
    return status;
}
