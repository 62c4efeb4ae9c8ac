#include "core/grid/systems.h"

wf_address wf_cell_to_address(wf_grid grid, wf_system system, wf_cell cell) {
    int32_t q = cell.x;
    int32_t r = cell.y;
    switch (system) {
    case WF_DOUBLED_WIDTH:
        return (wf_address){{2 * q + r, r}};
    case WF_DOUBLED_HEIGHT:
        return (wf_address){{q, 2 * r + q}};
    case WF_IJK:
        return (wf_address){{q + r, r, 0}};
    case WF_CUBE:
        return (wf_address){{q, r, -q - r}};
    case WF_X_PLUS_Y_MINUS_Z:
        return (wf_address){{q, r, q + r}};
    case WF_X_MINUS_Y_PLUS_Z:
        return (wf_address){{q, -r, -q - r}};
    case WF_X_MINUS_Y_MINUS_Z:
        return (wf_address){{q + r, q, r}};
    default: {
        wf_tile tile = wf_cell_to_tile(grid, (wf_offset)system, cell);
        return (wf_address){{tile.col, tile.row}};
    }
    }
}

/* The only cell that could have this address. */
static wf_cell candidate(wf_grid grid, wf_system system, int32_t a, int32_t b, int32_t c) {
    switch (system) {
    case WF_DOUBLED_WIDTH:
        return (wf_cell){(a - b) / 2, b};
    case WF_DOUBLED_HEIGHT:
        return (wf_cell){a, (b - a) / 2};
    case WF_IJK:
        return (wf_cell){a - b, b - c};
    case WF_CUBE:
    case WF_X_PLUS_Y_MINUS_Z:
        return (wf_cell){a, b};
    case WF_X_MINUS_Y_PLUS_Z:
        return (wf_cell){a, -b};
    case WF_X_MINUS_Y_MINUS_Z:
        return (wf_cell){b, c};
    default:
        return wf_tile_to_cell(grid, (wf_offset)system, (wf_tile){a, b});
    }
}

bool wf_address_to_cell(wf_grid grid, wf_system system, wf_address address, wf_cell *out) {
    const int32_t *given = address.numbers;
    *out = candidate(grid, system, given[0], given[1], given[2]);
    wf_address found = wf_cell_to_address(grid, system, *out);
    bool same = true;
    for (int i = 0; i < wf_system_size(system); i++) {
        same = same && found.numbers[i] == given[i];
    }
    return same || system == WF_IJK;
}
