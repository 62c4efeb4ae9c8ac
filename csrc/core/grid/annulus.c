#include "core/grid/annulus.h"

#include <math.h>
#include <stdlib.h>

#include "core/base/numeric.h"
#include "core/grid/cone.h"

/* The x from `first` up to, but not including, `end`. */
typedef struct span {
    int32_t first, end;
} span;

/* Where the circle of this radius crosses a row on the right, give or take a rounding. */
static double estimate_last(const wf_annulus *annulus, double radius, double y) {
    double rise = fabs(y);
    switch (annulus->metric) {
    case WF_MANHATTAN:
        return radius - rise;
    case WF_CHEBYSHEV:
        return radius;
    case WF_OCTILE:
        return fmin(radius - (sqrt(2.0) - 1) * rise, (radius - rise) / (sqrt(2.0) - 1));
    case WF_STEPS:
        return fmin(radius, radius - y);
    default:
        return annulus->grid == WF_HEX ? sqrt(fmax(0, radius * radius - 0.75 * y * y)) - y / 2
                                       : sqrt(fmax(0, radius * radius - y * y));
    }
}

static bool is_within(const wf_annulus *annulus, double radius, int32_t x, int32_t y) {
    return wf_length(annulus->grid, annulus->metric, (wf_cell){x, y}) <= radius;
}

/* The vectors of a row that are at most `radius` long. An empty span lies at the row's middle. */
static span row_within(const wf_annulus *annulus, double radius, int32_t y) {
    int32_t twice_middle = annulus->grid == WF_HEX ? -y : 0;
    int32_t middle = (int32_t)wf_floor_divide(twice_middle + 1, 2);
    if (!is_within(annulus, radius, middle, y)) {
        return (span){middle, middle};
    }
    int32_t last = (int32_t)floor(estimate_last(annulus, radius, y)) + 1;
    while (!is_within(annulus, radius, last, y)) {
        last--;
    }
    return (span){twice_middle - last, last + 1};
}

/* No row past this one, above or below, holds any of the annulus. */
static int32_t last_row(const wf_annulus *annulus) {
    bool bulges = annulus->grid == WF_HEX && annulus->metric == WF_EUCLIDEAN;
    return (int32_t)(bulges ? annulus->within * 1.155 : annulus->within);
}

size_t wf_annulus_count(const wf_annulus *annulus, size_t limit) {
    /* Even the thinnest ring has four cells for each step of its radius. */
    if (annulus->within - annulus->beyond >= 1 && 4 * floor(annulus->within) > (double)limit) {
        return limit + 1;
    }
    size_t count = 0;
    for (int32_t y = 0; y <= last_row(annulus) && count <= limit; y++) {
        span outer = row_within(annulus, annulus->within, y);
        span inner = row_within(annulus, annulus->beyond, y);
        count += (size_t)(outer.end - outer.first - (inner.end - inner.first)) * (y == 0 ? 1 : 2);
    }
    return count;
}

size_t wf_annulus_by_rows(const wf_annulus *annulus, wf_cell *out) {
    size_t count = 0;
    for (int32_t y = -last_row(annulus); y <= last_row(annulus); y++) {
        span outer = row_within(annulus, annulus->within, y);
        span inner = row_within(annulus, annulus->beyond, y);
        for (int32_t x = outer.first; x < inner.first; x++) {
            out[count++] = (wf_cell){x, y};
        }
        for (int32_t x = inner.end; x < outer.end; x++) {
            out[count++] = (wf_cell){x, y};
        }
    }
    return count;
}

static bool in_second_half(wf_cell vector) {
    return vector.y < 0 || (vector.y == 0 && vector.x < 0);
}

/* Of two vectors that point the same way, the shorter comes first. */
static int compare_angles(const void *left, const void *right) {
    wf_cell a = *(const wf_cell *)left;
    wf_cell b = *(const wf_cell *)right;
    int64_t order = in_second_half(a) - in_second_half(b);
    order = order != 0 ? order : wf_cross(b, a);
    order = order != 0 ? order : abs(a.x) + abs(a.y) - abs(b.x) - abs(b.y);
    return WF_ORDER(order, 0);
}

size_t wf_annulus_clockwise(const wf_annulus *annulus, wf_cell *out) {
    size_t count = wf_annulus_by_rows(annulus, out);
    qsort(out, count, sizeof *out, compare_angles);
    return count;
}

size_t wf_annulus_spiral(const wf_annulus *annulus, wf_cell *out) {
    size_t count = 0;
    for (int32_t n = (int32_t)floor(annulus->beyond) + 1; n - 1 < annulus->within; n++) {
        wf_annulus ring = {annulus->grid, annulus->metric, fmax(n - 1, annulus->beyond),
                           fmin(n, annulus->within)};
        count += wf_annulus_clockwise(&ring, out + count);
    }
    return count;
}

size_t wf_keep_cone(wf_grid grid, wf_cell heading, double degrees, wf_cell *vectors, size_t count) {
    wf_cone cone = wf_cone_make(heading, degrees, 1e-13);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (!wf_cell_equal(vectors[i], (wf_cell){0, 0}) && wf_cone_holds(&cone, grid, vectors[i])) {
            vectors[kept++] = vectors[i];
        }
    }
    return kept;
}
