#include "core/sight/shadowcast.h"

#include <math.h>

#include "core/sight/sector.h"

/* A cell of the current row that casts a shadow. */
typedef struct caster {
    int32_t col;
    double top;
} caster;

/* A wall on one side of a cell of the current row. */
typedef struct wall_caster {
    int32_t col;
    int direction;
    wf_beam shadow;
} wall_caster;

typedef struct scratch {
    wf_lit_slopes slopes;
    WF_VECTOR(caster) casters;
    WF_VECTOR(wall_caster) walls;
} scratch;

static void release(void *part) {
    scratch *self = part;
    wf_free(self->slopes.beams);
    wf_free(self->casters.items);
    wf_free(self->walls.items);
}

static const wf_part scratch_part = {sizeof(scratch), release};

typedef struct columns {
    int32_t first, last;
} columns;

typedef struct sweep {
    const wf_vision *vision;
    const wf_frame *frame;
    const wf_sight_query *query;
    wf_workspace *workspace;
    scratch *scratch;
    double eye;
    double highest_top; /* light that has passed over this height can show nothing more */
    /* NULL unless the map wraps. A cell may then lie in two directions, and the one in which it is
     * seen must be in the cone. */
    const wf_cone *cone;
    int32_t strides[2][WF_MAX_DIRECTIONS]; /* the frame's, for a view of hexes */
    wf_bitmap *bitmap;                     /* NULL when only `found` is wanted */
    bool found;                            /* a cell was shown */
    wf_blocker *blocker;                   /* NULL if it is not wanted */

    wf_sector sector;
    int32_t depth;
    columns shown; /* the part of the row that may be shown */
} sweep;

static wf_status start(sweep *self, const wf_vision *vision, wf_workspace *workspace,
                       const wf_sight_query *query) {
    *self = (sweep){.vision = vision, .frame = &vision->map->frame, .query = query};
    self->workspace = workspace;
    self->cone = wf_frame_has_seam(self->frame) && query->cone.narrows ? &query->cone : NULL;
    self->eye = vision->compares_levels ? wf_vision_ground(vision, query->from) + vision->eye : 0;
    self->scratch = wf_workspace_part(workspace, &scratch_part);
    return self->scratch ? WF_OK : WF_NO_MEMORY;
}

static wf_spot spot_at(const sweep *self, int32_t col) {
    return wf_sight_spot(self->query, self->frame,
                         wf_sector_vector(&self->sector, self->depth, col));
}

/* WF_NOWHERE off the map and more than half way round it. */
static inline wf_index index_at(const sweep *self, wf_spot spot) {
    const wf_frame *frame = self->frame;
    if (wf_frame_has_seam(frame) && !wf_sight_is_within_half(self->query, frame, spot)) {
        return WF_NOWHERE;
    }
    return wf_frame_wrap(frame, &spot) ? wf_spot_index(frame, spot) : WF_NOWHERE;
}

static double distance_to(const sweep *self, wf_index index) {
    wf_cell vector = wf_sight_vector(self->query, self->frame, index);
    return wf_length(self->frame->grid, self->query->metric, vector);
}

/* The columns whose centers a beam lights. Only these and one more on each side can shade it. */
static columns lit_columns(const wf_beam *beam, int32_t depth) {
    int64_t low = (int64_t)beam->low.col * depth;
    int64_t high = (int64_t)beam->high.col * depth;
    int64_t past_low = 2 * (low % beam->low.depth) + beam->low.epsilon;
    int64_t past_high = 2 * (high % beam->high.depth) + beam->high.epsilon;
    return (columns){(int32_t)(low / beam->low.depth) + (past_low > 0),
                     (int32_t)(high / beam->high.depth) - (past_high < 0)};
}

/* Whether seeing the clear hex `floor` shows the opaque one in this direction. */
static bool shows_wall(const sweep *self, wf_index floor, int direction, wf_index wall) {
    return !(wf_vision_walls(self->vision, floor) >> direction & 1) &&
           distance_to(self, floor) <= distance_to(self, wall);
}

