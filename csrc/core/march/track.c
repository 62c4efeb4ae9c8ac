#include "core/march/track.h"

#include <math.h>

#include "core/grid/line.h"

/* The track as one family sees it: lines lie at whole numbers, and are crossed upward. */
typedef struct axis {
    double start, way;
    bool flipped;
} axis;

static int family_count(const wf_track *track) {
    return track->grid == WF_HEX ? 3 : 2;
}

static axis axis_of(const wf_track *track, int family) {
    /* x and y; q - r, r - s and s - q. */
    static const wf_point forms[2][3] = {{{1, 0}, {0, 1}}, {{1, -1}, {1, 2}, {-2, -1}}};
    wf_point form = forms[track->grid][family];
    double start = wf_point_dot(form, track->start) + (track->grid == WF_SQUARE ? 0.5 : 0);
    double way = wf_point_dot(form, track->way);
    return way < 0 ? (axis){-start, -way, true} : (axis){start, way, false};
}

static wf_ratio crossing(axis seen, double line) {
    return (wf_ratio){line - seen.start, seen.way};
}

/* The last line that is behind the track at `share`. */
static double last_line(axis seen, double share) {
    double line = floor(seen.start + seen.way * share);
    if (seen.way == 0) {
        return line;
    }
    if (wf_ratio_value(crossing(seen, line + 1)) <= share) {
        return line + 1;
    }
    return wf_ratio_value(crossing(seen, line)) > share ? line - 1 : line;
}

wf_cell wf_track_cell(const wf_track *track, double share) {
    double strips[3] = {0};
    for (int family = 0; family < family_count(track); family++) {
        axis seen = axis_of(track, family);
        double line = last_line(seen, share);
        strips[family] = seen.flipped ? -line - 1 : line;
    }
    if (track->grid == WF_SQUARE) {
        return (wf_cell){(int32_t)strips[0], (int32_t)strips[1]};
    }
    /* The middle of the triangle. */
    return wf_round(WF_HEX, (strips[0] - strips[2]) / 3, (strips[1] - strips[0]) / 3);
}

wf_ratio wf_track_next(const wf_track *track, double share) {
    wf_ratio first = {1, 1};
    for (int family = 0; family < family_count(track); family++) {
        axis seen = axis_of(track, family);
        wf_ratio next = crossing(seen, last_line(seen, share) + 1);
        if (seen.way > 0 && wf_ratio_value(next) < wf_ratio_value(first)) {
            first = next;
        }
    }
    return first;
}
