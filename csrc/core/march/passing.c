/* Each straight stretch of the march is clipped to the disc, and to its copies beyond the seams.
 * Places along it stay fractions until they become times, so that whole times come out whole. */
#include "core/march/passing.h"

#include "core/march/stretch.h"

/* In cells. A course that touches the rim or runs along it must not be lost to rounding. */
#define SLACK 1e-9

/* The parts of a segment, from 0 to 1, between which it is inside a disc. */
typedef struct chord {
    wf_ratio first, last;
} chord;

static const chord no_chord = {{HUGE_VAL, 1}, {-HUGE_VAL, 1}};

static bool is_before(wf_ratio a, wf_ratio b) {
    return wf_ratio_value(a) < wf_ratio_value(b);
}

/* The roots of |start + way * part| = radius. */
static chord clip_to_circle(wf_grid grid, double radius, wf_point start, wf_point way) {
    double square = wf_inner(grid, way, way);
    double cross = wf_point_cross(start, way);
    double miss = cross * cross * (grid == WF_HEX ? 0.75 : 1);
    if (square == 0 || miss > (radius + SLACK) * (radius + SLACK) * square) {
        return no_chord;
    }
    double middle = -wf_inner(grid, start, way);
    double half = sqrt(fmax(radius * radius * square - miss, 0));
    return (chord){{middle - half, square}, {middle + half, square}};
}

/* Cyrus-Beck clipping: each side of the polygon cuts off one end of the line. */
static chord clip_to_polygon(wf_metric metric, double radius, wf_point start, wf_point way) {
    wf_point facets[WF_MAX_FACETS];
    chord inside = {{0, 1}, {1, 1}};
    for (int i = wf_metric_facets(metric, facets) - 1; i >= 0; i--) {
        wf_ratio cut = {radius - wf_point_dot(facets[i], start), wf_point_dot(facets[i], way)};
        if (cut.part < -SLACK && cut.part - cut.whole < -SLACK) {
            return no_chord;
        }
        if (cut.part < -SLACK && is_before(inside.first, cut)) {
            inside.first = (wf_ratio){-cut.part, -cut.whole};
        } else if (cut.part - cut.whole < -SLACK && is_before(cut, inside.last)) {
            inside.last = cut;
        }
    }
    return inside;
}

/* Both ends count from the disc's center. False if no part of the segment is inside. */
static bool clip(wf_grid grid, const wf_disc *disc, wf_point start, wf_point end, chord *out) {
    const wf_ratio none = {0, 1};
    const wf_ratio all = {1, 1};
    wf_point way = wf_point_along(end, start, -1);
    bool starts_in = wf_point_length(grid, disc->metric, start) <= disc->radius + SLACK;
    bool ends_in = wf_point_length(grid, disc->metric, end) <= disc->radius + SLACK;
    *out = (chord){none, all};
    if (starts_in && ends_in) {
        return true;
    }
    chord cut = disc->metric == WF_EUCLIDEAN
                    ? clip_to_circle(grid, disc->radius, start, way)
                    : clip_to_polygon(disc->metric, disc->radius, start, way);
    out->first = starts_in || is_before(cut.first, none) ? none : cut.first;
    out->last = ends_in || is_before(all, cut.last) ? all : cut.last;
    if (!is_before(out->last, out->first)) {
        return true;
    }
    /* It misses, or else touches at one point and rounding has crossed the chord's ends. */
    out->first = out->last = ends_in ? all : out->first;
    wf_point touch = wf_point_along(start, way, fmin(wf_ratio_value(out->first), 1));
    return ends_in || wf_point_length(grid, disc->metric, touch) <= disc->radius + SLACK;
}

/* The first stay in the disc on one stretch. Copies of the disc that overlap make one stay. */
static bool clip_stretch(const wf_frame *world, const wf_disc *disc, const wf_stretch *piece,
                         chord *stay) {
    wf_point laps[WF_MAX_LAPS];
    chord chords[WF_MAX_LAPS];
    int count = 0;
    wf_point gap = wf_point_of(wf_frame_delta(world, disc->center, piece->cell));
    *stay = no_chord;
    for (int i = wf_world_laps(world, laps) - 1; i >= 0; i--) {
        wf_point alias = wf_point_along(gap, laps[i], 1);
        if (clip(world->grid, disc, wf_point_along(alias, piece->start, 1),
                 wf_point_along(alias, piece->end, 1), &chords[count])) {
            *stay = is_before(chords[count].first, stay->first) ? chords[count] : *stay;
            count++;
        }
    }
    double length =
        wf_point_length(world->grid, WF_EUCLIDEAN, wf_point_along(piece->end, piece->start, -1));
    for (int i = 0; i < count; i++) {
        double apart = wf_ratio_value(chords[i].first) - wf_ratio_value(stay->last);
        if (apart * length <= SLACK && is_before(stay->last, chords[i].last)) {
            stay->last = chords[i].last;
            i = -1; /* one that was passed over may now join */
        }
    }
    return count > 0;
}

static double time_on(const wf_march *march, const wf_stretch *piece, wf_ratio part) {
    wf_ratio first = piece->first;
    wf_ratio share = {first.part * part.whole + part.part * (piece->last.part - first.part),
                      first.whole * part.whole};
    return share.part > 0 ? wf_time_at(march, share, march->depart) : march->depart;
}

wf_status wf_march_passes(const wf_march *march, const wf_disc *disc, wf_passing *out) {
    bool entered = false;
    for (uint32_t n = 0; n < wf_stretch_count(march); n++) {
        wf_stretch piece = wf_march_stretch(march, n);
        chord stay;
        bool meets = clip_stretch(&march->world, disc, &piece, &stay);
        if (entered && (!meets || stay.first.part > 0)) {
            out->leaves = time_on(march, &piece, (wf_ratio){0, 1});
            return WF_OK;
        }
        if (meets && !entered) {
            entered = true;
            *out = (wf_passing){time_on(march, &piece, stay.first), HUGE_VAL};
        }
        if (meets && stay.last.part < stay.last.whole) {
            out->leaves = fmax(time_on(march, &piece, stay.last), out->enters);
            return WF_OK;
        }
    }
    return entered ? WF_OK : WF_NO_ANSWER;
}
