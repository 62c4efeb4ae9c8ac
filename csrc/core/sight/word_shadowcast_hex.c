/* Hexes are scanned a line of tiles at a time, in the two half planes beside the viewer's line. A
 * hexagon shades its whole inside, so a run of them casts one shadow, between two of its corners.
 *
 * `x` counts half cells along a line from the viewer, and `depth` counts lines. A line is one word,
 * whose bit n has x = 2 * (n - CENTER) + depth % 2. A slope is x / depth. */
#include "core/sight/word_shadowcast.h"

/* Slopes are fixed point, and yet exact. Within MOST_LINES one is off by 2^6 at most, while two
 * that differ do so by 2^12 at least. Shadows give up an EPSILON between the two at each end, so
 * that a line which only touches a hexagon stays lit. */
enum {
    CENTER = 32,
    MOST_ASIDE = 30, /* tiles on either side of the viewer */
    MOST_LINES = 1 << 12,
    FRACTION_BITS = 40,
    EPSILON = 1 << 8
};
#define ONE (INT64_C(1) << FRACTION_BITS)

typedef wf_word_beam beam; /* both ends are lit */

/* Bits of a line, chosen by their neighbor toward lower x, and toward higher x. */
typedef struct mask_pair {
    uint64_t low, high;
} mask_pair;

/* What is the same for every line at one depth, under one radius and metric. */
typedef struct line_shape {
    /* 1 / depth at a hexagon's upright sides and at its tip: on its near half, then its far one. */
    int64_t inverse[2][2];
    int32_t reach; /* the greatest x within the radius, or below 0 */
    uint64_t within;
    /* The cells whose neighbor is no farther from the viewer: in this line, the last, the next. */
    mask_pair beside, before, after;
    mask_pair shallow; /* those that their neighbor in the line can hide */
    mask_pair slanted; /* those whose line of sight runs along the slanted sides of hexagons */
} line_shape;

typedef struct scan {
    wf_word_plane plane;
    wf_word_scratch *scratch;
    wf_allocator *allocator;
    int shifts[2]; /* from a line of the bitmap to a word, by depth % 2 */
} scan;

typedef struct line {
    int32_t depth, place;
    const line_shape *shape;
    uint64_t walls;   /* opaque, on the map and within the radius */
    uint64_t casters; /* opaque, blocked or off the map */
    uint64_t on_map;
    uint64_t floors; /* clear and seen */
} line;

static wf_lines lines_of(const wf_frame *frame) {
    return wf_shifts_rows(frame->offset) ? WF_ROWS : WF_COLUMNS;
}

bool wf_hex_words_fit(const wf_frame *frame, const wf_sight_query *query, const wf_bitmap *bitmap) {
    wf_lines lines = lines_of(frame);
    wf_spot size = wf_along_first(lines, bitmap->width, bitmap->height);
    wf_spot viewer =
        wf_along_first(lines, query->spot.x - bitmap->corner.x, query->spot.y - bitmap->corner.y);
    return viewer.x <= MOST_ASIDE && size.x - 1 - viewer.x <= MOST_ASIDE && size.y <= MOST_LINES;
}

/* The bits below number `end`. Bit 63 holds no cell. */
static inline uint64_t bits_below(int64_t end) {
    return (UINT64_C(1) << WF_CLAMP(end, 0, 63)) - 1;
}

/* The cells whose x is -most or more, and those whose x is `most` or less. */
static mask_pair bounded_by(int32_t depth, int32_t most) {
    int32_t odd = depth & 1;
    return (mask_pair){~bits_below(CENTER - ((most + odd) >> 1)),
                       bits_below(CENTER + ((most - odd) >> 1) + 1)};
}

static line_shape shape_at(const wf_sight_query *query, int32_t depth, int32_t reach) {
    while (reach >= 0 && wf_length(WF_HEX, query->metric, (wf_cell){(reach - depth) / 2, depth}) >
                             query->radius) {
        reach -= 2;
    }
    bool steps = query->metric == WF_STEPS;
    mask_pair radius = bounded_by(depth, reach);
    mask_pair steep = bounded_by(depth, 3 * depth);
    mask_pair steeper = bounded_by(depth, 3 * depth - 1);
    double thirds = 3.0 * (double)ONE;
    return (line_shape){
        .inverse = {{(int64_t)(thirds / (3 * depth - 1)), (int64_t)(thirds / (3 * depth - 2))},
                    {(int64_t)(thirds / (3 * depth + 1)), (int64_t)(thirds / (3 * depth + 2))}},
        .reach = reach,
        .within = radius.low & radius.high,
        .beside = bounded_by(depth, steps ? depth - 2 : -1),
        .before = bounded_by(depth, steps ? 2 * CENTER : 3 * depth - 2),
        .after = bounded_by(depth, steps ? -depth - 2 : -3 * depth - 2),
        .shallow = {~steep.high, ~steep.low},
        .slanted = {steep.high & ~steeper.high, steep.low & ~steeper.low},
    };
}

