/* Everything is done in *tile space*, where y counts lines of tiles and x the places along one.
 * The lines are rows, or columns if those are staggered. Tile (place, line) is centered on that
 * point, or half a place from it on a staggered line, so one scan serves every layout. */
#include "core/formats/raster.h"

#include <math.h>
#include <stdlib.h>

#define TOLERANCE 1e-6
#define FARTHEST (1 << 26)

typedef struct range {
    int32_t first, last;
} range;

/* A cell's side: the points at `distance` from its center along the unit vector `outward`. */
typedef struct side {
    wf_point from, to, outward;
    double distance;
    bool owned;
} side;

typedef struct scan {
    wf_raster *raster;
    const wf_frame *frame;
    wf_terrain *cells, terrain;
    bool by_columns;
    wf_point zero, per_place, per_line; /* in pixels */
    range places, lines; /* of the map, and of one copy to each side where it wraps */
    side sides[WF_MAX_CORNERS];
    int side_count;
    double half_height; /* of a cell; half its width is always 0.5 */
} scan;

static double clamp(double value, double least, double most) {
    return value > least ? WF_MIN(value, most) : least; /* NaN gives the least */
}

static wf_tile tile_at(const scan *self, int32_t place, int32_t line) {
    return self->by_columns ? (wf_tile){line, place} : (wf_tile){place, line};
}

static double shift_of(const scan *self, int32_t line) {
    wf_offset offset = self->frame->offset;
    return offset == WF_NO_OFFSET ? 0 : wf_offset_shift(offset, line) / 2.0;
}

/* The whole numbers of `within` from `least` to `most`. */
static range clip(range within, double least, double most) {
    return (range){(int32_t)ceil(clamp(least, within.first, within.last + 1)),
                   (int32_t)floor(clamp(most, within.first - 1, within.last))};
}

/* The places on a line whose cells reach between two values of x. */
static range places_between(const scan *self, int32_t line, double left, double right) {
    double shift = shift_of(self, line);
    return clip(self->places, left - shift - 0.5, right - shift + 0.5);
}

static wf_status count_work(const scan *self, range cells, uint64_t each) {
    self->raster->work += each * (uint64_t)WF_MAX(cells.last - cells.first + 1, 1);
    return self->raster->work > WF_MAX_RASTER_WORK ? WF_TOO_LARGE : WF_OK;
}

static void put(const scan *self, wf_tile tile) {
    wf_index index = wf_tile_index(self->frame, tile);
    if (index != WF_NOWHERE) {
        self->cells[index] = self->terrain;
    }
}

static wf_status put_run(const scan *self, int32_t line, range run) {
    int32_t period = self->by_columns ? self->frame->height : self->frame->width;
    run.last = WF_MIN(run.last, run.first + period - 1);
    WF_TRY(count_work(self, run, 1));
    for (int32_t place = run.first; place <= run.last; place++) {
        put(self, tile_at(self, place, line));
    }
    return WF_OK;
}

/* Cyrus-Beck clipping: whether part of a segment is inside the cell centered on (0, 0). With
 * `borders`, so is a part that runs along a side which the cell owns. */
static bool enters_cell(const scan *self, wf_point a, wf_point b, bool borders) {
    double enter = 0;
    double leave = 1;
    for (const side *s = self->sides; s < self->sides + self->side_count; s++) {
        double out_a = wf_point_dot(s->outward, a) - s->distance + TOLERANCE;
        double out_b = wf_point_dot(s->outward, b) - s->distance + TOLERANCE;
        if (out_a >= 0 && out_b >= 0) {
            if (!(borders && s->owned && WF_MAX(out_a, out_b) <= 2 * TOLERANCE)) {
                return false;
            }
        } else if (out_a > 0) {
            enter = WF_MAX(enter, out_a / (out_a - out_b));
        } else if (out_b > 0) {
            leave = WF_MIN(leave, out_a / (out_a - out_b));
        }
    }
    return enter < leave;
}

static double x_at(wf_point top, wf_point bottom, double y) {
    return top.x + (bottom.x - top.x) * clamp((y - top.y) / (bottom.y - top.y), 0, 1);
}

static wf_status put_segment(const scan *self, wf_point top, wf_point bottom, bool borders) {
    double half = self->half_height + TOLERANCE;
    range lines = clip(self->lines, top.y - half, bottom.y + half);
    for (int32_t line = lines.first; line <= lines.last; line++) {
        double from = x_at(top, bottom, line - half);
        double to = line + half >= bottom.y ? bottom.x : x_at(top, bottom, line + half);
        range places =
            places_between(self, line, WF_MIN(from, to) - TOLERANCE, WF_MAX(from, to) + TOLERANCE);
        WF_TRY(count_work(self, places, WF_OUTLINE_WORK));
        for (int32_t place = places.first; place <= places.last; place++) {
            wf_point center = {place + shift_of(self, line), line};
            if (enters_cell(self, wf_point_sub(top, center), wf_point_sub(bottom, center),
                            borders)) {
                put(self, tile_at(self, place, line));
            }
        }
    }
    return WF_OK;
}

