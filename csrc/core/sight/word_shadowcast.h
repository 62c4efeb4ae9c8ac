/* Shadowcasting on 64 cells a word, for views that only whole cells can block and that cross no
 * seam. It paints exactly what wf_shadowcast_view does. */
#ifndef WF_SIGHT_WORD_SHADOWCAST_H
#define WF_SIGHT_WORD_SHADOWCAST_H

#include "core/base/workspace.h"
#include "core/sight/bitmap.h"
#include "core/sight/vision.h"

/* Whether the function below for that grid can fill this open bitmap. */
bool wf_square_words_fit(const wf_frame *frame, const wf_bitmap *bitmap);
bool wf_hex_words_fit(const wf_frame *frame, const wf_sight_query *query, const wf_bitmap *bitmap);

/* The vision's opacity is up to date. Both bitmaps have the same bounds and have both planes, which
 * the caller merges. `blocked` holds the query's blocked cells, or is NULL. */
wf_status wf_square_word_shadowcast(wf_vision *vision, wf_workspace *workspace,
                                    const wf_sight_query *query, const wf_bitmap *blocked,
                                    wf_bitmap *bitmap);
wf_status wf_hex_word_shadowcast(wf_vision *vision, wf_workspace *workspace,
                                 const wf_sight_query *query, const wf_bitmap *blocked,
                                 wf_bitmap *bitmap);

/* The rest is what those two share. */

/* The lit slopes from `low` to `high`, in fixed point. */
typedef struct wf_word_beam {
    int64_t low, high;
} wf_word_beam;

typedef struct wf_word_scratch {
    WF_VECTOR(wf_word_beam) beams[2]; /* after the last even depth, and the last odd one */
    /* What is the same for every line at one depth, under this radius and metric. The items' type
     * depends on the grid, of which a workspace has only one. */
    void *shapes;
    size_t shape_count, shape_capacity;
    double radius;
    wf_metric metric;
} wf_word_scratch;

/* The workspace's scratch, with room for a shape of `size` bytes at each depth up to `deepest`. It
 * keeps the shapes that it has if they suit the query. NULL if memory runs out. */
wf_word_scratch *wf_word_scratch_for(wf_workspace *workspace, const wf_sight_query *query,
                                     int32_t deepest, size_t size);

/* One plane of a view's bitmap, and what lies under it. Here x is along a line and y across. */
typedef struct wf_word_plane {
    wf_opacity *opacity;
    wf_lines lines;
    wf_plane *seen;
    const wf_plane *blocked; /* or NULL */
    wf_spot corner, viewer, size;
} wf_word_plane;

/* What stops light in one word of a line. */
typedef struct wf_obstacles {
    uint64_t opaque, blocked;
} wf_obstacles;

static inline wf_spot wf_along_first(wf_lines lines, int32_t x, int32_t y) {
    return lines == WF_ROWS ? (wf_spot){x, y} : (wf_spot){y, x};
}

static inline wf_word_plane wf_word_plane_of(wf_vision *vision, const wf_sight_query *query,
                                             const wf_bitmap *blocked, wf_bitmap *bitmap,
                                             wf_lines lines) {
    wf_spot corner = bitmap->corner;
    return (wf_word_plane){
        .opacity = &vision->opacity,
        .lines = lines,
        .seen = &bitmap->planes[lines],
        .blocked = blocked ? &blocked->planes[lines] : NULL,
        .corner = wf_along_first(lines, corner.x, corner.y),
        .viewer = wf_along_first(lines, query->spot.x - corner.x, query->spot.y - corner.y),
        .size = wf_along_first(lines, bitmap->width, bitmap->height),
    };
}

/* The lines between the viewer's and the border that a `step` of 1 or -1 leads to. */
static inline int32_t wf_word_plane_depth(const wf_word_plane *plane, int32_t step) {
    return step < 0 ? plane->viewer.y : plane->size.y - 1 - plane->viewer.y;
}

static inline const wf_opacity_patch *wf_word_plane_patch(const wf_word_plane *plane, size_t along,
                                                          size_t across) {
    return plane->lines == WF_ROWS ? wf_opacity_at(plane->opacity, along, across)
                                   : wf_opacity_at(plane->opacity, across, along);
}

/* Reads what lies under one word of a bitmap line. Bits past the bitmap mean nothing. */
static inline wf_status wf_read_obstacles(const wf_word_plane *plane, int32_t line, int32_t word,
                                          wf_obstacles *out) {
    size_t across = (size_t)plane->corner.y + (size_t)line;
    size_t along = (size_t)plane->corner.x + (size_t)word * WF_BLOCK;
    size_t last = WF_MIN(along + WF_BLOCK, (size_t)plane->corner.x + (size_t)plane->size.x) - 1;
    const wf_opacity_patch *low = wf_word_plane_patch(plane, along / WF_BLOCK, across / WF_BLOCK);
    const wf_opacity_patch *high =
        last / WF_BLOCK == along / WF_BLOCK
            ? low
            : wf_word_plane_patch(plane, last / WF_BLOCK, across / WF_BLOCK);
    if (!low || !high) {
        return WF_NO_MEMORY;
    }
    const wf_plane *blocked = plane->blocked;
    out->blocked =
        blocked ? blocked->words.items[(size_t)line * blocked->stride + (size_t)word] : 0;
    out->opaque = low->lines[plane->lines][across % WF_BLOCK] >> along % WF_BLOCK |
                  high->lines[plane->lines][across % WF_BLOCK] << 1
                                                               << (WF_BLOCK - 1 - along % WF_BLOCK);
    return WF_OK;
}

#endif
