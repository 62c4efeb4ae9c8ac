#include "core/sight/block.h"

/* In each square of twice `size` on the diagonal's grid, swaps the two quarters off its diagonal.
 */
static inline void swap_quarters(uint64_t block[WF_BLOCK], int size, uint64_t low_halves) {
    for (int top = 0; top < WF_BLOCK; top += 2 * size) {
        uint64_t *upper = block + top;
        uint64_t *lower = upper + size;
        for (int i = 0; i < size; i++) {
            uint64_t differ = ((upper[i] >> size) ^ lower[i]) & low_halves;
            upper[i] ^= differ << size;
            lower[i] ^= differ;
        }
    }
}

void wf_block_transpose(uint64_t block[WF_BLOCK]) {
    swap_quarters(block, 32, UINT64_C(0x00000000FFFFFFFF));
    swap_quarters(block, 16, UINT64_C(0x0000FFFF0000FFFF));
    swap_quarters(block, 8, UINT64_C(0x00FF00FF00FF00FF));
    swap_quarters(block, 4, UINT64_C(0x0F0F0F0F0F0F0F0F));
    swap_quarters(block, 2, UINT64_C(0x3333333333333333));
    swap_quarters(block, 1, UINT64_C(0x5555555555555555));
}
