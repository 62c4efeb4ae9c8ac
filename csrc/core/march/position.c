/* A straight march may start anywhere in a cell, so its cells are not those of grid/line.h.
 *
 * Parallel lines cut the plane into strips: two families of them make the squares, and three make
 * the triangles that hexes consist of. A cell follows from how many lines of each family were
 * crossed. Each crossing is one division, so crossings at a corner coincide exactly, and a march
 * along an edge keeps to one side of it. */
#include "core/march/position.h"

#include "core/grid/line.h"

/* A straight march, measured across one family: its lines lie at whole numbers, and are crossed in
 * rising order. */
typedef struct projection {
    double start, delta;
    bool flipped;
} projection;

static int family_count(const wf_march *march) {
    return march->world.grid == WF_HEX ? 3 : 2;
}

static projection project(const wf_march *march, int family) {
    /* x and y; q - r, r - s and s - q. */
    static const wf_point forms[2][3] = {{{1, 0}, {0, 1}}, {{1, -1}, {1, 2}, {-2, -1}}};
    wf_point form = forms[march->world.grid][family];
    double start = wf_point_dot(form, march->shift) + (march->world.grid == WF_SQUARE ? 0.5 : 0);
    double delta = wf_point_dot(form, march->delta);
    return delta < 0 ? (projection){-start, -delta, true} : (projection){start, delta, false};
}

static wf_ratio crossing(projection along, double line) {
    return (wf_ratio){line - along.start, along.delta};
}

/* The last line that is behind the march at `share`. */
static double last_line(projection along, double share) {
    double line = floor(along.start + along.delta * share);
    if (along.delta == 0) {
        return line;
    }
    if (wf_ratio_value(crossing(along, line + 1)) <= share) {
        return line + 1;
    }
    return wf_ratio_value(crossing(along, line)) > share ? line - 1 : line;
}

/* The cell at a share, counted from `from`. On a border it is the cell being entered. */
static wf_cell line_cell_at(const wf_march *march, double share) {
    double strips[3] = {0};
    for (int family = 0; family < family_count(march); family++) {
        projection along = project(march, family);
        double line = last_line(along, share);
        strips[family] = along.flipped ? -line - 1 : line;
    }
    if (march->world.grid == WF_SQUARE) {
        return (wf_cell){(int32_t)strips[0], (int32_t)strips[1]};
    }
    /* The middle of the triangle. */
    return wf_round(WF_HEX, (strips[0] - strips[2]) / 3, (strips[1] - strips[0]) / 3);
}

/* The first share above `share` at which the cell may change. It is 1 or more if there is none. */
static wf_ratio next_crossing(const wf_march *march, double share) {
    wf_ratio first = {1, 1};
    for (int family = 0; family < family_count(march); family++) {
        projection along = project(march, family);
        wf_ratio next = crossing(along, last_line(along, share) + 1);
        if (along.delta > 0 && wf_ratio_value(next) < wf_ratio_value(first)) {
            first = next;
        }
    }
    return first;
}

static wf_march_location locate_on_line(const wf_march *march, double share) {
    wf_cell cell = line_cell_at(march, share);
    wf_point point = wf_point_along(march->shift, march->delta, share);
    return (wf_march_location){wf_canonical_cell(&march->world, wf_cell_add(march->from, cell)),
                               wf_point_sub(point, wf_point_of(cell))};
}

static wf_march_location locate_on_path(const wf_march *march, double share) {
    wf_march_step step = wf_march_step_at(march, wf_march_find_step(march, share));
    wf_point point = wf_step_point(march, &step, share);
    if (share < wf_ratio_value(wf_step_entry(march, &step))) {
        return (wf_march_location){step.from, point};
    }
    return (wf_march_location){step.to, wf_point_sub(point, step.vector)};
}

wf_march_location wf_march_locate(const wf_march *march, double now) {
    double share = wf_march_share(march, now);
    if (share <= 0) {
        return (wf_march_location){march->from, march->shift};
    }
    if (share >= 1) {
        return (wf_march_location){march->to, {0, 0}};
    }
    return march->count ? locate_on_path(march, share) : locate_on_line(march, share);
}

static bool next_on_line(const wf_march *march, wf_march_entry *entry) {
    wf_cell left = entry->cell;
    /* The share already reached comes first: a march may start on a border, heading out. */
    for (double share = wf_ratio_value(entry->share); share < 1;) {
        wf_cell cell = wf_cell_add(march->from, line_cell_at(march, share));
        entry->cell = wf_canonical_cell(&march->world, cell);
        if (!wf_cell_equal(entry->cell, left)) {
            return true;
        }
        entry->share = next_crossing(march, share);
        share = wf_ratio_value(entry->share);
    }
    return false;
}

static bool next_on_path(const wf_march *march, wf_march_entry *entry) {
    while (entry->steps_done + 1 < march->count) {
        wf_march_step step = wf_march_step_at(march, entry->steps_done++);
        if (!wf_cell_equal(step.from, step.to)) {
            entry->cell = step.to;
            entry->share = wf_step_entry(march, &step);
            return true;
        }
    }
    return false;
}

bool wf_march_next_entry(const wf_march *march, wf_march_entry *entry) {
    return march->count ? next_on_path(march, entry) : next_on_line(march, entry);
}

uint64_t wf_march_entry_estimate(const wf_march *march) {
    wf_grid grid = march->world.grid;
    wf_metric steps = grid == WF_HEX ? WF_STEPS : WF_CHEBYSHEV;
    return march->count ? march->count - 1 : (uint64_t)wf_point_length(grid, steps, march->delta);
}

uint32_t wf_march_segment_count(const wf_march *march) {
    return march->count && march->arrive != march->depart ? 2 * (march->count - 1) : 1;
}

wf_march_segment wf_march_segment_at(const wf_march *march, uint32_t n) {
    if (march->arrive == march->depart) {
        return (wf_march_segment){.cell = march->to, .first = {0, 1}, .last = {1, 1}};
    }
    if (march->count == 0) {
        return (wf_march_segment){march->from, march->shift,
                                  wf_point_add(march->shift, march->delta), .first = {0, 1},
                                  .last = {1, 1}};
    }
    wf_march_step step = wf_march_step_at(march, n / 2);
    wf_ratio enters = wf_step_entry(march, &step);
    wf_point border = wf_step_point(march, &step, wf_ratio_value(enters));
    if (n % 2 == 0) {
        return (wf_march_segment){
            step.from, step.start, border, {step.begins, enters.whole}, enters};
    }
    wf_point entered = wf_point_sub(border, step.vector);
    return (wf_march_segment){step.to, entered, {0, 0}, enters, {step.ends, enters.whole}};
}