/* Notes where an edge crosses the middle of each line, as that line and the next place on it. Both
 * are counted from the first, and packed so that they sort. */
static wf_status add_crossings(wf_allocator *allocator, const scan *self, wf_point top,
                               wf_point bottom) {
    range lines = clip(self->lines, top.y, ceil(bottom.y) - 1);
    for (int32_t line = lines.first; line <= lines.last; line++) {
        double x = x_at(top, bottom, line) - shift_of(self, line);
        uint64_t place = (uint64_t)(clip(self->places, x, x).first - self->places.first);
        uint64_t crossing = (uint64_t)(line - self->lines.first) << 32 | place;
        WF_TRY(WF_PUSH(allocator, &self->raster->crossings, crossing));
    }
    return WF_OK;
}

static int compare_crossings(const void *a, const void *b) {
    return WF_ORDER(*(const uint64_t *)a, *(const uint64_t *)b);
}

/* Scanline fill: the cells whose centers lie between a crossing and the next. */
static wf_status put_between_crossings(const scan *self) {
    uint64_t *crossings = self->raster->crossings.items;
    size_t count = self->raster->crossings.count;
    if (count > 0) {
        qsort(crossings, count, sizeof *crossings, compare_crossings);
    }
    for (size_t i = 0; i + 1 < count; i += 2) {
        range run = {self->places.first + (int32_t)(uint32_t)crossings[i],
                     self->places.first + (int32_t)(uint32_t)crossings[i + 1] - 1};
        WF_TRY(put_run(self, self->lines.first + (int32_t)(crossings[i] >> 32), run));
    }
    return WF_OK;
}

/* A polygon overlaps a cell if one of its edges enters the cell, or else if it holds the center. */
static wf_status put_edges(wf_allocator *allocator, const scan *self, bool closed) {
    const wf_point *points = self->raster->points.items;
    size_t count = self->raster->points.count;
    self->raster->crossings.count = 0;
    for (size_t i = closed ? 0 : 1; i < count; i++) {
        wf_point a = points[(i + count - 1) % count];
        wf_point b = points[i];
        wf_point top = a.y <= b.y ? a : b;
        wf_point bottom = a.y <= b.y ? b : a;
        if (a.x != b.x || a.y != b.y) {
            WF_TRY(put_segment(self, top, bottom, !closed));
            WF_TRY(closed ? add_crossings(allocator, self, top, bottom) : WF_OK);
        }
    }
    return put_between_crossings(self);
}

/* The points center + s a + t b with s² + t² < 1. */
typedef struct ellipse {
    wf_point center, a, b;
} ellipse;

/* In the basis of its axes the ellipse is the unit disc, and the cell is still a polygon. */
static bool ellipse_overlaps(const scan *self, const ellipse *shape, int32_t place, int32_t line) {
    wf_point center = wf_point_sub(shape->center, (wf_point){place + shift_of(self, line), line});
    for (const side *s = self->sides; s < self->sides + self->side_count; s++) {
        wf_point from = wf_point_in_basis(shape->a, shape->b, wf_point_sub(s->from, center));
        wf_point along = wf_point_in_basis(shape->a, shape->b, wf_point_sub(s->to, s->from));
        double t = clamp(-wf_point_dot(from, along) / wf_point_dot(along, along), 0, 1);
        wf_point nearest = wf_point_along(from, along, t);
        if (wf_point_dot(nearest, nearest) < 1) {
            return true;
        }
    }
    return enters_cell(self, center, center, false);
}

/* An ellipse is convex, so its cells on a line are one run, and only the ends need a test. At the
 * height t, from -1 to 1, its x is within t lean ± sqrt(1 - t²) half_chord of the center's. */
