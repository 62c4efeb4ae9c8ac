#include "core/sight/block.h"

#include "core/base/bits.h"

/* In each square of twice `size` on the diagonal's grid, swaps the two quarters off its diagonal.
 */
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
