/* Morphological dilation by a ring, on run-length encoded scanlines. A *scanline* is a level line
 * of cells on the screen, and its x goes up in twos:
 *
 *     no offset      rows shifted     columns shifted: two lines to a row
 *     0   2   4      0   2   4        0   2   4
 *     0   2   4        1   3   5        1   3
 *
 * Every metric grows with the gaps in x and in lines, each on its own. So the cells of a line that
 * lie within some distance of a point follow each other, and each seam can be crossed on its own.
 */
#include "core/map/spread.h"

#include <stdlib.h>

#include "core/map/find.h"

static int32_t lines_per_row(const wf_frame *frame) {
    return wf_shifts_columns(frame->offset) ? 2 : 1;
}

static int32_t line_count(const wf_frame *frame) {
    return frame->height * lines_per_row(frame);
}

/* Above every x, and the period of x across a seam. */
static int32_t line_length(const wf_frame *frame) {
    return 2 * frame->width / lines_per_row(frame);
}

/* The x of a line's first cell: 0 or 1. */
static int32_t line_start(const wf_frame *frame, int32_t line) {
    if (frame->offset == WF_NO_OFFSET) {
        return 0;
    }
    int32_t first = wf_shifts_rows(frame->offset) ? frame->origin.row : frame->origin.col;
    return (first + line + (frame->offset == WF_EVEN_R || frame->offset == WF_EVEN_Q)) & 1;
}

static int32_t line_cells(const wf_frame *frame, int32_t line) {
    return (line_length(frame) - line_start(frame, line) + 1) / 2;
}

/* The smallest gap in x between cells that are `down` lines apart. */
static int32_t least_gap(const wf_frame *frame, int32_t down) {
    return frame->offset == WF_NO_OFFSET ? 0 : down & 1;
}

/* The vector between cells that are `across` apart in x and `down` lines apart. */
static wf_cell gap_vector(const wf_frame *frame, int32_t across, int32_t down) {
    if (frame->offset == WF_NO_OFFSET) {
        return (wf_cell){across / 2, down};
    }
    if (frame->grid == WF_SQUARE) {
        return (wf_cell){(down + across) / 2, (down - across) / 2};
    }
    return wf_shifts_rows(frame->offset) ? (wf_cell){(across - down) / 2, down}
                                         : (wf_cell){across, (down - across) / 2};
}

/* The x from `first` to `last`, in twos; or gaps in x likewise. Empty if last < first. */
typedef struct span {
    int32_t first, last;
} span;

/* A line that has members: its spans ascend from `begin` up to, but not including, `end`. */
typedef struct source {
    int32_t line;
    uint32_t begin, end;
} source;

typedef struct wf_spread_scratch {
    WF_VECTOR(span) members;
    WF_VECTOR(source) sources; /* in order of line */
    WF_VECTOR(span) gaps;      /* by lines apart: the gaps in x, from 0 up, that are in range */
    wf_runs found[2];          /* for each line of the current row, by x / 2 */
} wf_spread_scratch;

static void release(void *part) {
    wf_spread_scratch *scratch = part;
    wf_free(scratch->members.items);
    wf_free(scratch->sources.items);
    wf_free(scratch->gaps.items);
    wf_free(scratch->found[0].items);
    wf_free(scratch->found[1].items);
}

static const wf_part spread_part = {sizeof(wf_spread_scratch), release};

/* Adds the members of a line that lie in the columns from `first` to `last`. */
static wf_status add_members(wf_spread *spread, int32_t line, int32_t first, int32_t last) {
    const wf_frame *frame = &spread->map->frame;
    wf_spread_scratch *scratch = spread->scratch;
    wf_allocator *allocator = spread->workspace->allocator;
    int32_t start = line_start(frame, line);
    span members = {2 * first + start, 2 * last + start};
    if (wf_shifts_columns(frame->offset)) {
        members = (span){first + ((first ^ start) & 1), last - ((last ^ start) & 1)};
    }
    if (members.last < members.first) {
        return WF_OK;
    }
    size_t count = scratch->sources.count;
    if (count == 0 || scratch->sources.items[count - 1].line != line) {
        uint32_t begin = (uint32_t)scratch->members.count;
        WF_TRY(WF_PUSH(allocator, &scratch->sources, (source){line, begin, begin}));
    }
    scratch->sources.items[scratch->sources.count - 1].end++;
    return WF_PUSH(allocator, &scratch->members, members);
}

