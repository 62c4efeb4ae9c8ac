#include "core/search/jump_grid.h"

/* The mask of the direction that is `eighths` of a turn from another. */
static unsigned turned(int direction, int eighths) {
    return 1U << (direction + eighths + 8) % 8;
}

/* Routes go diagonally first, so they turn aside only just past a wall that stopped them doing so
 * earlier. Where that wall stands depends on whether corners may be cut. */
unsigned wf_onward_steps(wf_corners corners, int direction, unsigned open) {
    bool cuts = corners != WF_CORNERS_NEVER;
    unsigned steps = turned(direction, 0);
    for (int side = -1; side <= 1; side += 2) {
        bool wall_beside = !(open & turned(direction, 2 * side));
        bool wall_behind = !(open & turned(direction, 3 * side));
        if (direction & 1) {
            steps |=
                turned(direction, side) | (cuts && wall_behind ? turned(direction, 2 * side) : 0);
        } else if (cuts ? wall_beside : wall_behind) {
            steps |= turned(direction, side) | turned(direction, 2 * side);
        }
    }
    return steps & open & wf_uncut_steps(corners, open);
}

bool wf_jump_grid_suits(const wf_mover *mover) {
    const wf_frame *frame = &mover->map->frame;
    return wf_graph_is_octile(mover) && frame->offset == WF_NO_OFFSET &&
           (!wf_frame_has_seam(frame) || WF_MIN(frame->width, frame->height) > 3);
}

wf_jump_grid *wf_jump_grid_new(const wf_mover *mover) {
    int32_t width = mover->map->frame.width;
    int32_t height = mover->map->frame.height;
    /* Flags reach a line and a cell beyond either end, and reads a word. */
    int32_t margin = WF_MAX(width, height) + 128;
    int32_t last = margin + width * height - 1;
    size_t span = (size_t)last + (size_t)margin;
    wf_jump_grid *grid = wf_alloc_zeroed(mover->allocator, 1, sizeof *grid + span + span / 8 * 8);
    if (!grid) {
        return NULL;
    }
    grid->around = grid->bytes + margin;
    grid->edits_read = mover->map->journal->count;
    const int32_t layouts[4][3] = {
        {margin, 1, width}, {margin, height, 1}, {last, -1, -width}, {last, -height, -1}};
    for (size_t i = 0; i < 4; i++) {
        uint8_t *bits = grid->bytes + span + 2 * i * (span / 8);
        grid->lines[i] =
            (wf_scan_lines){bits, bits + span / 8, layouts[i][0], layouts[i][1], layouts[i][2]};
    }
    for (unsigned n = 0; n < sizeof grid->onward; n++) {
        grid->onward[n / 256][n % 256] =
            (uint8_t)wf_onward_steps(mover->rules.corners, (int)n / 256, n % 256);
    }
    return grid;
}

void wf_jump_grid_free(wf_jump_grid *grid) {
    if (grid) {
        wf_free(grid->patches.items);
        wf_free(grid);
    }
}

unsigned wf_open_neighbors(const wf_mover *mover, wf_spot spot) {
    unsigned open = 0;
    for (int direction = 0; direction < WF_MAX_DIRECTIONS; direction++) {
        wf_index next = wf_frame_step(&mover->map->frame, spot, direction);
        open |= (unsigned)wf_mover_passes(mover, next) << direction;
    }
    return open;
}

static void put_bit(uint8_t *bits, uint32_t bit, bool value) {
    bits[bit / 8] = (uint8_t)((bits[bit / 8] & ~(1U << bit % 8)) | (unsigned)value << bit % 8);
}

WF_INLINE void put_cell(wf_jump_grid *grid, wf_spot spot, wf_index index, unsigned open,
                        bool flagged) {
    bool was_blank = grid->around[index] == 0xFF || spot.y >= grid->rows_built;
    grid->around[index] = flagged ? 0 : (uint8_t)open;
    for (int direction = 0; direction < 8 && (flagged || !was_blank || open != 0xFF);
         direction += 2) {
        const wf_scan_lines *lines = &grid->lines[direction / 2];
        unsigned steps = flagged ? 0xFF : grid->onward[direction][open];
        put_bit(lines->stops, wf_line_bit(lines, spot), steps != 1U << direction);
        put_bit(lines->turns, wf_line_bit(lines, spot), (steps & ~(1U << direction)) != 0);
    }
}

/* No run enters an impassable cell, so what it holds does not matter. */
static void build_cell(wf_jump_grid *grid, const wf_mover *mover, wf_spot spot) {
    const wf_frame *frame = &mover->map->frame;
    wf_index index = wf_spot_index(frame, spot);
    if (wf_mover_passes(mover, index)) {
        unsigned open = wf_open_neighbors(mover, spot);
        unsigned outward = (spot.x == 0 ? 0x38U : 0) | (spot.x == frame->width - 1 ? 0x83U : 0) |
                           (spot.y == 0 ? 0xE0U : 0) | (spot.y == frame->height - 1 ? 0x0EU : 0);
        put_cell(grid, spot, index, open, open & outward);
    }
}

