/* The methods of cells that give lists: ranges, rings, spirals, cones and lines. */
#include "bind/grid/cell.h"
#include "bind/parts.h"
#include "core/grid/annulus.h"
#include "core/grid/line.h"

/* An annulus around a cell, with room for its vectors: on the C stack if they are few. */
typedef struct shape {
    wf_cell center;
    wf_annulus annulus;
    wf_cell *vectors;
    wf_cell few[256];
} shape;

_Noreturn static void refuse_list(lua_State *L, const char *place) {
    wfl_fail(L, "%s: too many cells for one list (the limit is %d)", place, WFL_MAX_LIST);
}

/* Reads the center, radius and metric. The annulus holds every cell within the radius. */
static void check_shape(lua_State *L, shape *self, int radius_at, int metric_at) {
    wf_grid grid;
    self->center = wfl_check_any_cell(L, 1, "self", &grid);
    double radius = wfl_check_nonnegative(L, radius_at, "radius");
    wf_metric metric = wfl_check_metric(L, metric_at, "metric", grid, wf_default_metric(grid));
    if (radius > WFL_MAX_LIST) {
        refuse_list(L, "radius");
    }
    self->annulus = (wf_annulus){grid, metric, -1, radius};
}

static void make_room(lua_State *L, shape *self) {
    wfl_charge(L, (uint64_t)self->annulus.within);
    size_t count = wf_annulus_count(&self->annulus, WFL_MAX_LIST);
    if (count > WFL_MAX_LIST) {
        refuse_list(L, "radius");
    }
    wfl_charge(L, count);
    bool few = count <= WF_COUNT(self->few);
    self->vectors = few ? self->few : lua_newuserdata(L, count * sizeof *self->vectors);
}

static int push_shape(lua_State *L, const shape *self, size_t count) {
    lua_createtable(L, (int)count, 0);
    for (size_t i = 0; i < count; i++) {
        wfl_push_cell(L, self->annulus.grid, wf_cell_add(self->center, self->vectors[i]));
        lua_rawseti(L, -2, (int)i + 1);
    }
    return 1;
}

static int cell_range(lua_State *L) {
    shape self;
    check_shape(L, &self, 2, 3);
    make_room(L, &self);
    return push_shape(L, &self, wf_annulus_by_rows(&self.annulus, self.vectors));
}

static int cell_ring(lua_State *L) {
    shape self;
    check_shape(L, &self, 2, 3);
    self.annulus.beyond = self.annulus.within - 1;
    make_room(L, &self);
    return push_shape(L, &self, wf_annulus_clockwise(&self.annulus, self.vectors));
}

static int cell_spiral(lua_State *L) {
    shape self;
    check_shape(L, &self, 2, 3);
    make_room(L, &self);
    return push_shape(L, &self, wf_annulus_spiral(&self.annulus, self.vectors));
}

static int cell_cone(lua_State *L) {
    shape self;
    check_shape(L, &self, 3, 5);
    wf_grid grid = self.annulus.grid;
    wf_cell heading = wf_cell_sub(wfl_check_cell(L, 2, "toward", grid), self.center);
    double degrees = lua_isnoneornil(L, 4)
                         ? wfl_default_arc(grid)
                         : wfl_check_between(L, 4, "arc", 1, 360, "degrees from 1 to 360");
    if (wf_cell_equal(heading, (wf_cell){0, 0})) {
        wfl_expected(L, 2, "toward", "a cell other than the cone's tip");
    }
    make_room(L, &self);
    size_t count = wf_annulus_spiral(&self.annulus, self.vectors);
    return push_shape(L, &self, wf_keep_cone(grid, heading, degrees, self.vectors, count));
}

typedef struct segment {
    wf_grid grid;
    wf_cell from, delta;
} segment;

/* The vector of step number `step`, given that of the step before. */
typedef wf_cell stepper(const segment *self, wf_cell cell, int32_t step);

static segment check_segment(lua_State *L) {
    segment self;
    self.from = wfl_check_any_cell(L, 1, "self", &self.grid);
    self.delta = wf_cell_sub(wfl_check_cell(L, 2, "other", self.grid), self.from);
    return self;
}

static int push_cells(lua_State *L, const segment *self, int32_t steps, stepper *next) {
    wfl_new_list(L, (uint64_t)steps + 1, "other");
    wf_cell cell = {0, 0};
    for (int32_t step = 0; step <= steps; step++) {
        cell = step == 0 ? cell : next(self, cell, step);
        wfl_push_cell(L, self->grid, wf_cell_add(self->from, cell));
        lua_rawseti(L, -2, step + 1);
    }
    return 1;
}

static wf_cell next_on_line(const segment *self, wf_cell cell, int32_t step) {
    (void)cell;
    return wf_line_cell(self->grid, self->delta, step);
}

static wf_cell next_on_supercover(const segment *self, wf_cell cell, int32_t step) {
    (void)step;
    return wf_supercover_next(self->grid, self->delta, cell);
}

static wf_cell next_on_walk(const segment *self, wf_cell cell, int32_t step) {
    (void)step;
    return wf_cell_add(cell, wf_walk_step(self->grid, wf_cell_sub(self->delta, cell)));
}

/* The fewest steps across sides. */
static int32_t walking_steps(const segment *self) {
    return (int32_t)wf_length(self->grid, wf_default_metric(self->grid), self->delta);
}

static int cell_line(lua_State *L) {
    segment self = check_segment(L);
    return push_cells(L, &self, wf_line_steps(self.grid, self.delta), next_on_line);
}

static int cell_walk(lua_State *L) {
    segment self = check_segment(L);
    return push_cells(L, &self, walking_steps(&self), next_on_walk);
}

static int cell_supercover(lua_State *L) {
    segment self = check_segment(L);
    if (walking_steps(&self) >= WFL_MAX_LIST) {
        refuse_list(L, "other");
    }
    wfl_charge(L, (uint64_t)walking_steps(&self));
    int32_t steps = 0;
    for (wf_cell cell = {0, 0}; !wf_cell_equal(cell, self.delta); steps++) {
        cell = wf_supercover_next(self.grid, self.delta, cell);
    }
    return push_cells(L, &self, steps, next_on_supercover);
}

void wfl_open_shapes(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"range", cell_range},
        {"ring", cell_ring},
        {"spiral", cell_spiral},
        {"cone", cell_cone},
        {"line", cell_line},
        {"walk", cell_walk},
        {"supercover", cell_supercover},
        {NULL, NULL},
    };
    wfl_add_cell_methods(L, methods);
}