/* Adds the members of a line, given the first run that reaches its row. */
static wf_status read_line(wf_spread *spread, const wf_region *region, const wf_run *run,
                           int32_t line) {
    const wf_frame *frame = &region->frame;
    wf_index start = wf_spot_index(frame, (wf_spot){0, line / lines_per_row(frame)});
    wf_index end = start + (wf_index)frame->width;
    for (; run < region->runs + region->run_count && run->first < end; run++) {
        WF_TRY(add_members(spread, line, (int32_t)(WF_MAX(run->first, start) - start),
                           (int32_t)(WF_MIN(run->end, end) - start) - 1));
    }
    return WF_OK;
}

static wf_status read_region(wf_spread *spread, const wf_region *region) {
    const wf_frame *frame = &region->frame;
    int32_t per_row = lines_per_row(frame);
    wf_index unread = 0;
    for (const wf_run *run = region->runs; run < region->runs + region->run_count; run++) {
        while (unread < run->end) {
            int32_t row = wf_index_spot(frame, WF_MAX(unread, run->first)).y;
            for (int32_t line = row * per_row; line < (row + 1) * per_row; line++) {
                WF_TRY(read_line(spread, region, run, line));
            }
            unread = wf_spot_index(frame, (wf_spot){0, row + 1});
        }
    }
    return WF_OK;
}

static double gap_length(const wf_spread *spread, int32_t across, int32_t down) {
    const wf_frame *frame = &spread->map->frame;
    return wf_length(frame->grid, spread->metric, gap_vector(frame, across, down));
}

/* The smallest gap in x that is too long, if `too_long`, else the smallest that is long enough; or
 * the first past the map's widest. */
