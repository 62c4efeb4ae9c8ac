#include "core/sight/bitmap.h"

#include <string.h>

/* One level of a recursive transposition: cuts the block into squares of twice `size`, and swaps
 * the upper right and lower left quarters of each. */
WF_INLINE void swap_quarters(uint64_t *block, int side, int size, uint64_t low_halves) {
    for (int top = 0; top + size < side; top += 2 * size) {
        uint64_t *upper = block + top;
        uint64_t *lower = upper + size;
        for (int i = 0; i < size; i++) {
            uint64_t differ = ((upper[i] >> size) ^ lower[i]) & low_halves;
            upper[i] ^= differ << size;
            lower[i] ^= differ;
        }
    }
}

WF_INLINE void transpose(uint64_t *block, int side) {
    swap_quarters(block, side, 32, UINT64_C(0x00000000FFFFFFFF));
    swap_quarters(block, side, 16, UINT64_C(0x0000FFFF0000FFFF));
    swap_quarters(block, side, 8, UINT64_C(0x00FF00FF00FF00FF));
    swap_quarters(block, side, 4, UINT64_C(0x0F0F0F0F0F0F0F0F));
    swap_quarters(block, side, 2, UINT64_C(0x3333333333333333));
    swap_quarters(block, side, 1, UINT64_C(0x5555555555555555));
}

void wf_block_transpose(uint64_t block[WF_BLOCK], int32_t side) {
    if (side <= WF_BLOCK / 4) {
        transpose(block, WF_BLOCK / 4);
    } else if (side <= WF_BLOCK / 2) {
        transpose(block, WF_BLOCK / 2);
    } else {
        transpose(block, WF_BLOCK);
    }
}

static wf_status open_plane(wf_plane *plane, wf_allocator *allocator, int32_t lines,
                            int32_t length) {
    if (plane->words.items && plane->first <= plane->last) {
        size_t painted = (size_t)(plane->last - plane->first + 1) * plane->stride;
        memset(wf_plane_line(plane, plane->first), 0, painted * sizeof(uint64_t));
    }
    plane->first = INT32_MAX;
    plane->last = -1;
    plane->stride = (size_t)wf_block_count(length);
    size_t wanted = plane->stride * (size_t)lines;
    WF_TRY(WF_RESERVE(allocator, &plane->words, wanted));
    uint64_t *words = plane->words.items;
    for (size_t i = plane->words.count; i < wanted; i++) {
        words[i] = 0;
    }
    plane->words.count = WF_MAX(plane->words.count, wanted);
    return WF_OK;
}

/* The most tiles that the radius spans along an axis. Staggered lines lie closer than cells do. */
static double tiles_within(const wf_frame *frame, double radius, bool across_lines) {
    if (frame->offset == WF_NO_OFFSET) {
        return radius;
    }
    double lines_a_cell = frame->grid == WF_HEX ? 1.16 : 2;
    return across_lines ? radius * lines_a_cell : radius + 0.5;
}

/* Gives the first tile within `tiles` of the viewer along an axis, and the count of such tiles. */
static int32_t clip_axis(int32_t viewer, double tiles, int32_t size, bool wraps, int32_t *count) {
    int32_t most = wraps ? size / 2 + 1 : size;
    int32_t reach = tiles < most ? (int32_t)tiles : most;
    int32_t first = wraps ? viewer - reach : WF_MAX(viewer - reach, 0);
    int32_t last = wraps ? viewer + reach : WF_MIN(viewer + reach, size - 1);
    *count = last - first + 1;
    return first;
}

wf_status wf_bitmap_open(wf_bitmap *bitmap, wf_allocator *allocator, const wf_frame *frame,
                         const wf_sight_query *query) {
    double across = tiles_within(frame, query->radius, wf_shifts_columns(frame->offset));
    double down = tiles_within(frame, query->radius, wf_shifts_rows(frame->offset));
    bitmap->corner.x =
        clip_axis(query->spot.x, across, frame->width, frame->wrap_x, &bitmap->width);
    bitmap->corner.y =
        clip_axis(query->spot.y, down, frame->height, frame->wrap_y, &bitmap->height);
    return open_plane(&bitmap->planes[WF_ROWS], allocator, bitmap->height, bitmap->width);
}

wf_status wf_bitmap_open_columns(wf_bitmap *bitmap, wf_allocator *allocator) {
    return open_plane(&bitmap->planes[WF_COLUMNS], allocator, bitmap->width, bitmap->height);
}

