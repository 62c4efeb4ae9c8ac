/* The bitmaps that jump point search reads in place of an octile graph. They take 2 bytes a cell,
 * and are made from the terrain alone, so that a new mover need not judge the map first.
 *
 * For each straight direction the cells are laid out as bits, line after line in the order of
 * travel, so that one word shows what lies up to 57 cells ahead. Directions are the grid's here,
 * and not ranks. */
#ifndef WF_SEARCH_JUMP_GRID_H
#define WF_SEARCH_JUMP_GRID_H

#include "core/graph/graph.h"

typedef struct wf_scan_lines {
    uint8_t *stops;               /* a straight run ends on this cell */
    uint8_t *turns;               /* and there is somewhere to go from it */
    int32_t origin, per_x, per_y; /* a spot's bit is origin + x * per_x + y * per_y */
} wf_scan_lines;

/* Two bytes as they were before a cell was flagged. */
typedef struct wf_patch {
    uint8_t *at;
    uint8_t bytes[2];
} wf_patch;

typedef struct wf_jump_grid {
    wf_scan_lines lines[4]; /* by direction / 2 */
    /* By index: a bit for each passable neighbor. It is 0 on a *flagged* cell, where every run
     * stops: beside a unit, and where a seam can be crossed. */
    uint8_t *around;
    uint8_t onward[WF_MAX_DIRECTIONS][256]; /* wf_onward_steps, by its last two arguments */
    int32_t rows_built;
    uint64_t edits_read;
    WF_VECTOR(wf_patch) patches;
    uint8_t bytes[];
} wf_jump_grid;

/* On an octile graph, by the direction of arrival and the passable neighbors: the steps that the
 * cell before cannot match without this one, going diagonally first. */
unsigned wf_onward_steps(wf_corners corners, int direction, unsigned open);

/* Whether jump points give the cheapest route on the graph as it is now. */
bool wf_jump_grid_suits(const wf_mover *mover);

/* A grid with no rows built. NULL if memory runs out. */
wf_jump_grid *wf_jump_grid_new(const wf_mover *mover);
void wf_jump_grid_free(wf_jump_grid *grid);

/* Builds up to `rows` more rows. */
void wf_jump_grid_build(wf_jump_grid *grid, const wf_mover *mover, int64_t rows);

/* Takes in the terrain's edits. False if there were too many; it can then only be freed. */
bool wf_jump_grid_catch_up(wf_jump_grid *grid, const wf_mover *mover);

/* A bit for each direction in which a cell has a passable neighbor, across any seam. */
unsigned wf_open_neighbors(const wf_mover *mover, wf_spot spot);

/* Flags the cells within `radius`, 0 or 1, of a spot, until wf_jump_grid_unflag. At the border a
 * few other cells are flagged too, which does no harm. */
wf_status wf_jump_grid_flag(wf_jump_grid *grid, const wf_mover *mover, wf_spot spot,
                            int32_t radius);
void wf_jump_grid_unflag(wf_jump_grid *grid);

static inline uint32_t wf_line_bit(const wf_scan_lines *lines, wf_spot spot) {
    return (uint32_t)(lines->origin + spot.x * lines->per_x + spot.y * lines->per_y);
}

/* The 57 or more bits from `bit` on. */
static inline uint64_t wf_line_word(const uint8_t *bits, uint32_t bit) {
    return wf_load_word(bits + bit / 8) >> bit % 8;
}

/* How far a straight run goes from `bit` to a cell where routes turn; 0 if it comes to a dead end.
 * Its first step must be legal, and cross no seam. */
static inline uint32_t wf_line_run(const wf_scan_lines *lines, uint32_t bit) {
    uint32_t end = bit + 1;
    uint64_t word = wf_line_word(lines->stops, end);
    while (word == 0) {
        end += 56;
        word = wf_line_word(lines->stops, end);
    }
    end += (uint32_t)wf_lowest_bit(word);
    return lines->turns[end / 8] >> end % 8 & 1 ? end - bit : 0;
}

#endif