static void paint_hex_walls(const sweep *self, wf_spot spot, wf_index floor) {
    const wf_frame *frame = self->frame;
    wf_frame_wrap(frame, &spot);
    for (int direction = 0; direction < 6; direction++) {
        wf_index wall = wf_frame_step(frame, spot, direction);
        if (wall != WF_NOWHERE && wf_vision_is_opaque(self->vision, wall) &&
            shows_wall(self, floor, direction, wall) &&
            distance_to(self, wall) <= self->query->radius) {
            wf_cell vector = wf_sight_vector(self->query, frame, wall);
            wf_bitmap_paint(self->bitmap, wf_sight_spot(self->query, frame, vector));
        }
    }
}

/* Whether a hex may have an opaque neighbor: a quick test that most cells fail. */
static inline bool may_adjoin_wall(const sweep *self, wf_spot spot, wf_index index) {
    const wf_frame *frame = self->frame;
    if (spot.x < 1 || spot.y < 1 || spot.x >= frame->width - 1 || spot.y >= frame->height - 1) {
        return true;
    }
    const wf_terrain *here = self->vision->map->terrain + index;
    const int32_t *strides = self->strides[wf_frame_parity(frame, spot)];
    unsigned found = 0;
    for (int direction = 0; direction < 6; direction++) {
        found |= self->vision->opaque.items[here[strides[direction]]];
    }
    return found;
}

static inline void show(sweep *self, int32_t col, wf_spot spot, wf_index index, bool opaque) {
    wf_grid grid = self->frame->grid;
    bool in_cone = !self->cone || wf_cone_holds(self->cone, grid,
                                                wf_sector_vector(&self->sector, self->depth, col));
    self->found |= in_cone;
    if (!self->bitmap) {
        return;
    }
    if (in_cone) {
        wf_bitmap_paint(self->bitmap, wf_sight_line_end(self->query, self->frame, spot, index));
    }
    if (grid == WF_HEX && !opaque && may_adjoin_wall(self, spot, index)) {
        paint_hex_walls(self, spot, index);
    }
}

/* An opaque square needs only some light anywhere on its middle line. */
static bool lights_square(const wf_beam *beam, int32_t depth, int32_t col) {
    wf_beam middle = wf_cell_shadow(WF_SQUARE, depth, col, 0);
    return wf_slope_compare(beam->low, middle.high) < 0 &&
           wf_slope_compare(beam->high, middle.low) > 0;
}

static inline double top_of(const wf_vision *vision, wf_index index, bool opaque) {
    if (opaque || !vision->compares_levels) {
        return opaque ? (double)INFINITY : 0;
    }
    return wf_vision_ground(vision, index) + wf_vision_terrain(vision, index)->above;
}

/* Shows a cell if the beam lights it. Returns the height of its shadow: -infinity for none. */
static inline double visit(sweep *self, const wf_beam *beam, columns lit, int32_t col) {
    const wf_vision *vision = self->vision;
    wf_spot spot = spot_at(self, col);
    wf_index index = index_at(self, spot);
    if (index == WF_NOWHERE) {
        return INFINITY;
    }
    bool opaque = wf_vision_is_opaque(self->vision, index);
    double top = top_of(vision, index, opaque);
    bool is_lit = opaque && self->frame->grid == WF_SQUARE ? lights_square(beam, self->depth, col)
                                                           : col >= lit.first && col <= lit.last;
    if (is_lit && top > beam->top && col >= self->shown.first && col <= self->shown.last) {
        show(self, col, spot, index, opaque);
    }
    if (self->query->blocked && wf_sight_is_blocked(self->query, index)) {
        return INFINITY;
    }
    return top > self->eye ? top : -(double)INFINITY;
}