static int32_t first_gap(const wf_spread *spread, int32_t down, bool too_long) {
    const wf_frame *frame = &spread->map->frame;
    int32_t least = least_gap(frame, down);
    int32_t widest = frame->wrap_x ? line_length(frame) / 2 : line_length(frame);
    if (2 * spread->most + 2 < widest) {
        widest = (int32_t)(2 * spread->most + 2);
    }
    int32_t low = 0;
    int32_t high = (widest - least + 2) / 2;
    while (low < high) {
        int32_t middle = (low + high) / 2;
        double length = gap_length(spread, least + 2 * middle, down);
        if (too_long ? length > spread->most : length >= spread->least) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return least + 2 * low;
}

static wf_status measure_gaps(wf_spread *spread) {
    const wf_frame *frame = &spread->map->frame;
    int32_t farthest = frame->wrap_y ? line_count(frame) / 2 : line_count(frame) - 1;
    for (int32_t down = 0;
         down <= farthest && gap_length(spread, least_gap(frame, down), down) <= spread->most;
         down++) {
        span gaps = {first_gap(spread, down, false), first_gap(spread, down, true) - 2};
        WF_TRY(WF_PUSH(spread->workspace->allocator, &spread->scratch->gaps, gaps));
        spread->reach = down;
    }
    return WF_OK;
}

wf_status wf_spread_start(wf_spread *spread, wf_workspace *workspace, const wf_region *region) {
    wf_spread_scratch *scratch = wf_workspace_part(workspace, &spread_part);
    if (!scratch) {
        return WF_NO_MEMORY;
    }
    scratch->members.count = scratch->sources.count = scratch->gaps.count = 0;
    spread->workspace = workspace;
    spread->scratch = scratch;
    WF_TRY(read_region(spread, region));
    WF_TRY(region->count > 0 ? measure_gaps(spread) : WF_OK);
    spread->row = scratch->sources.count > 0 ? 0 : spread->map->frame.height;
    workspace->work += scratch->members.count + scratch->gaps.count;
    return WF_OK;
}

/* A line of the answer, while it is being collected. */
typedef struct target {
    wf_spread *spread;
    wf_runs *runs;
    int32_t cells;
    size_t tidy; /* how many runs, from the first, are in order */
} target;

static bool is_full(const target *self) {
    const wf_runs *runs = self->runs;
    return runs->count > 0 &&
           runs->items[runs->count - 1].end - runs->items[runs->count - 1].first ==
               (wf_index)self->cells;
}

static wf_status add_clipped(target *self, int32_t first, int32_t end) {
    first = WF_MAX(first, 0);
    end = WF_MIN(end, self->cells);
    return first < end ? wf_runs_add(self->spread->workspace->allocator, self->runs,
                                     (wf_run){(wf_index)first, (wf_index)end})
                       : WF_OK;
}

static wf_status cover(target *self, span xs) {
    int32_t first = (int32_t)wf_floor_divide(xs.first, 2);
    int32_t count = (xs.last - xs.first) / 2 + 1;
    if (self->spread->map->frame.wrap_x) {
        first = count >= self->cells ? 0 : wf_modulo(first, self->cells);
        WF_TRY(add_clipped(self, first - self->cells, first - self->cells + count));
    }
    WF_TRY(add_clipped(self, first, first + count));
    if (self->runs->count >= 2 * self->tidy + 16) {
        wf_runs_tidy(self->runs);
        self->tidy = self->runs->count;
    }
    return WF_OK;
}

/* Galloping search for the last span from `from` on that starts at or before `x`; else `from`. */
static const span *last_starting_by(const span *from, const span *end, int32_t x) {
    ptrdiff_t jump = 1;
    for (; jump < end - from && from[jump].first <= x; jump *= 2) {
        from += jump;
    }
    for (jump /= 2; jump > 0; jump /= 2) {
        from += jump < end - from && from[jump].first <= x ? jump : 0;
    }
    return from;
}

/* An x up to which the line is known to be covered from `x` on; below `x` if that is not. */
static int32_t covered_until(const target *self, int32_t x) {
    int32_t place = (int32_t)wf_floor_divide(x, 2);
    place = self->spread->map->frame.wrap_x ? wf_modulo(place, self->cells) : place;
    return x - 2 + 2 * (int32_t)wf_runs_extent(self->runs->items, self->tidy, (wf_index)place);
}

/* Covers the x of each member of a line plus each of the gaps. It skips members that would add
 * nothing to what is covered already, or to what their neighbors cover. */
static wf_status cover_from(target *self, const source *line, span gaps) {
    const span *members = self->spread->scratch->members.items;
    const span *end = members + line->end;
    int32_t bridge = gaps.last - gaps.first + 2;
    for (const span *last = members + line->begin; last < end && !is_full(self); last++) {
        self->spread->workspace->work++;
        int32_t covered = covered_until(self, last->first + gaps.first) - gaps.last;
        last = last_starting_by(last, end, covered);
        if (last->last <= covered) {
            continue;
        }
        int32_t first = last->first;
        while (last + 1 < end && last[1].first <= last->last + bridge) {
            last = last_starting_by(last + 1, end, last->last + bridge);
            self->spread->workspace->work++;
        }
        WF_TRY(cover(self, (span){first + gaps.first, last->last + gaps.last}));
    }
    return WF_OK;
}

static wf_status cover_both_ways(target *self, const source *line, span gaps) {
    if (gaps.last < gaps.first) {
        return WF_OK;
    }
    if (gaps.first <= 1) {
        return cover_from(self, line, (span){-gaps.last, gaps.last});
    }
    WF_TRY(cover_from(self, line, (span){-gaps.last, -gaps.first}));
    return cover_from(self, line, gaps);
}

/* The line of a source. Numbers below 0 or past the last go on into the copies of the map above and
 * below it. */
static int32_t source_line(const wf_spread *spread, int32_t number) {
    int32_t count = (int32_t)spread->scratch->sources.count;
    int32_t copy = (int32_t)wf_floor_divide(number, count);
    if (copy != 0 && !spread->map->frame.wrap_y) {
        return copy < 0 ? INT32_MIN : INT32_MAX;
    }
    return spread->scratch->sources.items[number - copy * count].line +
           copy * line_count(&spread->map->frame);
}

/* The first source that can reach `line`, or any line below it. */
static int32_t first_source(const wf_spread *spread, int32_t line) {
    int32_t low = -(int32_t)spread->scratch->sources.count;
    int32_t high = -2 * low;
    while (low < high) {
        int32_t middle = low + (high - low) / 2;
        if (source_line(spread, middle) < line - spread->reach) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static wf_status collect_line(wf_spread *spread, int32_t line, wf_runs *runs) {
    const wf_spread_scratch *scratch = spread->scratch;
    target self = {spread, runs, line_cells(&spread->map->frame, line), 0};
    runs->count = 0;
    for (int32_t number = first_source(spread, line);
         source_line(spread, number) <= line + spread->reach && !is_full(&self); number++) {
        span gaps = scratch->gaps.items[abs(source_line(spread, number) - line)];
        int32_t original = wf_modulo(number, (int32_t)scratch->sources.count);
        WF_TRY(cover_both_ways(&self, &scratch->sources.items[original], gaps));
        spread->workspace->work++;
    }
    wf_runs_tidy(runs);
    return WF_OK;
}

/* Appends a run of the answer, less its holes. */
static wf_status emit(wf_spread *spread, wf_run run, wf_runs *out) {
    const wf_map *map = spread->map;
    wf_allocator *allocator = spread->workspace->allocator;
    if (spread->keeps_holes || map->terrain_counts.items[WF_HOLE] == 0) {
        return wf_runs_add(allocator, out, run);
    }
    spread->workspace->work += run.end - run.first;
    return wf_find_in_run(allocator, map, run, out);
}

/* Interleaves the lines of a row's even and odd columns, and uses up their runs. */
static wf_status emit_interleaved(wf_spread *spread, wf_index start, wf_runs *out) {
    wf_runs *found = spread->scratch->found;
    size_t next[2] = {0, 0};
    while (next[0] < found[0].count || next[1] < found[1].count) {
        wf_index columns[2];
        for (wf_index odd = 0; odd < 2; odd++) {
            bool left = next[odd] < found[odd].count;
            columns[odd] = left ? 2 * found[odd].items[next[odd]].first + odd : WF_NOWHERE;
        }
        int odd = columns[1] < columns[0];
        wf_run *run = &found[odd].items[next[odd]];
        next[odd] += ++run->first == run->end;
        spread->workspace->work++;
        WF_TRY(emit(spread, (wf_run){start + columns[odd], start + columns[odd] + 1}, out));
    }
    return WF_OK;
}

wf_status wf_spread_step(wf_spread *spread, wf_runs *out) {
    const wf_frame *frame = &spread->map->frame;
    wf_runs *found = spread->scratch->found;
    int32_t per_row = lines_per_row(frame);
    int32_t line = spread->row * per_row;
    int32_t reached = (source_line(spread, first_source(spread, line)) - spread->reach) / per_row;
    if (reached > spread->row) {
        spread->row = reached;
        return WF_OK;
    }
    wf_index start = wf_spot_index(frame, (wf_spot){0, spread->row++});
    if (per_row == 2) {
        WF_TRY(collect_line(spread, line, &found[line_start(frame, line)]));
        WF_TRY(collect_line(spread, line + 1, &found[line_start(frame, line + 1)]));
        return emit_interleaved(spread, start, out);
    }
    WF_TRY(collect_line(spread, line, found));
    for (size_t i = 0; i < found->count; i++) {
        wf_run run = found->items[i];
        WF_TRY(emit(spread, (wf_run){start + run.first, start + run.end}, out));
    }
    return WF_OK;
}

wf_status wf_spread_region(wf_spread *spread, wf_workspace *workspace, const wf_region *region,
                           wf_runs *out) {
    out->count = 0;
    WF_TRY(wf_spread_start(spread, workspace, region));
    while (!wf_spread_done(spread)) {
        WF_TRY(wf_spread_step(spread, out));
    }
    return WF_OK;
}

wf_status wf_spread_runs(wf_spread *spread, wf_workspace *workspace, wf_runs *runs) {
    wf_region *region = wf_alloc(workspace->allocator, 1, wf_region_bytes(runs->count));
    if (!region) {
        return WF_NO_MEMORY;
    }
    wf_region_init(region, &spread->map->frame, runs);
    wf_status status = wf_spread_region(spread, workspace, region, runs);
    wf_free(region);
    return status;
}
