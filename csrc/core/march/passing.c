/* Each straight segment of the march is clipped to the disc, and to its copies beyond the seams.
 * Places along it stay fractions until they become times, so that whole times come out whole. */
#include "core/march/passing.h"

#include "core/march/position.h"

/* In cells. A course that touches the rim or runs along it must not be lost to rounding. */
#define TOLERANCE 1e-9

/* The parts of a segment, from 0 to 1, between which it is inside a disc. */
typedef struct chord {
    wf_ratio first, last;
} chord;

static const chord no_chord = {{HUGE_VAL, 1}, {-HUGE_VAL, 1}};

static bool is_before(wf_ratio a, wf_ratio b) {
    return wf_ratio_value(a) < wf_ratio_value(b);
}

/* The roots of |start + delta * part| = radius. */
static chord clip_to_circle(wf_grid grid, double radius, wf_point start, wf_point delta) {
    double square = wf_inner(grid, delta, delta);
    double miss = wf_squared_area(grid, start, delta);
    if (square == 0 || miss > (radius + TOLERANCE) * (radius + TOLERANCE) * square) {
        return no_chord;
    }
    double middle = -wf_inner(grid, start, delta);
    double half = sqrt(fmax(radius * radius * square - miss, 0));
    return (chord){{middle - half, square}, {middle + half, square}};
}

/* Cyrus-Beck clipping: each side of the polygon cuts off one end of the line. */
static chord clip_to_polygon(wf_metric metric, double radius, wf_point start, wf_point delta) {
    wf_point facets[WF_MAX_FACETS];
    chord inside = {{0, 1}, {1, 1}};
    for (int i = wf_metric_facets(metric, facets) - 1; i >= 0; i--) {
        wf_ratio cut = {radius - wf_point_dot(facets[i], start), wf_point_dot(facets[i], delta)};
        if (cut.part < -TOLERANCE && cut.part - cut.whole < -TOLERANCE) {
            return no_chord;
        }
        if (cut.part < -TOLERANCE && is_before(inside.first, cut)) {
            inside.first = (wf_ratio){-cut.part, -cut.whole};
        } else if (cut.part - cut.whole < -TOLERANCE && is_before(cut, inside.last)) {
            inside.last = cut;
        }
    }
    return inside;
}

/* Both ends count from the disc's center. False if no part of the segment is inside. */
static bool clip(wf_grid grid, const wf_disc *disc, wf_point start, wf_point end, chord *out) {
    const wf_ratio none = {0, 1};
    const wf_ratio all = {1, 1};
    wf_point delta = wf_point_sub(end, start);
    bool starts_in = wf_point_length(grid, disc->metric, start) <= disc->radius + TOLERANCE;
    bool ends_in = wf_point_length(grid, disc->metric, end) <= disc->radius + TOLERANCE;
    *out = (chord){none, all};
    if (starts_in && ends_in) {
        return true;
    }
    chord cut = disc->metric == WF_EUCLIDEAN
                    ? clip_to_circle(grid, disc->radius, start, delta)
                    : clip_to_polygon(disc->metric, disc->radius, start, delta);
    out->first = starts_in || is_before(cut.first, none) ? none : cut.first;
    out->last = ends_in || is_before(all, cut.last) ? all : cut.last;
    if (!is_before(out->last, out->first)) {
        return true;
    }
    /* It misses, or else touches at one point and rounding has crossed the chord's ends. */
    out->first = out->last = ends_in ? all : out->first;
    wf_point touch = wf_point_along(start, delta, fmin(wf_ratio_value(out->first), 1));
    return ends_in || wf_point_length(grid, disc->metric, touch) <= disc->radius + TOLERANCE;
}

/* The first stay in the disc on one segment. Copies of the disc that overlap make one stay. */
static bool clip_segment(const wf_frame *world, const wf_disc *disc,
                         const wf_march_segment *segment, chord *stay) {
    wf_point aliases[WF_MAX_ALIASES];
    chord chords[WF_MAX_ALIASES];
    int count = 0;
    wf_point gap = wf_point_of(wf_frame_delta(world, disc->center, segment->cell));
    *stay = no_chord;
    for (int i = wf_alias_offsets(world, aliases) - 1; i >= 0; i--) {
        wf_point alias = wf_point_add(gap, aliases[i]);
        if (clip(world->grid, disc, wf_point_add(alias, segment->start),
                 wf_point_add(alias, segment->end), &chords[count])) {
            *stay = is_before(chords[count].first, stay->first) ? chords[count] : *stay;
            count++;
        }
    }
    double length =
        wf_point_length(world->grid, WF_EUCLIDEAN, wf_point_sub(segment->end, segment->start));
    for (int i = 0; i < count; i++) {
        double apart = wf_ratio_value(chords[i].first) - wf_ratio_value(stay->last);
        if (apart * length <= TOLERANCE && is_before(stay->last, chords[i].last)) {
            stay->last = chords[i].last;
            i = -1; /* one that was passed over may now join */
        }
    }
    return count > 0;
}

static double time_on(const wf_march *march, const wf_march_segment *segment, wf_ratio part) {
    wf_ratio first = segment->first;
    wf_ratio share = {first.part * part.whole + part.part * (segment->last.part - first.part),
                      first.whole * part.whole};
    return share.part > 0 ? wf_march_time_at(march, share, march->depart) : march->depart;
}

wf_status wf_march_passes(const wf_march *march, const wf_disc *disc, wf_passing *out) {
    bool entered = false;
    for (uint32_t n = 0; n < wf_march_segment_count(march); n++) {
        wf_march_segment segment = wf_march_segment_at(march, n);
        chord stay;
        bool meets = clip_segment(&march->world, disc, &segment, &stay);
        if (entered && (!meets || stay.first.part > 0)) {
            out->leaves = time_on(march, &segment, (wf_ratio){0, 1});
            return WF_OK;
        }
        if (meets && !entered) {
            entered = true;
            *out = (wf_passing){time_on(march, &segment, stay.first), HUGE_VAL};
        }
        if (meets && stay.last.part < stay.last.whole) {
            out->leaves = fmax(time_on(march, &segment, stay.last), out->enters);
            return WF_OK;
        }
    }
    return entered ? WF_OK : WF_NO_ANSWER;
}
