#include "core/move/lists.h"

#include <stdlib.h>
#include <string.h>

#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

static int compare_indices(const void *a, const void *b) {
    return ORDER(*(const wf_index *)a, *(const wf_index *)b);
}

/* Sorts items that start with an index, and keeps the first of each index. Returns how many. */
static size_t tidy(void *items, size_t count, size_t size,
                   int (*compare)(const void *, const void *)) {
    if (count < 2) {
        return count;
    }
    qsort(items, count, size, compare);
    char *bytes = items;
    size_t kept = 1;
    for (size_t i = 1; i < count; i++) {
        if (compare_indices(bytes + i * size, bytes + (kept - 1) * size) != 0) {
            memmove(bytes + kept++ * size, bytes + i * size, size);
        }
    }
    return kept;
}

void wf_indices_tidy(wf_indices *indices) {
    indices->count = tidy(indices->items, indices->count, sizeof(wf_index), compare_indices);
}

static int compare_amounts(const void *a, const void *b) {
    const wf_amount *left = a;
    const wf_amount *right = b;
    return left->index != right->index ? ORDER(left->index, right->index)
                                       : ORDER(right->points, left->points);
}

void wf_amounts_tidy(wf_amounts *amounts) {
    amounts->count = tidy(amounts->items, amounts->count, sizeof(wf_amount), compare_amounts);
}

double wf_amounts_find(const wf_amounts *amounts, wf_index index) {
    if (amounts->count == 0) {
        return 0;
    }
    const wf_amount *found =
        bsearch(&index, amounts->items, amounts->count, sizeof *found, compare_indices);
    return found ? found->points : 0;
}

static int compare_hops(const void *a, const void *b) {
    const wf_hop *left = a;
    const wf_hop *right = b;
    if (left->here != right->here) {
        return ORDER(left->here, right->here);
    }
    if (left->cost != right->cost) {
        return ORDER(left->cost, right->cost);
    }
    return left->rank != right->rank ? ORDER(left->rank, right->rank)
                                     : ORDER(left->there, right->there);
}

void wf_hops_sort(wf_hop *hops, size_t count) {
    if (count > 1) {
        qsort(hops, count, sizeof *hops, compare_hops);
    }
}

size_t wf_hops_find(const wf_hop *hops, size_t count, wf_index index) {
    size_t low = 0;
    for (size_t span = count; span > 0; span /= 2) {
        low += hops[low + span / 2].here < index ? (span + 1) / 2 : 0;
    }
    return low;
}