/* Merges the block whose top left is `x` and `y` blocks from the bitmap's. */
static void merge_block(wf_bitmap *bitmap, int32_t x, int32_t y) {
    const wf_plane *columns = &bitmap->planes[WF_COLUMNS];
    uint64_t block[WF_BLOCK] = {0};
    uint64_t painted = 0;
    int32_t last = WF_MIN(columns->last, x * WF_BLOCK + WF_BLOCK - 1);
    for (int32_t column = WF_MAX(columns->first, x * WF_BLOCK); column <= last; column++) {
        uint64_t word = columns->words.items[(size_t)column * columns->stride + (size_t)y];
        block[column - x * WF_BLOCK] = word;
        painted |= word;
    }
    if (painted == 0) {
        return;
    }
    wf_block_transpose(block, WF_MAX(bitmap->width, bitmap->height));
    wf_plane *rows = &bitmap->planes[WF_ROWS];
    int top = wf_lowest_bit(painted);
    int bottom = wf_highest_bit(painted);
    wf_plane_line(rows, y * WF_BLOCK + bottom);
    uint64_t *words = wf_plane_line(rows, y * WF_BLOCK + top) + x;
    size_t stride = rows->stride;
    for (int row = top; row <= bottom; row++) {
        words[(size_t)(row - top) * stride] |= block[row];
    }
}

void wf_bitmap_merge_columns(wf_bitmap *bitmap) {
    const wf_plane *columns = &bitmap->planes[WF_COLUMNS];
    for (int32_t x = columns->first / WF_BLOCK; x * WF_BLOCK <= columns->last; x++) {
        for (size_t y = 0; y < columns->stride; y++) {
            merge_block(bitmap, x, (int32_t)y);
        }
    }
}

void wf_bitmap_bounds(const wf_bitmap *bitmap, wf_spot *least, wf_spot *most) {
    const wf_plane *rows = &bitmap->planes[WF_ROWS];
    int32_t left = INT32_MAX;
    int32_t right = 0;
    for (size_t word = 0; word < rows->stride; word++) {
        uint64_t painted = 0;
        for (int32_t y = rows->first; y <= rows->last; y++) {
            painted |= rows->words.items[(size_t)y * rows->stride + word];
        }
        if (painted) {
            left = WF_MIN(left, (int32_t)word * WF_BLOCK + wf_lowest_bit(painted));
            right = (int32_t)word * WF_BLOCK + wf_highest_bit(painted);
        }
    }
    *least = (wf_spot){bitmap->corner.x + left, bitmap->corner.y + rows->first};
    *most = (wf_spot){bitmap->corner.x + right, bitmap->corner.y + rows->last};
}

bool wf_bitmap_crosses_seam(const wf_bitmap *bitmap, const wf_frame *frame) {
    return bitmap->corner.x < 0 || bitmap->corner.x + bitmap->width > frame->width ||
           bitmap->corner.y < 0 || bitmap->corner.y + bitmap->height > frame->height;
}

static wf_status read_across_seams(const wf_bitmap *bitmap, wf_allocator *allocator,
                                   const wf_frame *frame, wf_runs *out) {
    const wf_plane *rows = &bitmap->planes[WF_ROWS];
    for (int32_t y = rows->first; y <= rows->last; y++) {
        const uint64_t *row = rows->words.items + (size_t)y * rows->stride;
        for (int32_t x = 0; x < bitmap->width;) {
            wf_spot spot = {bitmap->corner.x + x, bitmap->corner.y + y};
            wf_frame_wrap(frame, &spot);
            int32_t end = WF_MIN(bitmap->width, x + frame->width - spot.x);
            wf_index index = wf_spot_index(frame, spot);
            WF_TRY(wf_runs_add_words(allocator, out, index, row, (uint32_t)x, (uint32_t)end));
            x = end;
        }
    }
    wf_runs_tidy(out);
    return WF_OK;
}

wf_status wf_bitmap_read(const wf_bitmap *bitmap, wf_allocator *allocator, const wf_frame *frame,
                         wf_runs *out) {
    out->count = 0;
    if (wf_bitmap_crosses_seam(bitmap, frame)) {
        return read_across_seams(bitmap, allocator, frame, out);
    }
    const wf_plane *rows = &bitmap->planes[WF_ROWS];
    for (int32_t y = rows->first; y <= rows->last; y++) {
        const uint64_t *row = rows->words.items + (size_t)y * rows->stride;
        wf_index index = wf_spot_index(frame, (wf_spot){bitmap->corner.x, bitmap->corner.y + y});
        /* The usual view is one word wide, and needs no loop over words. */
        WF_TRY(rows->stride == 1
                   ? wf_runs_add_bits(allocator, out, index, *row)
                   : wf_runs_add_words(allocator, out, index, row, 0, (uint32_t)bitmap->width));
    }
    return WF_OK;
}

void wf_bitmap_free(wf_bitmap *bitmap) {
    wf_free(bitmap->planes[WF_ROWS].words.items);
    wf_free(bitmap->planes[WF_COLUMNS].words.items);
}