static wf_status visit_row(sweep *self) {
    scratch *own = self->scratch;
    int32_t visited = INT32_MIN;
    own->casters.count = 0;
    for (size_t n = 0; n < wf_lit_slopes_count(&own->slopes); n++) {
        const wf_beam *beam = wf_lit_slopes_beam(&own->slopes, n);
        columns lit = lit_columns(beam, self->depth);
        for (int32_t col = lit.first - 1; col <= lit.last + 1; col++) {
            double top = visit(self, beam, lit, col);
            if (top > -INFINITY && col > visited) {
                WF_TRY(WF_PUSH(self->workspace->allocator, &own->casters, (caster){col, top}));
            }
        }
        visited = lit.last + 1;
        self->workspace->work += (uint64_t)(lit.last - lit.first + 3);
    }
    return WF_OK;
}

static bool has_light(const sweep *self) {
    return wf_lit_slopes_count(&self->scratch->slopes) > 0;
}

/* Keeps the farthest of the casters that put out the last light, in any sector and toward any alias
 * of the target. A wall's cell is the one behind it. */
static void record_blocker(const sweep *self, int32_t col, int wall) {
    wf_grid grid = self->frame->grid;
    wf_blocker next = {true, wf_sector_vector(&self->sector, self->depth, col), wall};
    if (wall != WF_NO_WALL) {
        wf_cell other = wf_cell_add(next.vector, wf_direction_vector(grid, wall));
        if (wf_dot(grid, other, other) > wf_dot(grid, next.vector, next.vector)) {
            next = (wf_blocker){true, other, wf_opposite(grid, wall)};
        }
    }
    wf_cell known = self->blocker->vector;
    if (wf_dot(grid, next.vector, next.vector) > wf_dot(grid, known, known)) {
        *self->blocker = next;
    }
}

/* Casts the shadow of the cell at `col`, or of its wall in one direction. */
static inline wf_status cast(sweep *self, wf_beam shadow, int32_t col, int wall) {
    bool had_light = self->blocker && has_light(self);
    shadow.top = shadow.top < self->highest_top ? shadow.top : (double)INFINITY;
    WF_TRY(wf_lit_slopes_cast(&self->scratch->slopes, self->workspace->allocator, &shadow));
    if (had_light && !has_light(self)) {
        record_blocker(self, col, wall);
    }
    return WF_OK;
}

static unsigned walls_at(const sweep *self, wf_cell cell) {
    return wf_vision_walls(self->vision, wf_cell_index(self->frame, cell));
}

/* Light passes a square's corners. Where a wall ends on one, that would leave a slit. */
static void close_wall_ends(const sweep *self, int32_t col, wf_beam *shadow) {
    wf_cell cell =
        wf_cell_add(self->query->cell, wf_sector_vector(&self->sector, self->depth, col));
    unsigned own = walls_at(self, cell);
    for (int corner = 1; corner < 8; corner += 2) {
        unsigned facing = walls_at(self, wf_cell_add(cell, wf_direction_vector(WF_SQUARE, corner)));
        unsigned sides = own | facing << 4 | facing >> 4;
        if (sides & (1U << (corner - 1) | 1U << (corner + 1) % 8)) {
            wf_shade_corner(&self->sector, self->depth, col, corner, shadow);
        }
    }
}

static bool is_opaque_at(const sweep *self, int32_t x, int32_t y) {
    wf_index index = wf_cell_index(self->frame, wf_cell_add(self->query->cell, (wf_cell){x, y}));
    return index != self->query->from && wf_vision_is_opaque(self->vision, index);
}

/* Whether the squares at two vectors are opaque, and touch at a corner between two clear ones. */
static bool touch_diagonally(const sweep *self, wf_cell a, wf_cell b) {
    return is_opaque_at(self, b.x, b.y) && !is_opaque_at(self, a.x, b.y) &&
           !is_opaque_at(self, b.x, a.y) && is_opaque_at(self, a.x, a.y);
}

/* Each square of such a pair shades the line from its center to the corner that they share. */
static void close_gaps(const sweep *self, int32_t col, wf_beam *shadow) {
    wf_cell own = wf_sector_vector(&self->sector, self->depth, col);
    for (int corner = 1; corner < 8; corner += 2) {
        if (touch_diagonally(self, own, wf_cell_add(own, wf_direction_vector(WF_SQUARE, corner)))) {
            wf_shade_corner(&self->sector, self->depth, col, corner, shadow);
        }
    }
}

