#include "core/sight/line_rules.h"

#include "core/grid/line.h"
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
    level = fabs(level) > WF_MAX_LEVEL ? copysign(WF_MAX_LEVEL, level) : level;
    wf_cost halves = (wf_cost)(level * (double)(2 * WF_COST_ONE));
    return halves - halves / 2;
}

static wf_cost ground_at(const wf_vision *vision, wf_index index) {
    return level_at(vision, index) + wf_vision_terrain(vision, index)->exact_ground;
}

wf_line_verdict wf_line_rules_walk(const wf_vision *vision, wf_cell from, wf_cell delta) {
    const wf_frame *frame = &vision->map->frame;
    int32_t steps = wf_line_steps(frame->grid, delta);
    wf_index start = wf_cell_index(frame, from);
    wf_index end = wf_cell_index(frame, wf_cell_add(from, delta));
    bool has_ray = vision->has_ray && start != WF_NOWHERE && end != WF_NOWHERE;
    wf_cost eye = has_ray ? ground_at(vision, start) + wf_cost_from(vision->eye) : 0;
    gradient ray = {has_ray ? ground_at(vision, end) + vision->target - eye : 0, steps};
    wf_line_verdict result = {0};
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
 * (c + 1/2) / d. So it sweeps outward a row at a time, and keeps intervals of slopes within which
 * all lines have the same hindrance and the same steepest obstacle. Slopes are doubles: division
 * rounds correctly, so equal fractions are equal, and the fractions of a map differ by far more
 * than a rounding. */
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
    double whole_rows; /* to this depth, the radius cuts nothing from a row */
    wf_sector sector;
    int32_t depth, first, last; /* the row, and its columns that a line to a seen cell may cross */
} sweep;

/* Mirrors a sector if need be, so that a line through a cell's side rounds to the higher column. */
static wf_sector mirror_to_round_up(wf_sector sector) {
    wf_cell rounded = wf_line_cell(sector.grid, wf_sector_vector(&sector, 2, 1), 1);
    if (wf_cell_equal(rounded, sector.ahead)) {
        sector.ahead = sector.grid == WF_HEX ? wf_sector_vector(&sector, 1, 1) : sector.ahead;
        sector.aside = (wf_cell){-sector.aside.x, -sector.aside.y};
    }
    return sector;
}

/* On a staggered map a line can stray one tile from the box of its ends. */
WF_INLINE bool may_be_crossed(const sweep *self, int32_t col) {
    const wf_frame *frame = &self->vision->map->frame;
    wf_cell vector = wf_sector_vector(&self->sector, self->depth, col);
    wf_spot spot = wf_sight_spot(self->query, frame, vector);
    return spot.x >= self->least.x - 1 && spot.x <= self->most.x + 1 &&
           spot.y >= self->least.y - 1 && spot.y <= self->most.y + 1 &&
           (self->depth <= self->whole_rows ||
            wf_length(frame->grid, self->query->metric, vector) <= self->query->radius);
}

/* Goes one row deeper. False if no line to a seen cell gets there. */
static bool next_row(sweep *self) {
    self->depth++;
    self->first -= self->sector.grid == WF_SQUARE;
    self->last++;
    while (self->first <= self->last && !may_be_crossed(self, self->first)) {
        self->first++;
    }
    while (self->first < self->last && !may_be_crossed(self, self->last)) {
        self->last--;
    }
    return self->first <= self->last;
}

/* The hot loop is compiled once for each combination of these. */
typedef struct mode {
    bool has_ray, has_limit;
} mode;

/* What one cell does to the lines through it, and the line to it. */
typedef struct obstacle {
    wf_cost hindrance;
    gradient top, target;
} obstacle;

WF_INLINE obstacle obstacle_at(const sweep *self, mode is, wf_spot spot) {
    const wf_vision *vision = self->vision;
    const wf_frame *frame = &vision->map->frame;
    wf_index index = wf_frame_wrap(frame, &spot) ? wf_spot_index(frame, spot) : WF_NOWHERE;
    if (!wf_map_has(vision->map, index)) {
        return (obstacle){0, lowest, lowest};
    }
    const wf_terrain_sight *terrain = wf_vision_terrain(vision, index);
    wf_cost level = is.has_ray ? level_at(vision, index) - self->eye : 0;
    return (obstacle){terrain->hindrance,
                      {level + terrain->exact_top, self->depth},
                      {level + terrain->exact_ground + vision->target, self->depth}};
}

/* Applies a cell to the lines of an interval, up to the slope `end`. It extends `out`, the last
 * interval written, or writes one after it, and returns the last. */