/* Three bits: whether the cells above a cell, at it and below it are passable. */
static inline unsigned column_at(const wf_mover *mover, wf_index index, wf_index width) {
    return (unsigned)(wf_price_at(mover, index - width)->costs[0] != 0) |
           (unsigned)(wf_price_at(mover, index)->costs[0] != 0) << 1 |
           (unsigned)(wf_price_at(mover, index + width)->costs[0] != 0) << 2;
}

/* Slides a window of 3 x 3 cells along a row, but for its ends. */
static void build_inner_row(wf_jump_grid *grid, const wf_mover *mover, int32_t y) {
    wf_index width = (wf_index)mover->map->frame.width;
    wf_index index = (wf_index)y * width + 1;
    unsigned window = column_at(mover, index - 1, width) << 3 | column_at(mover, index, width) << 6;
    for (int32_t x = 1; x + 1 < (int32_t)width; x++, index++) {
        window = window >> 3 | column_at(mover, index + 1, width) << 6;
        if (window == 0x1FF) {
            grid->around[index] = 0xFF;
        } else if (window & 0x10) {
            unsigned open = (window >> 7 & 3) | (window >> 3 & 4) | (window << 1 & 8) |
                            (window << 3 & 0x50) | (window << 5 & 0x20) | (window << 1 & 0x80);
            put_cell(grid, (wf_spot){x, y}, index, open, false);
        }
    }
}

void wf_jump_grid_build(wf_jump_grid *grid, const wf_mover *mover, int64_t rows) {
    const wf_frame *frame = &mover->map->frame;
    for (; rows > 0 && grid->rows_built < frame->height; rows--, grid->rows_built++) {
        int32_t y = grid->rows_built;
        bool inner = y > 0 && y + 1 < frame->height && frame->width > 2;
        for (int32_t x = 0; x < frame->width; x += inner ? frame->width - 1 : 1) {
            build_cell(grid, mover, (wf_spot){x, y});
        }
        if (inner) {
            build_inner_row(grid, mover, y);
        }
    }
}

bool wf_jump_grid_catch_up(wf_jump_grid *grid, const wf_mover *mover) {
    const wf_map *map = mover->map;
    if (!wf_journal_holds(map->journal, grid->edits_read)) {
        return false;
    }
    for (; grid->edits_read < map->journal->count; grid->edits_read++) {
        wf_spot edited = wf_index_spot(&map->frame, wf_journal_at(map->journal, grid->edits_read));
        for (int n = 0; n < 9; n++) {
            wf_spot spot = {edited.x + n % 3 - 1, edited.y + n / 3 - 1};
            if (wf_frame_wrap(&map->frame, &spot) && spot.y < grid->rows_built) {
                build_cell(grid, mover, spot);
            }
        }
    }
    return true;
}

/* Keeps two bytes for wf_jump_grid_unflag, and then ands and ors them with two masks. */
static wf_patch *patch(wf_patch *log, uint8_t *at, unsigned keep, unsigned set) {
    *log = (wf_patch){at, {at[0], at[1]}};
    unsigned both = ((at[0] | (unsigned)at[1] << 8) & keep) | set;
    at[0] = (uint8_t)both;
    at[1] = (uint8_t)(both >> 8);
    return log + 1;
}

wf_status wf_jump_grid_flag(wf_jump_grid *grid, const wf_mover *mover, wf_spot spot,
                            int32_t radius) {
    const wf_frame *frame = &mover->map->frame;
    const size_t most_patches = (size_t)3 * (2 + 2 * 4);
    WF_TRY(WF_RESERVE(mover->allocator, &grid->patches, grid->patches.count + most_patches));
    wf_patch *log = grid->patches.items + grid->patches.count;
    unsigned cells = radius ? 7 : 1;
    for (int32_t line = -radius; line <= radius; line++) {
        uint8_t *around = grid->around + ((spot.y + line) * frame->width + spot.x);
        log = patch(log, around, radius ? 0 : 0xFF00, 0);
        log = patch(log, around - radius, 0xFF00, 0);
        for (int i = 0; i < 4; i++) {
            const wf_scan_lines *lines = &grid->lines[i];
            int32_t length = i & 1 ? frame->height : frame->width;
            uint32_t bit = wf_line_bit(lines, spot) + (uint32_t)(line * length - radius);
            log = patch(log, lines->stops + bit / 8, 0xFFFF, cells << bit % 8);
            log = patch(log, lines->turns + bit / 8, 0xFFFF, cells << bit % 8);
        }
    }
    grid->patches.count = (size_t)(log - grid->patches.items);
    return WF_OK;
}

void wf_jump_grid_unflag(wf_jump_grid *grid) {
    for (size_t i = grid->patches.count; i-- > 0;) {
        wf_patch old = grid->patches.items[i];
        old.at[0] = old.bytes[0];
        old.at[1] = old.bytes[1];
    }
    grid->patches.count = 0;
    WF_TRIM(&grid->patches);
}