static wf_status put_ellipse(const scan *self, const ellipse *shape) {
    wf_point center = shape->center;
    double radius = sqrt(shape->a.y * shape->a.y + shape->b.y * shape->b.y);
    double lean = (shape->a.x * shape->a.y + shape->b.x * shape->b.y) / radius;
    double half_chord = fabs(wf_point_cross(shape->a, shape->b)) / radius;
    double rightmost = lean / sqrt(lean * lean + half_chord * half_chord);
    double half = self->half_height;
    range lines = clip(self->lines, center.y - radius - half, center.y + radius + half);
    for (int32_t line = lines.first; line <= lines.last; line++) {
        double top = clamp((line - half - center.y) / radius, -1, 1);
        double bottom = clamp((line + half - center.y) / radius, -1, 1);
        double left = clamp(-rightmost, top, bottom);
        double right = clamp(rightmost, top, bottom);
        range run =
            places_between(self, line, center.x + left * lean - sqrt(1 - left * left) * half_chord,
                           center.x + right * lean + sqrt(1 - right * right) * half_chord);
        range tested = run;
        while (run.first <= run.last && !ellipse_overlaps(self, shape, run.first, line)) {
            run.first++;
        }
        while (run.first < run.last && !ellipse_overlaps(self, shape, run.last, line)) {
            run.last--;
        }
        tested.last -= run.last - run.first - 1;
        WF_TRY(count_work(self, tested, WF_OUTLINE_WORK));
        WF_TRY(put_run(self, line, run));
    }
    return WF_OK;
}

static range range_of(int32_t first, int32_t count, bool wraps) {
    int32_t beyond = wraps ? count : 0;
    return (range){first - beyond, first + count - 1 + beyond};
}

static wf_point vector_to(const scan *self, const wf_layout *layout, int32_t place, int32_t line) {
    wf_cell cell = wf_tile_to_cell(layout->grid, self->frame->offset, tile_at(self, place, line));
    return wf_layout_vector(layout, cell.x, cell.y);
}

static void find_tile_space(scan *self, const wf_layout *layout) {
    const wf_frame *frame = self->frame;
    range cols = range_of(frame->origin.col, frame->width, frame->wrap_x);
    range rows = range_of(frame->origin.row, frame->height, frame->wrap_y);
    self->by_columns = wf_shifts_columns(frame->offset);
    self->places = self->by_columns ? rows : cols;
    self->lines = self->by_columns ? cols : rows;
    wf_point two_lines = vector_to(self, layout, 0, 2);
    self->zero = wf_layout_project(layout, 0, 0);
    self->per_place = vector_to(self, layout, 1, 0);
    self->per_line = (wf_point){two_lines.x / 2, two_lines.y / 2};
}

/* A cell owns half of its sides, in a row: those that wf_layout_pick gives it. */
static void find_sides(scan *self, const wf_layout *layout) {
    const double shrink = 1 - 2 * TOLERANCE;
    int count = layout->corner_count;
    int first_owned = layout->kind == WF_POINTY ? 4 : 3;
    for (int i = 0; i < count; i++) {
        wf_point from = wf_point_in_basis(self->per_place, self->per_line, layout->corners[i]);
        wf_point to =
            wf_point_in_basis(self->per_place, self->per_line, layout->corners[(i + 1) % count]);
        wf_point along = wf_point_sub(to, from);
        double length = copysign(sqrt(wf_point_dot(along, along)), wf_point_cross(from, to));
        if (length != 0) { /* two sides of a hexagon may have none */
            wf_point outward = {along.y / length, -along.x / length};
            self->sides[self->side_count++] = (side){
                .from = {from.x * shrink, from.y * shrink},
                .to = {to.x * shrink, to.y * shrink},
                .outward = outward,
                .distance = wf_point_dot(outward, from),
                .owned = (i - first_owned + count) % count < count / 2,
            };
        }
        self->half_height = WF_MAX(self->half_height, from.y);
    }
}

wf_status wf_rasterize(wf_allocator *allocator, wf_raster *raster, wf_raster_shape shape,
                       const wf_layout *layout, const wf_frame *frame, wf_terrain *cells,
                       wf_terrain terrain) {
    scan self = {.raster = raster, .frame = frame, .terrain = terrain};
    self.cells = cells;
    find_tile_space(&self, layout);
    find_sides(&self, layout);
    wf_point *points = raster->points.items;
    wf_point pixel = points[0];
    bool is_point = true;
    for (size_t i = 0; i < raster->points.count; i++) {
        is_point = is_point && points[i].x == pixel.x && points[i].y == pixel.y;
        points[i] =
            wf_point_in_basis(self.per_place, self.per_line, wf_point_sub(points[i], self.zero));
        if (!(fabs(points[i].x) <= FARTHEST && fabs(points[i].y) <= FARTHEST)) {
            return WF_INVALID;
        }
    }
    if (is_point) {
        wf_cell cell;
        if (wf_layout_pick(layout, pixel, &cell)) {
            put(&self, wf_cell_to_tile(frame->grid, frame->offset, cell));
        }
        return WF_OK;
    }
    if (shape == WF_ELLIPSE) {
        ellipse found = {points[0], wf_point_sub(points[1], points[0]),
                         wf_point_sub(points[2], points[0])};
        return put_ellipse(&self, &found);
    }
    return put_edges(allocator, &self, shape == WF_POLYGON);
}

void wf_raster_free(wf_raster *raster) {
    wf_free(raster->points.items);
    wf_free(raster->crossings.items);
}
