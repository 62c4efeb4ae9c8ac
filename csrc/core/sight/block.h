/* Blocks of 64 x 64 bits: 64 words, each a line with its first cell in bit 0. */
#ifndef WF_SIGHT_BLOCK_H
#define WF_SIGHT_BLOCK_H

#include <stdint.h>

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

/* Turns rows into columns, in place. Only the first `side` of each have any bits. */
void wf_block_transpose(uint64_t block[WF_BLOCK], int32_t side);

#endif