static wf_status cast_cells(sweep *self) {
    wf_grid grid = self->frame->grid;
    const caster *casters = self->scratch->casters.items;
    for (size_t i = 0; i < self->scratch->casters.count; i++) {
        int32_t col = casters[i].col;
        wf_beam shadow = wf_cell_shadow(grid, self->depth, col, casters[i].top);
        if (grid == WF_SQUARE && self->vision->walls.count > 0 && shadow.top == INFINITY) {
            close_wall_ends(self, col, &shadow);
        }
        if (self->vision->closes_corners && shadow.top == INFINITY) {
            close_gaps(self, col, &shadow);
        }
        /* The line down the middle of a sector runs along the side between two hexagons. */
        if (grid == WF_HEX && 2 * col - 1 == self->depth && i > 0 &&
            casters[i - 1].col == col - 1) {
            double top = WF_MIN(casters[i - 1].top, casters[i].top);
            WF_TRY(cast(self, (wf_beam){{1, 2, -1}, {1, 2, 1}, top}, col, WF_NO_WALL));
        }
        WF_TRY(cast(self, shadow, col, WF_NO_WALL));
    }
    return WF_OK;
}

static wf_status gather_walls(sweep *self, int32_t first, int32_t last, wf_stage stage) {
    scratch *own = self->scratch;
    for (int32_t col = first; col <= last; col++) {
        unsigned sides = wf_vision_walls(self->vision, index_at(self, spot_at(self, col)));
        for (; sides; sides &= sides - 1) {
            wall_caster wall = {.col = col, .direction = wf_lowest_bit(sides)};
            if (wf_wall_shadow(&self->sector, self->depth, col, wall.direction, stage,
                               &wall.shadow)) {
                WF_TRY(WF_PUSH(self->workspace->allocator, &own->walls, wall));
            }
        }
    }
    return WF_OK;
}

static wf_status cast_walls(sweep *self, wf_stage stage) {
    scratch *own = self->scratch;
    if (self->vision->walls.count == 0) {
        return WF_OK;
    }
    int32_t gathered = INT32_MIN;
    own->walls.count = 0;
    for (size_t n = 0; n < wf_lit_slopes_count(&own->slopes); n++) {
        columns lit = lit_columns(wf_lit_slopes_beam(&own->slopes, n), self->depth);
        WF_TRY(gather_walls(self, WF_MAX(lit.first - 1, gathered + 1), lit.last + 1, stage));
        gathered = lit.last + 1;
    }
    for (size_t i = 0; i < own->walls.count; i++) {
        const wall_caster *wall = &own->walls.items[i];
        WF_TRY(cast(self, wall->shadow, wall->col, wall->direction));
    }
    return WF_OK;
}

static wf_status enter_sector(sweep *self, wf_beam light) {
    self->depth = 0;
    WF_TRY(wf_lit_slopes_reset(&self->scratch->slopes, self->workspace->allocator, light));
    for (int32_t col = -1; col <= 1 && self->vision->closes_corners; col += 2) {
        if (touch_diagonally(self, self->sector.ahead, wf_sector_vector(&self->sector, 0, col))) {
            WF_TRY(cast(self, (wf_beam){{col, 1, -1}, {col, 1, 1}, INFINITY}, col, WF_NO_WALL));
        }
    }
    /* The viewer's own side walls end on the diagonals of a square. */
    return self->frame->grid == WF_SQUARE ? cast_walls(self, WF_AFTER) : WF_OK;
}

static wf_status sweep_row(sweep *self) {
    WF_TRY(cast_walls(self, WF_BEFORE));
    WF_TRY(visit_row(self));
    WF_TRY(cast_cells(self));
    return cast_walls(self, WF_AFTER);
}

/* Goes one row deeper. False once none of the row is within the radius. The radius cuts as much
 * from either end of a row, and no less than it did from the row before. */
static bool next_row(sweep *self) {
    wf_grid grid = self->frame->grid;
    columns *shown = &self->shown;
    self->depth++;
    shown->first -= grid == WF_SQUARE;
    for (shown->last++; shown->first <= shown->last; shown->first++, shown->last--) {
        wf_cell end = wf_sector_vector(&self->sector, self->depth, shown->last);
        if (wf_length(grid, self->query->metric, end) <= self->query->radius) {
            return true;
        }
    }
    return false;
}

