/* Other ways to number cells. All numbers are within ±2^26. */
#ifndef WF_GRID_SYSTEMS_H
#define WF_GRID_SYSTEMS_H

#include "core/grid/offset.h"

/* The values below WF_AXIAL are those of wf_offset, and are the only ones that squares have. */
typedef enum wf_system {
    WF_AXIAL = WF_NO_OFFSET, /* q, r */
    WF_DOUBLED_WIDTH,        /* 2q + r, r */
    WF_DOUBLED_HEIGHT,       /* q, 2r + q */
    WF_IJK,                  /* q + r + n, r + n, n */
    WF_CUBE,                 /* q, r, s */
    WF_X_PLUS_Y_MINUS_Z,     /* q, r, -s */
    WF_X_MINUS_Y_PLUS_Z,     /* q, -r, s */
    WF_X_MINUS_Y_MINUS_Z     /* -s, q, r */
} wf_system;

/* A cell's two or three numbers. */
typedef struct wf_address {
    int32_t numbers[3];
} wf_address;

static inline int wf_system_size(wf_system system) {
    return system >= WF_IJK ? 3 : 2;
}

wf_address wf_cell_to_address(wf_grid grid, wf_system system, wf_cell cell);

/* False if no cell has that address. */
bool wf_address_to_cell(wf_grid grid, wf_system system, wf_address address, wf_cell *out);

#endif
