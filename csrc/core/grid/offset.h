/* Tile addresses: how cells are stored in rows and columns. Tile (0, 0) is cell (0, 0).
 *
 *     odd-r        even-r       odd-q       even-q
 *     a b c         a b c       a   c         b
 *      d e f       d e f          b         a   c
 *
 * With an offset, squares are the diamonds of a staggered isometric map: +x runs down-right and
 * +y down-left. */
#ifndef WF_GRID_OFFSET_H
#define WF_GRID_OFFSET_H

#include "core/grid/cell.h"

typedef enum wf_offset {
    WF_ODD_R,
    WF_EVEN_R,
    WF_ODD_Q,
    WF_EVEN_Q,
    WF_NO_OFFSET /* a tile is its cell */
} wf_offset;

typedef struct wf_tile {
    int32_t col, row;
} wf_tile;

static inline bool wf_shifts_rows(wf_offset offset) {
    return offset == WF_ODD_R || offset == WF_EVEN_R;
}

static inline bool wf_shifts_columns(wf_offset offset) {
    return offset == WF_ODD_Q || offset == WF_EVEN_Q;
}

/* How far row or column `line` is pushed from line 0, in half tiles. */
static inline int32_t wf_offset_shift(wf_offset offset, int32_t line) {
    return offset == WF_ODD_R || offset == WF_ODD_Q ? line & 1 : -(line & 1);
}

/* Where a tile lies from tile (0, 0) on the screen, in half tiles. */
static inline wf_tile wf_half_tiles(wf_offset offset, wf_tile tile) {
    return (wf_tile){
        2 * tile.col + (wf_shifts_rows(offset) ? wf_offset_shift(offset, tile.row) : 0),
        2 * tile.row + (wf_shifts_columns(offset) ? wf_offset_shift(offset, tile.col) : 0)};
}

/* Both conversions take components within ±2^28. */
static inline wf_cell wf_tile_to_cell(wf_grid grid, wf_offset offset, wf_tile tile) {
    if (offset == WF_NO_OFFSET) {
        return (wf_cell){tile.col, tile.row};
    }
    if (wf_shifts_rows(offset)) {
        int32_t half = 2 * tile.col + wf_offset_shift(offset, tile.row);
        return grid == WF_HEX ? (wf_cell){(half - tile.row) / 2, tile.row}
                              : (wf_cell){(tile.row + half) / 2, (tile.row - half) / 2};
    }
    int32_t half = 2 * tile.row + wf_offset_shift(offset, tile.col);
    return (wf_cell){grid == WF_HEX ? tile.col : (half + tile.col) / 2, (half - tile.col) / 2};
}

static inline wf_tile wf_cell_to_tile(wf_grid grid, wf_offset offset, wf_cell cell) {
    if (offset == WF_NO_OFFSET) {
        return (wf_tile){cell.x, cell.y};
    }
    if (wf_shifts_rows(offset)) {
        int32_t row = grid == WF_HEX ? cell.y : cell.x + cell.y;
        int32_t half = grid == WF_HEX ? 2 * cell.x + cell.y : cell.x - cell.y;
        return (wf_tile){(half - wf_offset_shift(offset, row)) / 2, row};
    }
    int32_t col = grid == WF_HEX ? cell.x : cell.x - cell.y;
    int32_t half = grid == WF_HEX ? 2 * cell.y + cell.x : cell.x + cell.y;
    return (wf_tile){col, (half - wf_offset_shift(offset, col)) / 2};
}

#endif