WF_INLINE interval *cross_cell(mode is, wf_cost limit, interval lines, double end, obstacle cell,
                               interval *out) {
    bool differs = false;
    lines.end = end;
    if (is.has_limit) { /* blocked lines are made equal, so that their intervals join */
        lines.hindrance = WF_MIN(lines.hindrance + cell.hindrance, limit + 1);
        differs = out->hindrance != lines.hindrance;
    }
    if (is.has_ray) {
        bool rises = is_steeper(cell.top, lines.steepest);
        lines.steepest.rise = rises ? cell.top.rise : lines.steepest.rise;
        lines.steepest.steps = rises ? cell.top.steps : lines.steepest.steps;
        lines.steepest =
            is.has_limit && lines.hindrance > limit ? (gradient){0, 1} : lines.steepest;
        differs |= ((out->steepest.rise ^ lines.steepest.rise) |
                    (out->steepest.steps ^ lines.steepest.steps)) != 0;
    }
    out[differs] = lines;
    return out + differs;
}

WF_INLINE wf_spot spot_at(const sweep *self, int32_t col) {
    return wf_sight_spot(self->query, &self->vision->map->frame,
                         wf_sector_vector(&self->sector, self->depth, col));
}

/* Judges the cells of a row by the intervals `in`, and writes those that follow, after `out`. */
WF_INLINE interval *sweep_row_as(const sweep *self, mode is, const interval *restrict in,
                                 interval *restrict out) {
    const double depth = self->depth;
    const wf_cost limit = self->vision->hinder_limit;
    while (in->end <= (self->first - 0.5) / depth) {
        in++;
    }
    /* On a staggered map every second step along a row is the same. */
    wf_spot spot = spot_at(self, self->first);
    wf_spot next = spot_at(self, self->first + 1);
    wf_spot third = spot_at(self, self->first + 2);
    const wf_spot two_steps = {third.x - spot.x, third.y - spot.y};
    double center = self->first / depth;
    double side = (self->first + 0.5) / depth;
    for (int32_t col = self->first; col <= self->last; col++) {
        /* Dividing a cell ahead keeps the branches from waiting for it. */
        double next_center = (col + 1) / depth;
        double next_side = (col + 1.5) / depth;
        obstacle cell = obstacle_at(self, is, spot);
        for (; in->end <= center; in++) {
            out = cross_cell(is, limit, *in, in->end, cell, out);
        }
        if ((is.has_limit && in->hindrance > limit) ||
            (is.has_ray && is_steeper(in->steepest, cell.target))) {
            wf_bitmap_erase(self->bitmap, spot);
        }
        for (; in->end < side; in++) {
            out = cross_cell(is, limit, *in, in->end, cell, out);
        }
        out = cross_cell(is, limit, *in, side, cell, out);
        in += in->end == side;
        third = (wf_spot){spot.x + two_steps.x, spot.y + two_steps.y};
        spot = next;
        next = third;
        center = next_center;
        side = next_side;
    }
    out->end = INFINITY;
    return out;
}

static interval *sweep_row(const sweep *self, const interval *in, interval *out) {
    if (!self->vision->has_ray) {
        return sweep_row_as(self, (mode){false, true}, in, out);
    }
    return wf_has_hinder_limit(self->vision) ? sweep_row_as(self, (mode){true, true}, in, out)
                                             : sweep_row_as(self, (mode){true, false}, in, out);
}

static wf_status sweep_sector(sweep *self, wf_workspace *workspace, scratch *own) {
    /* Each list starts with an interval that equals no other, for `cross_cell` to compare with. */
    const interval start = {-INFINITY, -1, {0, 0}};
    size_t count = 2;
    WF_TRY(WF_RESERVE(workspace->allocator, &own->intervals[0], count));
    own->intervals[0].items[0] = start;
    own->intervals[0].items[1] = (interval){INFINITY, 0, lowest};
    for (self->depth = self->first = self->last = 0; next_row(self);) {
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

wf_status wf_line_rules_filter(const wf_vision *vision, wf_workspace *workspace,
                               const wf_sight_query *query, wf_bitmap *bitmap) {
    wf_grid grid = vision->map->frame.grid;
    scratch *own = wf_workspace_part(workspace, &scratch_part);
    if (!own) {
        return WF_NO_MEMORY;
    }
    sweep self = {.vision = vision, .query = query, .bitmap = bitmap};
    self.eye = ground_at(vision, query->from) + wf_cost_from(vision->eye);
    self.whole_rows = query->radius / wf_length(grid, query->metric, wf_direction_vector(grid, 1));
    wf_bitmap_bounds(bitmap, &self.least, &self.most);
    wf_status status = WF_OK;
    for (int number = 0; number < wf_side_count(grid) && status == WF_OK; number++) {
        self.sector = mirror_to_round_up(wf_sector_make(grid, number));
        status = sweep_sector(&self, workspace, own);
    }
    WF_TRIM(&own->intervals[0]);
    WF_TRIM(&own->intervals[1]);
    return status;
}
