/* The board: what jump point search reads in place of the terrain. It suits a plain rectangle of
 * squares with eight neighbors, and takes 2 bytes a cell.
 *
 * For each straight direction the cells are laid out as a *rail* of bits, line after line in the
 * order of travel, so that one word shows what lies up to 57 cells ahead. */
#ifndef WF_ROUTE_BOARD_H
#define WF_ROUTE_BOARD_H

#include "core/route/ground.h"

typedef struct wf_rail {
    uint8_t *stops;               /* a straight run ends on this cell */
    uint8_t *turns;               /* and there is somewhere to go from it */
    int32_t origin, per_x, per_y; /* a spot's bit is origin + x * per_x + y * per_y */
} wf_rail;

/* Two bytes as they were before a cell was flagged. */
typedef struct wf_patch {
    uint8_t *at;
    uint8_t bytes[2];
} wf_patch;

typedef struct wf_board {
    wf_rail rails[4]; /* by direction / 2 */
    uint8_t *around;  /* by index: the mask of passable neighbors; 0 on a flagged cell */
    int32_t rows_built;
    WF_VECTOR(wf_patch) patches;
    uint8_t bytes[];
} wf_board;

/* Whether jump points give the cheapest route on this ground as it is now. */
bool wf_board_suits(const wf_ground *ground);

/* A board with no rows built, for a ground that remembers. NULL if memory runs out. */
wf_board *wf_board_new(wf_allocator *allocator, const wf_ground *ground);
void wf_board_free(wf_board *board);

/* Builds up to `rows` more rows. */
void wf_board_build(wf_board *board, const wf_ground *ground, int64_t rows);

/* Must be told of every edited cell. */
void wf_board_note_edit(wf_board *board, const wf_ground *ground, wf_index index);

/* Makes every run stop on the cells within `radius`, 0 or 1, of a spot, until wf_board_unflag. At
 * the border a few other cells are flagged too, which does no harm. */
wf_status wf_board_flag(wf_allocator *allocator, wf_board *board, const wf_frame *frame,
                        wf_spot spot, int32_t radius);
void wf_board_unflag(wf_board *board);

static inline uint32_t wf_rail_bit(const wf_rail *rail, wf_spot spot) {
    return (uint32_t)(rail->origin + spot.x * rail->per_x + spot.y * rail->per_y);
}

/* The 57 or more bits from `bit` on. Compilers make one load of this. */
static inline uint64_t wf_rail_word(const uint8_t *bits, uint32_t bit) {
    const uint8_t *at = bits + bit / 8;
    uint64_t word = (uint64_t)at[0] | (uint64_t)at[1] << 8 | (uint64_t)at[2] << 16 |
                    (uint64_t)at[3] << 24 | (uint64_t)at[4] << 32 | (uint64_t)at[5] << 40 |
                    (uint64_t)at[6] << 48 | (uint64_t)at[7] << 56;
    return word >> bit % 8;
}

/* How far a straight run goes from `bit` to a cell where routes turn; 0 if it comes to a dead end.
 * Its first step must be legal. */
static inline uint32_t wf_rail_run(const wf_rail *rail, uint32_t bit) {
    uint32_t end = bit + 1;
    uint64_t word = wf_rail_word(rail->stops, end);
    while (word == 0) {
        end += 56;
        word = wf_rail_word(rail->stops, end);
    }
    end += (uint32_t)wf_lowest_bit(word);
    return rail->turns[end / 8] >> end % 8 & 1 ? end - bit : 0;
}

#endif
