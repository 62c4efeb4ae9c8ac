/* Cells are tested 64 at a time into a word, from which whole runs are read: a branch for each
 * cell would be mispredicted all over a natural map. */
#include "core/map/find.h"

typedef struct filter {
    const uint8_t *terrains; /* 1 for each that is wanted; NULL for all */
    const double *values;    /* NULL if they do not matter */
    double least, most;
} filter;

/* Bit n is flags[n]. The product moves the lowest bit of each of 8 bytes into the top byte. */
static uint64_t pack(const uint8_t flags[64]) {
    uint64_t word = 0;
    for (int first = 0; first < 64; first += 8) {
        uint64_t bytes = 0;
        WF_UNROLL
        for (int n = 0; n < 8; n++) {
            bytes |= (uint64_t)flags[first + n] << 8 * n;
        }
        word |= (bytes * UINT64_C(0x0102040810204080) >> 56) << first;
    }
    return word;
}

static uint64_t test_terrains(const uint8_t *wanted, const wf_terrain *terrain, size_t count) {
    uint8_t flags[64] = {0};
    if (wanted) {
        WF_UNROLL
        for (size_t i = 0; i < count; i++) {
            flags[i] = wanted[terrain[i]];
        }
    } else {
        for (size_t i = 0; i < count; i++) {
            flags[i] = terrain[i] != WF_HOLE;
        }
    }
    return pack(flags);
}

static uint64_t test_values(const double *values, size_t count, double least, double most) {
    uint64_t word = 0;
    size_t i = 0;
#if WF_SSE2
    WF_UNROLL
    for (; i < count / 2 * 2; i += 2) {
        __m128d pair = _mm_loadu_pd(values + i);
        __m128d within = _mm_and_pd(_mm_cmpge_pd(pair, _mm_set1_pd(least)),
                                    _mm_cmple_pd(pair, _mm_set1_pd(most)));
        word |= (uint64_t)_mm_movemask_pd(within) << i;
    }
#endif
    for (; i < count; i++) {
        word |= (uint64_t)((values[i] >= least) & (values[i] <= most)) << i;
    }
    return word;
}

static wf_status find(wf_allocator *allocator, const wf_map *map, wf_run run, filter test,
                      wf_runs *out) {
    bool by_terrain = test.terrains || map->terrain_counts.items[WF_HOLE] > 0;
    if (!by_terrain && !test.values) {
        return run.first < run.end ? wf_runs_add(allocator, out, run) : WF_OK;
    }
    for (wf_index first = run.first; first < run.end; first += 64) {
        size_t count = WF_MIN(64, run.end - first);
        uint64_t word = UINT64_MAX;
        if (by_terrain) {
            word &= test_terrains(test.terrains, map->terrain + first, count);
        }
        if (test.values) {
            word &= test_values(test.values + first, count, test.least, test.most);
        }
        WF_TRY(wf_runs_add_bits(allocator, out, first, word));
    }
    return WF_OK;
}

wf_status wf_find_in_run(wf_allocator *allocator, const wf_map *map, wf_run run, wf_runs *out) {
    return find(allocator, map, run, (filter){0}, out);
}

/* The lines of an axis that `length` from `first` on cover: two runs in order, perhaps empty. */
static void clip(int32_t first, int32_t length, int32_t size, bool wraps, wf_run out[2]) {
    first = wraps ? wf_modulo(first, size) : first;
    int32_t end = first + (wraps ? WF_MIN(length, size) : length);
    out[0] = (wf_run){0, wraps && end > size ? (wf_index)(end - size) : 0};
    first = WF_CLAMP(first, 0, size);
    out[1] = (wf_run){(wf_index)first, (wf_index)WF_CLAMP(end, 0, size)};
}

wf_status wf_find_rectangle(wf_allocator *allocator, const wf_map *map, wf_tile first,
                            int32_t width, int32_t height, wf_runs *out) {
    const wf_frame *frame = &map->frame;
    wf_run columns[2];
    wf_run rows[2];
    clip(first.col - frame->origin.col, width, frame->width, frame->wrap_x, columns);
    clip(first.row - frame->origin.row, height, frame->height, frame->wrap_y, rows);
    for (int part = 0; part < 2 && columns[1].first < columns[1].end; part++) {
        for (wf_index y = rows[part].first; y < rows[part].end; y++) {
            wf_index row = y * (wf_index)frame->width;
            for (int n = 0; n < 2; n++) {
                wf_run run = {row + columns[n].first, row + columns[n].end};
                WF_TRY(wf_find_in_run(allocator, map, run, out));
            }
        }
    }
    return WF_OK;
}

wf_status wf_find_terrains(wf_allocator *allocator, const wf_map *map, const wf_indices *terrains,
                           wf_runs *out) {
    uint8_t *wanted = wf_alloc_zeroed(allocator, map->terrain_counts.count, 1);
    if (!wanted) {
        return WF_NO_MEMORY;
    }
    for (size_t n = 0; n < terrains->count; n++) {
        wanted[terrains->items[n]] = terrains->items[n] != WF_HOLE;
    }
    wf_run all = {0, wf_frame_size(&map->frame)};
    wf_status status = find(allocator, map, all, (filter){.terrains = wanted}, out);
    wf_free(wanted);
    return status;
}

wf_status wf_find_values(wf_allocator *allocator, const wf_map *map, const double *values,
                         double least, double most, wf_runs *out) {
    bool any = values || (least <= 0 && most >= 0);
    wf_run run = {0, any ? wf_frame_size(&map->frame) : 0};
    return find(allocator, map, run, (filter){NULL, values, least, most}, out);
}
