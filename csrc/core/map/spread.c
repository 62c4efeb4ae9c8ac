#include "core/map/spread.h"

#include <stdlib.h>

#include "core/base/division.h"
#include "core/map/members.h"
#include "core/map/scanlines.h"

/* The x from `first` to `last`, in twos; or gaps in x likewise. Empty if last < first. */
typedef struct stretch {
    int32_t first, last;
} stretch;

/* A line that has members: its stretches ascend from `begin` up to, but not including, `end`. */
typedef struct source {
    int32_t line;
    uint32_t begin, end;
} source;

typedef struct wf_spread_scratch {
    WF_VECTOR(stretch) members;
    WF_VECTOR(source) sources; /* in order of line */
    WF_VECTOR(stretch) gaps;   /* by lines apart: the gaps in x, from 0 up, that are in range */
    wf_runs found[2];          /* for each line of the row in hand, by x / 2 */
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
    int32_t start = wf_scanline_start(frame, line);
    stretch members = {2 * first + start, 2 * last + start};
    if (wf_shifts_columns(frame->offset)) {
        members = (stretch){first + ((first ^ start) & 1), last - ((last ^ start) & 1)};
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
    wf_index start = wf_spot_index(frame, (wf_spot){0, line / wf_scanlines_per_row(frame)});
    wf_index end = start + (wf_index)frame->width;
    for (; run < region->runs + region->run_count && run->first < end; run++) {
        WF_TRY(add_members(spread, line, (int32_t)(WF_MAX(run->first, start) - start),
                           (int32_t)(WF_MIN(run->end, end) - start) - 1));
    }
    return WF_OK;
}

static wf_status read_region(wf_spread *spread, const wf_region *region) {
    const wf_frame *frame = &region->frame;
    int32_t per_row = wf_scanlines_per_row(frame);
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
    return wf_length(frame->grid, spread->metric, wf_gap_vector(frame, across, down));
}

/* The smallest gap in x that is too long, if `too_long`, else the smallest that is long enough; or
 * the first past the map's widest. */
static int32_t first_gap(const wf_spread *spread, int32_t down, bool too_long) {
    const wf_frame *frame = &spread->map->frame;
    int32_t least = wf_least_gap(frame, down);
    int32_t widest = frame->wrap_x ? wf_scanline_length(frame) / 2 : wf_scanline_length(frame);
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
    int32_t farthest = frame->wrap_y ? wf_scanline_count(frame) / 2 : wf_scanline_count(frame) - 1;
    for (int32_t down = 0;
         down <= farthest && gap_length(spread, wf_least_gap(frame, down), down) <= spread->most;
         down++) {
        stretch gaps = {first_gap(spread, down, false), first_gap(spread, down, true) - 2};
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

static wf_status cover(target *self, stretch xs) {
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

/* The last of the stretches from `from` on that starts at or before `x`; else `from`. */
static const stretch *last_starting_by(const stretch *from, const stretch *end, int32_t x) {
    ptrdiff_t leap = 1;
    for (; leap < end - from && from[leap].first <= x; leap *= 2) {
        from += leap;
    }
    for (leap /= 2; leap > 0; leap /= 2) {
        from += leap < end - from && from[leap].first <= x ? leap : 0;
    }
    return from;
}

/* An x up to which the line is known to be covered from `x` on; below `x` if that is not. */
static int32_t covered_until(const target *self, int32_t x) {
    int32_t place = (int32_t)wf_floor_divide(x, 2);
    place = self->spread->map->frame.wrap_x ? wf_modulo(place, self->cells) : place;
    return x - 2 + 2 * (int32_t)wf_members_from(self->runs->items, self->tidy, (wf_index)place);
}

/* Covers each member of a line plus each of the gaps. It leaps over members whose share is covered
 * already, or by those on either side. */
static wf_status cover_from(target *self, const source *line, stretch gaps) {
    const stretch *members = self->spread->scratch->members.items;
    const stretch *end = members + line->end;
    int32_t bridge = gaps.last - gaps.first + 2;
    for (const stretch *last = members + line->begin; last < end && !is_full(self); last++) {
        self->spread->workspace->work++;
        int32_t needless = covered_until(self, last->first + gaps.first) - gaps.last;
        last = last_starting_by(last, end, needless);
        if (last->last <= needless) {
            continue;
        }
        int32_t first = last->first;
        while (last + 1 < end && last[1].first <= last->last + bridge) {
            last = last_starting_by(last + 1, end, last->last + bridge);
            self->spread->workspace->work++;
        }
        WF_TRY(cover(self, (stretch){first + gaps.first, last->last + gaps.last}));
    }
    return WF_OK;
}

static wf_status cover_both_ways(target *self, const source *line, stretch gaps) {
    if (gaps.last < gaps.first) {
        return WF_OK;
    }
    if (gaps.first <= 1) {
        return cover_from(self, line, (stretch){-gaps.last, gaps.last});
    }
    WF_TRY(cover_from(self, line, (stretch){-gaps.last, -gaps.first}));
    return cover_from(self, line, gaps);
}

/* Sources are numbered on through the copies of the map that lie above and below it. */
static int32_t source_line(const wf_spread *spread, int32_t number) {
    int32_t count = (int32_t)spread->scratch->sources.count;
    int32_t copy = (int32_t)wf_floor_divide(number, count);
    if (copy != 0 && !spread->map->frame.wrap_y) {
        return copy < 0 ? INT32_MIN : INT32_MAX;
    }
    return spread->scratch->sources.items[number - copy * count].line +
           copy * wf_scanline_count(&spread->map->frame);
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
    target self = {spread, runs, wf_scanline_cells(&spread->map->frame, line), 0};
    runs->count = 0;
    for (int32_t number = first_source(spread, line);
         source_line(spread, number) <= line + spread->reach && !is_full(&self); number++) {
        stretch gaps = scratch->gaps.items[abs(source_line(spread, number) - line)];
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
    if (spread->keeps_holes || map->census.items[WF_HOLE] == 0) {
        return wf_runs_add(allocator, out, run);
    }
    spread->workspace->work += run.end - run.first;
    for (wf_index index = run.first; index < run.end; index++) {
        if (map->terrain[index] != WF_HOLE) {
            WF_TRY(wf_runs_add(allocator, out, (wf_run){index, index + 1}));
        }
    }
    return WF_OK;
}

/* Weaves the lines of a row's even and odd columns together, using their runs up. */
static wf_status emit_woven(wf_spread *spread, wf_index start, wf_runs *out) {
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
    int32_t per_row = wf_scanlines_per_row(frame);
    int32_t line = spread->row * per_row;
    int32_t reached = (source_line(spread, first_source(spread, line)) - spread->reach) / per_row;
    if (reached > spread->row) {
        spread->row = reached;
        return WF_OK;
    }
    wf_index start = wf_spot_index(frame, (wf_spot){0, spread->row++});
    if (per_row == 2) {
        WF_TRY(collect_line(spread, line, &found[wf_scanline_start(frame, line)]));
        WF_TRY(collect_line(spread, line + 1, &found[wf_scanline_start(frame, line + 1)]));
        return emit_woven(spread, start, out);
    }
    WF_TRY(collect_line(spread, line, found));
    for (size_t i = 0; i < found->count; i++) {
        wf_run run = found->items[i];
        WF_TRY(emit(spread, (wf_run){start + run.first, start + run.end}, out));
    }
    return WF_OK;
}

wf_status wf_spread_runs(wf_spread *spread, wf_workspace *workspace, wf_runs *runs) {
    wf_region *region = wf_alloc(workspace->allocator, 1, wf_region_bytes(runs->count));
    if (!region) {
        return WF_NO_MEMORY;
    }
    wf_region_init(region, &spread->map->frame, runs);
    runs->count = 0;
    wf_status status = wf_spread_start(spread, workspace, region);
    while (status == WF_OK && !wf_spread_done(spread)) {
        status = wf_spread_step(spread, runs);
    }
    wf_free(region);
    return status;
}