wf_status wf_shadowcast_view(wf_vision *vision, wf_workspace *workspace,
                             const wf_sight_query *query, wf_bitmap *bitmap) {
    sweep self;
    WF_TRY(start(&self, vision, workspace, query));
    self.bitmap = bitmap;
    uint64_t area = (uint64_t)bitmap->width * (uint64_t)bitmap->height;
    self.highest_top = vision->compares_levels
                           ? wf_vision_highest_top(vision, area, &workspace->work)
                           : (double)INFINITY;
    wf_frame_strides(self.frame, self.strides);
    wf_grid grid = self.frame->grid;
    for (int number = 0; number < wf_side_count(grid); number++) {
        self.sector = wf_sector_make(grid, number);
        self.shown = (columns){0, 0};
        WF_TRY(enter_sector(&self, wf_sector_light(grid)));
        while (has_light(&self) && next_row(&self)) {
            WF_TRY(sweep_row(&self));
        }
    }
    return WF_OK;
}

/* Sweeps only the light that could show one cell of the current sector. */
static wf_status sweep_toward(sweep *self, int32_t depth, int32_t col, bool opaque) {
    wf_grid grid = self->frame->grid;
    wf_beam all = wf_sector_light(grid);
    wf_beam light = opaque && grid == WF_SQUARE ? wf_cell_shadow(grid, depth, col, 0)
                                                : (wf_beam){{col, depth, -1}, {col, depth, 1}, 0};
    WF_TRY(enter_sector(self, (wf_beam){wf_slope_max(light.low, all.low),
                                        wf_slope_min(light.high, all.high), all.top}));
    while (has_light(self) && self->depth < depth) {
        self->depth++;
        self->shown = self->depth == depth ? (columns){col, col} : (columns){1, 0};
        WF_TRY(sweep_row(self));
    }
    return WF_OK;
}

static wf_status look_for(sweep *self, wf_index to) {
    bool opaque = wf_vision_is_opaque(self->vision, to);
    self->highest_top = top_of(self->vision, to, opaque);
    wf_cell vectors[WF_MAX_SHORTEST];
    int count = wf_sight_vectors(self->query, self->frame, to, vectors);
    for (int number = 0; number < wf_side_count(self->frame->grid); number++) {
        self->sector = wf_sector_make(self->frame->grid, number);
        for (int i = 0; i < count && !self->found; i++) {
            int32_t depth = 0;
            int32_t col = 0;
            if (wf_sector_place(&self->sector, vectors[i], &depth, &col)) {
                WF_TRY(sweep_toward(self, depth, col, opaque));
            }
        }
    }
    return WF_OK;
}

static wf_status look_beside_hex_wall(sweep *self, wf_index wall) {
    wf_spot spot = wf_index_spot(self->frame, wall);
    self->cone = NULL; /* only the wall need be in it */
    self->blocker = NULL;
    for (int direction = 0; direction < 6 && !self->found; direction++) {
        wf_index floor = wf_frame_step(self->frame, spot, direction);
        if (!wf_vision_is_opaque(self->vision, floor) && floor != self->query->from &&
            shows_wall(self, floor, wf_opposite(WF_HEX, direction), wall)) {
            WF_TRY(look_for(self, floor));
        }
    }
    return WF_OK;
}

wf_status wf_shadowcast_sees(const wf_vision *vision, wf_workspace *workspace,
                             const wf_sight_query *query, wf_index to, bool *seen,
                             wf_blocker *blocker) {
    sweep self;
    WF_TRY(start(&self, vision, workspace, query));
    self.blocker = blocker;
    WF_TRY(look_for(&self, to));
    if (self.frame->grid == WF_HEX && wf_vision_is_opaque(vision, to)) {
        WF_TRY(look_beside_hex_wall(&self, to));
    }
    *seen = self.found;
    return WF_OK;
}
