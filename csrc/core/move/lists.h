/* The sorted lists that queries keep beside their sheet. */
#ifndef WF_MOVE_LISTS_H
#define WF_MOVE_LISTS_H

#include "core/base/cost.h"
#include "core/map/region.h"

typedef struct wf_amount {
    wf_index index;
    double points;
} wf_amount;

typedef WF_VECTOR(wf_amount) wf_amounts;

/* A step that a search keeps for later. Among equals the lowest rank wins, then the lowest
 * `there`. */
typedef struct wf_hop {
    wf_cost cost;
    wf_index here, there;
    uint8_t rank;
} wf_hop;

typedef WF_VECTOR(wf_hop) wf_hops;

/* Sorts by index. Of several amounts for one cell, as by its aliases, the greatest stays. */
void wf_amounts_tidy(wf_amounts *amounts);

/* The points of a cell in tidy amounts, or 0. */
double wf_amounts_find(const wf_amounts *amounts, wf_index index);

/* Sorts, and drops repeats. */
void wf_indices_tidy(wf_indices *indices);

/* Sorts by `here`, cost, rank and `there`. */
void wf_hops_sort(wf_hop *hops, size_t count);

/* The position of the first of sorted hops whose `here` is not below `index`. */
size_t wf_hops_find(const wf_hop *hops, size_t count, wf_index index);

/* Frees a vector of scratch if a query made it large. */
#define WF_TRIM(vector)                                                                            \
    do {                                                                                           \
        if ((vector)->capacity * sizeof *(vector)->items > 65536) {                                \
            wf_free((vector)->items);                                                              \
            (vector)->items = NULL;                                                                \
            (vector)->count = (vector)->capacity = 0;                                              \
        }                                                                                          \
    } while (0)

#endif
