/* Each point of a square lattice has a hashed value, and smoothstep blends the four around a cell's
 * center. Only correctly rounded operations are used, so every platform gives the same bits. */
#include "core/map/noise.h"

#include "core/base/random.h"

/* Where tiles lie on the lattice, along x or y. */
typedef struct axis {
    double per_half_tile, shift;
    int64_t period; /* of the lattice where the map wraps, else 0 */
} axis;

typedef struct octave {
    uint64_t key;
    double weight;
    axis x, y;
} octave;

typedef struct fractal {
    const wf_frame *frame;
    int count;
    octave octaves[WF_MAX_OCTAVES];
} fractal;

/* How far apart columns or rows are, when neighbors are 1 apart. `staggered` ones interlock. */
static double tile_spacing(const wf_frame *frame, bool staggered) {
    if (frame->grid == WF_HEX) {
        return staggered ? sqrt(0.75) : 1;
    }
    return frame->offset == WF_NO_OFFSET ? 1 : sqrt(staggered ? 0.5 : 2);
}

/* A wrapped axis is stretched to hold a whole number of lattice steps. */
static axis make_axis(double steps_per_tile, int32_t tiles, bool wraps, double shift) {
    if (!wraps) {
        return (axis){steps_per_tile / 2, shift, 0};
    }
    double period = WF_MAX(2, round(steps_per_tile * tiles));
    return (axis){period / (2.0 * tiles), shift, (int64_t)period};
}

/* Like floor, without a call to the C library. */
static int64_t floor_to_integer(double value) {
    int64_t whole = (int64_t)value;
    return whole - ((double)whole > value);
}

static double smoothstep(double t) {
    return t * t * (3 - 2 * t);
}

static uint64_t lattice_line(const axis *self, int64_t line) {
    return (uint64_t)(self->period ? line - wf_floor_divide(line, self->period) * self->period
                                   : line);
}

/* Adds the octave to every `step`th of `count` tiles, all of which lie equally far down. Positions
 * are in half tiles. The lattice is blended along y only when another of its columns is reached. */
static void add_row(const octave *self, int32_t across, int32_t down, int32_t step, int32_t count,
                    double *values) {
    double y = down * self->y.per_half_tile + self->y.shift;
    int64_t row = floor_to_integer(y);
    double lower_share = smoothstep(y - (double)row);
    uint64_t upper_key = wf_hash(self->key, lattice_line(&self->y, row));
    uint64_t lower_key = wf_hash(self->key, lattice_line(&self->y, row + 1));
    const axis along = self->x;
    const double weight = self->weight;
    int64_t column = floor_to_integer(across * along.per_half_tile + along.shift) - 2;
    double start = (double)column;
    double left = 0;
    double right = 0;
    for (int32_t i = 0; i < count; i += step) {
        double x = (across + 2 * i) * along.per_half_tile + along.shift;
        while (x >= start + 1) {
            start += 1;
            uint64_t next = lattice_line(&along, ++column + 1);
            double upper = wf_fraction(wf_hash(upper_key, next));
            double lower = wf_fraction(wf_hash(lower_key, next));
            left = right;
            right = upper + (lower - upper) * lower_share;
        }
        values[i] += weight * (left + (right - left) * smoothstep(x - start));
    }
}

static void add_tiles(const fractal *self, wf_tile tile, int32_t count, double *values) {
    wf_offset offset = self->frame->offset;
    int32_t step = wf_shifts_columns(offset) ? 2 : 1;
    for (int32_t i = 0; i < WF_MIN(step, count); i++) {
        wf_tile halves = wf_half_tiles(offset, (wf_tile){tile.col + i, tile.row});
        for (int n = 0; n < self->count; n++) {
            add_row(&self->octaves[n], halves.col, halves.row, step, count - i, values + i);
        }
    }
}

static void sample(const wf_layer_edit *edit, double *values, wf_run run, uint32_t position) {
    (void)position;
    const fractal *self = edit->source;
    while (run.first < run.end) {
        wf_spot spot = wf_index_spot(self->frame, run.first);
        int32_t count = WF_MIN((int32_t)(run.end - run.first), self->frame->width - spot.x);
        for (int32_t i = 0; i < count; i++) {
            values[i] = 0;
        }
        add_tiles(self, wf_spot_tile(self->frame, spot), count, values);
        for (int32_t i = 0; i < count; i++) {
            values[i] = WF_CLAMP(values[i], 0, 1); /* against rounding */
        }
        values += count;
        run.first += (uint32_t)count;
    }
}

wf_status wf_layer_noise(wf_layer layer, wf_noise noise) {
    const wf_frame *frame = &layer.map->frame;
    fractal self = {.frame = frame, .count = noise.octaves};
    double column_spacing = tile_spacing(frame, wf_shifts_columns(frame->offset));
    double row_spacing = tile_spacing(frame, wf_shifts_rows(frame->offset));
    double total = (1 << noise.octaves) - 1;
    for (int n = 0; n < noise.octaves; n++) {
        double scale = WF_MAX(1, noise.scale / (1 << n));
        double shift = n * 0.375; /* so that the octaves' lattice lines do not add up to creases */
        self.octaves[n] = (octave){
            .key = wf_hash(wf_hash(0, (uint64_t)noise.seed), (uint64_t)n),
            .weight = (1 << (noise.octaves - 1 - n)) / total,
            .x = make_axis(column_spacing / scale, frame->width, frame->wrap_x, shift),
            .y = make_axis(row_spacing / scale, frame->height, frame->wrap_y, shift),
        };
    }
    return wf_layer_apply(layer, &(wf_layer_edit){sample, NULL, 0, 1, 0, &self});
}
