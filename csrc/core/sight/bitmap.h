/* The bitmap of a view: a bit for each unrolled spot within a query's radius, on which a view is
 * painted in any order and then read off as runs. Clearing and reading it cost only the rows that
 * were painted. */
#ifndef WF_SIGHT_BITMAP_H
#define WF_SIGHT_BITMAP_H

#include "core/sight/query.h"

/* A *block* is 64 x 64 bits: 64 words, each a line with its first cell in bit 0. */
#define WF_BLOCK 64

/* Whether a line of bits runs along a row of tiles or down a column. */
typedef enum wf_lines {
    WF_ROWS,
    WF_COLUMNS
} wf_lines;

/* The blocks that hold `count` cells in a line. */
static inline int32_t wf_block_count(int32_t count) {
    return (count + WF_BLOCK - 1) / WF_BLOCK;
}

/* Transposes a block in place. Only its first `side` rows and columns may have any bits. */
void wf_block_transpose(uint64_t block[WF_BLOCK], int32_t side);

/* Lines of bits. Every word outside the lines from `first` to `last` is zero. */
typedef struct wf_plane {
    WF_VECTOR(uint64_t) words;
    size_t stride; /* words in a line */
    int32_t first, last;
} wf_plane;

/* All zeros is a new one. */
typedef struct wf_bitmap {
    wf_spot corner; /* the top left */
    int32_t width, height;
    wf_plane planes[2]; /* by wf_lines */
} wf_bitmap;

/* Places a blank bitmap around the viewer, with its plane of rows. */
wf_status wf_bitmap_open(wf_bitmap *bitmap, wf_allocator *allocator, const wf_frame *frame,
                         const wf_sight_query *query);

/* Adds a blank plane of columns, and later copies what was painted there onto the rows. */
wf_status wf_bitmap_open_columns(wf_bitmap *bitmap, wf_allocator *allocator);
void wf_bitmap_merge_columns(wf_bitmap *bitmap);

/* The corners of a box that holds all that is painted on the rows. Something must be. */
void wf_bitmap_bounds(const wf_bitmap *bitmap, wf_spot *least, wf_spot *most);

/* Whether any of the bitmap lies beyond a seam. */
bool wf_bitmap_crosses_seam(const wf_bitmap *bitmap, const wf_frame *frame);

/* Replaces `out` with the tidy runs of what is painted on the rows. */
wf_status wf_bitmap_read(const wf_bitmap *bitmap, wf_allocator *allocator, const wf_frame *frame,
                         wf_runs *out);

void wf_bitmap_free(wf_bitmap *bitmap);

/* A line's words, for painting. */
static inline uint64_t *wf_plane_line(wf_plane *plane, int32_t line) {
    plane->first = WF_MIN(plane->first, line);
    plane->last = WF_MAX(plane->last, line);
    return plane->words.items + (size_t)line * plane->stride;
}

static inline void wf_plane_paint(wf_plane *plane, int32_t line, int32_t place) {
    wf_plane_line(plane, line)[(uint32_t)place / WF_BLOCK] |= UINT64_C(1) << place % WF_BLOCK;
}

/* The spot must be on the map, within the radius and at most half way round the world. */
static inline void wf_bitmap_paint(wf_bitmap *bitmap, wf_spot spot) {
    wf_plane_paint(&bitmap->planes[WF_ROWS], spot.y - bitmap->corner.y, spot.x - bitmap->corner.x);
}

/* The spot may lie anywhere. */
static inline void wf_bitmap_erase(wf_bitmap *bitmap, wf_spot spot) {
    wf_plane *rows = &bitmap->planes[WF_ROWS];
    uint32_t x = (uint32_t)(spot.x - bitmap->corner.x);
    uint32_t y = (uint32_t)(spot.y - bitmap->corner.y);
    if (x < (uint32_t)bitmap->width && y < (uint32_t)bitmap->height) {
        rows->words.items[y * rows->stride + x / WF_BLOCK] &= ~(UINT64_C(1) << x % WF_BLOCK);
    }
}

#endif