static void make_shapes(wf_word_scratch *own, const wf_sight_query *query, int32_t deepest) {
    line_shape *shapes = own->shapes;
    for (int32_t depth = (int32_t)own->shape_count; depth <= deepest; depth++) {
        int32_t reach = 2 * MOST_ASIDE + (depth & 1);
        reach = depth > 0 ? WF_MIN(reach, shapes[depth - 1].reach + 1) : reach;
        shapes[own->shape_count++] = shape_at(query, depth, reach);
    }
}

static inline wf_status read_line(const scan *self, int32_t depth, int32_t step, line *out) {
    wf_obstacles obstacles;
    int32_t place = self->plane.viewer.y + step * depth;
    WF_TRY(wf_read_obstacles(&self->plane, place, 0, &obstacles));
    int shift = self->shifts[depth & 1];
    const line_shape *shape = (const line_shape *)self->scratch->shapes + depth;
    uint64_t on_map = bits_below(self->plane.size.x) << shift;
    *out = (line){.depth = depth,
                  .place = place,
                  .shape = shape,
                  .walls = obstacles.opaque << shift & on_map & shape->within,
                  .casters = (obstacles.opaque | obstacles.blocked) << shift | ~on_map,
                  .on_map = on_map};
    return WF_OK;
}

static inline void paint(const scan *self, const line *at, uint64_t cells) {
    *wf_plane_line(self->plane.seen, at->place) |= cells >> self->shifts[at->depth & 1];
}

/* For each cell of a line, the bits of its two neighbors in the last line or the next. */
static inline mask_pair neighbors_in(uint64_t other, const line *at) {
    return at->depth & 1 ? (mask_pair){other, other >> 1} : (mask_pair){other << 1, other};
}

static inline uint64_t either(mask_pair neighbors, mask_pair allowed) {
    return (neighbors.low & allowed.low) | (neighbors.high & allowed.high);
}

/* The highest slope in the shadow of the hexagon at x. */
static inline int64_t shadow_end(const line_shape *shape, int64_t x) {
    const int64_t *inverse = shape->inverse[x < 0];
    return WF_MAX((x + 1) * inverse[0], x * inverse[1]) - EPSILON;
}

/* The number of the first bit that lies past a fixed-point x. */
static inline int64_t bit_after(const line *at, int64_t x) {
    return CENTER + 1 + ((x - (at->depth & 1) * ONE) >> (FRACTION_BITS + 1));
}

/* Adds the centers that a beam lights. Writes the beams that get through, and returns their end. */
static inline beam *cast_beam(const line *at, beam light, uint64_t *lit, beam *out) {
    const line_shape *shape = at->shape;
    int64_t low = light.low * at->depth;
    int64_t high = light.high * at->depth;
    /* A line at slope s meets no hexagon whose center is more than 1 + 2 / 3 * s beside it. */
    uint64_t touched = shape->within &
                       ~bits_below(bit_after(at, low - ONE - llabs(light.low) / 4 * 3 - 1)) &
                       bits_below(bit_after(at, high + ONE + llabs(light.high) / 4 * 3));
    uint64_t centers = ~bits_below(bit_after(at, low - 1)) & bits_below(bit_after(at, high));
    uint64_t casters = at->casters & touched;
    uint64_t starts = casters & ~(casters << 1);
    uint64_t ends = casters & ~(casters >> 1);
    int64_t x_of_bit_0 = (at->depth & 1) - 2 * CENTER;
    bool is_shallow = centers & touched & (shape->shallow.low | shape->shallow.high);
    for (; starts; starts &= starts - 1, ends &= ends - 1) {
        int64_t first = wf_lowest_bit(starts);
        int64_t last = wf_lowest_bit(ends);
        beam shadow = {-shadow_end(shape, -(2 * first + x_of_bit_0)),
                       shadow_end(shape, 2 * last + x_of_bit_0)};
        if (is_shallow) {
            mask_pair hidden = {
                ~bits_below(first + 1) & bits_below(bit_after(at, shadow.high * at->depth)),
                bits_below(last) & ~bits_below(bit_after(at, shadow.low * at->depth))};
            centers &= ~either(hidden, shape->shallow);
        }
        *out = (beam){light.low, WF_MIN(light.high, shadow.low)};
        out += out->low <= out->high;
        light.low = WF_MAX(light.low, shadow.high);
    }
    *lit |= centers & touched;
    *out = light;
    return out + (light.low <= light.high && touched);
}

/* Paints the lit cells of a line, and the walls beside the clear ones in that line. */
static inline void show(const scan *self, line *at, uint64_t lit) {
    lit &= at->on_map & at->shape->within;
    at->floors = lit & ~at->walls;
    mask_pair floors = {at->floors << 1, at->floors >> 1};
    paint(self, at, lit | (at->walls & either(floors, at->shape->beside)));
}

static wf_status scan_half(const scan *self, line last, beam light, int32_t step) {
    wf_word_scratch *own = self->scratch;
    int32_t deepest = wf_word_plane_depth(&self->plane, step);
    size_t count = 1;
    WF_TRY(WF_RESERVE(self->allocator, &own->beams[0], count));
    own->beams[0].items[0] = light;
    /* The shadows of two hexagons leave a slit along the slanted side between them. */
    mask_pair closed = {0, 0};
    for (int32_t depth = 1; depth <= deepest && (count > 0 || last.floors); depth++) {
        /* Each run of casters splits one beam at most. */
        WF_TRY(WF_RESERVE(self->allocator, &own->beams[depth & 1], count + WF_BLOCK));
        line at;
        WF_TRY(read_line(self, depth, step, &at));
        const beam *beams = own->beams[~depth & 1].items;
        beam *next = own->beams[depth & 1].items;
        uint64_t lit = 0;
        for (size_t i = 0; i < count; i++) {
            next = cast_beam(&at, beams[i], &lit, next);
        }
        count = (size_t)(next - own->beams[depth & 1].items);
        mask_pair behind = neighbors_in(last.casters, &at);
        closed.low |= at.shape->slanted.low & at.casters << 1 & behind.low ? UINT64_MAX : 0;
        closed.high |= at.shape->slanted.high & at.casters >> 1 & behind.high ? UINT64_MAX : 0;
        show(self, &at, lit & ~either(closed, at.shape->slanted));
        paint(self, &at, at.walls & either(neighbors_in(last.floors, &at), at.shape->before));
        paint(self, &last, last.walls & either(neighbors_in(at.floors, &last), last.shape->after));
        last = at;
    }
    return WF_OK;
}

wf_status wf_hex_word_shadowcast(wf_vision *vision, wf_workspace *workspace,
                                 const wf_sight_query *query, const wf_bitmap *blocked,
                                 wf_bitmap *bitmap) {
    const wf_frame *frame = &vision->map->frame;
    scan self = {.plane = wf_word_plane_of(vision, query, blocked, bitmap, lines_of(frame)),

                 .allocator = workspace->allocator};
    int32_t deepest =
        WF_MAX(wf_word_plane_depth(&self.plane, -1), wf_word_plane_depth(&self.plane, 1));
    self.scratch = wf_word_scratch_for(workspace, query, deepest, sizeof(line_shape));
    if (!self.scratch) {
        return WF_NO_MEMORY;
    }
    make_shapes(self.scratch, query, deepest);
    int parity = wf_frame_parity(frame, query->spot);
    self.shifts[0] = CENTER - self.plane.viewer.x;
    self.shifts[1] = self.shifts[0] - (wf_offset_shift(frame->offset, parity + 1) <
                                       wf_offset_shift(frame->offset, parity));
    /* The viewer's line is lit up to the first caster each way, which bounds all other light. */
    line own;
    WF_TRY(read_line(&self, 0, 0, &own));
    uint64_t ends = own.casters | ~own.shape->within;
    int64_t first = wf_highest_bit(ends & bits_below(CENTER));
    int64_t last = wf_lowest_bit(ends & ~bits_below(CENTER + 1));
    show(&self, &own, ~bits_below(first) & bits_below(last + 1));
    beam light = {3 * (first - CENTER) * ONE - EPSILON, 3 * (last - CENTER) * ONE + EPSILON};
    WF_TRY(scan_half(&self, own, light, -1));
    return scan_half(&self, own, light, 1);
}
